#include "oracles/judge/verdict_io.h"

#include "subjects/subject.h"

enum { FRAMES_SHOWN = 8 };

static json_t *text(const char *string)
{
    g_autofree char *valid = string ? g_utf8_make_valid(string, -1) : NULL;
    return valid ? json_string(valid) : NULL;
}

static json_t *witness_to_json(const struct counterexample *witness)
{
    if (!witness->kind)
        return NULL;
    json_t *replay = json_array();
    for (char **word = witness->replay; word && *word; word++)
        json_array_append_new(replay, text(*word));
    return json_pack("{s:s, s:s*, s:o*, s:o*, s:o*, s:o*, s:o, s:o*}", "kind", difference_name(witness->kind),
                     "cause", difference_name(witness->cause), "summary", text(witness->summary), "call",
                     text(witness->call), "before", text(witness->before), "after", text(witness->after),
                     "replay", replay, "native", witness->is_native ? json_true() : NULL);
}

json_t *judgement_to_json(const struct judgement *judgement)
{
    json_t *labels = json_array();
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (judgement->counterexample.labels >> i & 1)
            json_array_append_new(labels, json_string(label_name(1u << i)));
    return json_pack("{s:s, s:o, s:o*, s:b, s:b, s:I, s:I, s:o, s:o*}", "verdict",
                     verdict_name(judgement->verdict), "reason", text(judgement->reason), "detail",
                     text(judgement->detail), "changed", judgement->changed, "checked", judgement->checked,
                     "instructions", (json_int_t)judgement->instructions, "runs_compared",
                     (json_int_t)judgement->runs_compared, "labels", labels, "witness",
                     witness_to_json(&judgement->counterexample));
}

GBytes *judgement_to_bytes(const struct judgement *judgement)
{
    json_auto_t *json = judgement_to_json(judgement);
    json_object_update_new(json, compared_code_to_json(&judgement->code));
    json_object_set_new(json, "optnone_functions", json_integer(judgement->optnone_functions));
    json_object_set_new(json, "key", text(judgement->key));
    const struct stand_alone *test = &judgement->stand_alone;
    if (test->stubs)
        json_object_update_new(json, json_pack("{s:o*, s:o, s:o*, s:i}", "driver", text(test->driver),
                                               "stubs", text(test->stubs), "guarded_section",
                                               text(test->guarded_section), "vscale", test->vscale));
    char *dumped = json_dumps(json, JSON_COMPACT);
    return g_bytes_new_take(dumped, strlen(dumped));
}

static char *member(const json_t *object, const char *key)
{
    return g_strdup(json_string_value(json_object_get(object, key)));
}

static enum difference difference_in(const json_t *object, const char *key)
{
    enum difference found = DIFFERENCE_COUNT - 1;
    while (found && g_strcmp0(difference_name(found), json_string_value(json_object_get(object, key))) != 0)
        found--;
    return found;
}

static char **strings(const json_t *array)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(array); i++)
        g_strv_builder_add(builder, json_string_value(json_array_get(array, i)));
    return g_strv_builder_end(builder);
}

void judgement_from_bytes(GBytes *bytes, struct judgement *result)
{
    json_auto_t *json = json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
    const json_t *witness = json_object_get(json, "witness");
    *result = (struct judgement){
        .reason = member(json, "reason"),
        .key = member(json, "key"),
        .detail = member(json, "detail"),
        .changed = json_is_true(json_object_get(json, "changed")),
        .checked = json_is_true(json_object_get(json, "checked")),
        .instructions = (uint32_t)json_integer_value(json_object_get(json, "instructions")),
        .runs_compared = (uint32_t)json_integer_value(json_object_get(json, "runs_compared")),
        .optnone_functions = (uint32_t)json_integer_value(json_object_get(json, "optnone_functions")),
        .stand_alone = {member(json, "driver"), member(json, "stubs"), member(json, "guarded_section"),
                        (uint32_t)json_integer_value(json_object_get(json, "vscale"))},
        .code = compared_code_from_json(json),
        .counterexample = {.kind = difference_in(witness, "kind"),
                           .cause = difference_in(witness, "cause"),
                           .summary = member(witness, "summary"),
                           .call = member(witness, "call"),
                           .before = member(witness, "before"),
                           .after = member(witness, "after"),
                           .is_native = json_is_true(json_object_get(witness, "native")),
                           .replay = witness ? strings(json_object_get(witness, "replay")) : NULL},
    };
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (g_strcmp0(verdict_name(verdict), json_string_value(json_object_get(json, "verdict"))) == 0)
            result->verdict = verdict;
    g_auto(GStrv) labels = strings(json_object_get(json, "labels"));
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        result->counterexample.labels |= g_strv_contains((const char *const *)labels, label_name(1u << i))
                                         << i;
}

/* NULL, or why the subject is not to blame. */
static const char *excuse_for(const struct death *death)
{
    if (death->cause == DEATH_KILLED)
        return "worker ";
    if (death_is_by_address_limit(death))
        return "out of memory under `ulimit -v`: ";
    if (!death->in_subject)
        return "internal error of passfuzz: ";
    if (g_str_equal(death->pass, SUBJECT_STUB_PASS))
        return "the code generator fails on a stub that calls the module: ";
    /* Such as a function that needs a feature which its target lacks. */
    if (g_strv_contains((const char *const *)death->frames, "llvm::reportFatalUsageError"))
        return "LLVM reports a usage error: ";
    return NULL;
}

/* For the signature of a crash without frames. Stored findings have these words, so they must not change. */
static char *key_of_death(const struct death *death)
{
    const char *signal = death->signal ? sigabbrev_np(death->signal) : NULL;
    return death->cause == DEATH_EXIT     ? g_strdup("exited with status _")
           : death->cause == DEATH_MEMORY ? g_strdup("used over _ MiB of memory")
           : signal                       ? g_strconcat("killed by SIG", signal, NULL)
                                          : g_strdup("killed by signal _");
}

void judgement_from_death(const struct death *death, struct judgement *result)
{
    GString *detail = g_string_new(death->output);
    char *const *frames = death->frames;
    for (unsigned i = 0; i < FRAMES_SHOWN && frames[i] && !g_str_has_prefix(frames[i], "bridge_"); i++)
        g_string_append_printf(detail, "%s#%u %s", detail->len ? "\n" : "", i, frames[i]);
    const char *excuse = excuse_for(death);
    enum verdict fault = death->cause == DEATH_STALL ? VERDICT_HANG : VERDICT_CRASH;
    *result = (struct judgement){.verdict = excuse ? VERDICT_INCONCLUSIVE : fault,
                                 .reason = g_strconcat(excuse ? excuse : "", death->description, NULL),
                                 .key = !excuse && fault == VERDICT_CRASH ? key_of_death(death) : NULL,
                                 .detail = g_string_free(detail, detail->len == 0)};
}
