/*
 * A reduction costs as much as thousands of cases, so most hits of a miscompile are only recognised by their
 * resemblance to a known one. Another fault may hide among those, so a share of them that falls as their
 * number grows is reduced all the same. A hash of the case, never the clock, picks that share.
 */
#include "crashes/triage.h"

#include "base/random.h"
#include "crashes/blame.h"
#include "crashes/known.h"
#include "crashes/shrink.h"
#include "crashes/signature.h"
#include "crashes/text.h"
#include "crashes/writeup.h"
#include "ir/module.h"

enum {
    AUDITED_HITS = 4, /* after n hits that resembled a finding, this many in n are reduced */
    AUDITED_STRANGERS =
        16,              /* the same for hits that resembled nothing, yet were reduced to a known finding */
    BASELINE_PERIOD = 8, /* one in this many hits that resemble a fault of the baseline is shown to it */
};

/* What a triager keeps beside each finding. */
struct tally {
    enum triage_outcome outcome; /* of a further hit */
    uint64_t hits, unsaved_hits;
    bool has_old_signature; /* it was read from a folder, and not yet signed again */
};

/* The hits of one pass that resembled nothing and brought nothing new. */
struct strangers {
    uint64_t count;
    struct finding *last; /* what the last reduced one turned out to be */
};

struct triager {
    char *dir;
    struct subject *subject;
    struct triage_options options;
    struct probe *probe;
    struct baseline *baseline; /* may be NULL */
    double timeout_seconds;
    GPtrArray *findings;   /* silenced ones, stored ones, and those of the baseline */
    GHashTable *tallies;   /* finding -> struct tally */
    GHashTable *strangers; /* pass -> struct strangers */
    bool is_isolated;      /* see triager_recall */
};

/* One failure on its way. */
struct inquiry {
    struct triager *triager;
    const struct failure *failure;
    specimen found, blamed;
    struct finding *result;
    GError **error;
};

static struct tally *tally_of(const struct triager *triager, const struct finding *finding)
{
    return g_hash_table_lookup(triager->tallies, finding);
}

/* Takes `finding`. */
static struct finding *remember(struct triager *triager, struct finding *finding, enum triage_outcome outcome)
{
    struct tally tally = {outcome, outcome == TRIAGE_REPEAT ? finding_hits(finding) : 0, 0, false};
    g_ptr_array_add(triager->findings, finding);
    g_hash_table_insert(triager->tallies, finding, g_memdup2(&tally, sizeof tally));
    return finding;
}

static struct finding *with_signature(const struct triager *triager, const char *signature, bool of_baseline)
{
    for (unsigned i = 0; i < triager->findings->len; i++) {
        struct finding *finding = triager->findings->pdata[i];
        if (!finding->fixed && g_str_equal(finding->signature, signature) &&
            (tally_of(triager, finding)->outcome == TRIAGE_IN_BASELINE) == of_baseline)
            return finding;
    }
    return NULL;
}

static struct finding *with_id(const struct triager *triager, const char *id)
{
    for (unsigned i = 0; i < triager->findings->len; i++) {
        struct finding *finding = triager->findings->pdata[i];
        if (!finding->fixed && g_str_equal(finding->id, id) &&
            tally_of(triager, finding)->outcome != TRIAGE_IN_BASELINE)
            return finding;
    }
    return NULL;
}

/* Takes `findings`, and adds those that are news. */
static bool learn(struct triager *triager, GPtrArray *findings, enum triage_outcome outcome)
{
    if (!findings)
        return false;
    while (findings->len) {
        g_autoptr(scoped_finding) finding = g_ptr_array_steal_index(findings, 0);
        finding->fixed &= outcome != TRIAGE_KNOWN;
        if (!finding->fixed && !with_id(triager, finding->id))
            tally_of(triager, remember(triager, g_steal_pointer(&finding), outcome))->has_old_signature =
                true;
    }
    g_ptr_array_unref(findings);
    return true;
}

/* Other processes may have published since the last look. */
static bool read_store(struct triager *triager, GError **error)
{
    return triager->is_isolated || learn(triager, store_list(triager->dir, error), TRIAGE_REPEAT);
}

struct triager *triager_open(const char *dir, struct subject *subject, const struct triage_options *options,
                             GError **error)
{
    struct worker_limits limits = WORKER_DEFAULT_LIMITS;
    if (options->timeout_ms)
        limits.cpu_seconds = options->timeout_ms / 1000.;
    if (options->memory_bytes)
        limits.memory_bytes = options->memory_bytes;
    g_autoptr(scoped_triager) triager = g_new(struct triager, 1);
    *triager = (struct triager){
        .dir = g_strdup(dir),
        .subject = subject,
        .options = *options,
        .probe = probe_new(subject, &options->judge, &limits),
        .timeout_seconds = limits.cpu_seconds,
        .findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
        .tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .strangers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    if (options->baseline_opt &&
        !(triager->baseline = baseline_open(options->baseline_opt, triager->probe, error)))
        return NULL;
    for (const char *const *path = options->known; path && *path; path++)
        if (!learn(triager, known_findings(*path, triager->probe, error), TRIAGE_KNOWN))
            return NULL;
    return store_prepare(dir, error) && read_store(triager, error) ? g_steal_pointer(&triager) : NULL;
}

void triager_close(struct triager *triager)
{
    g_clear_pointer(&triager->baseline, baseline_close);
    probe_free(triager->probe);
    g_hash_table_unref(triager->strangers);
    g_hash_table_unref(triager->tallies);
    g_ptr_array_unref(triager->findings);
    g_free(triager->dir);
    g_free(triager);
}

static const char *campaign_of(const struct triager *triager)
{
    return triager->options.campaign ? triager->options.campaign : "triage";
}

static enum triage_outcome count_hit(struct inquiry *inquiry, struct finding *finding)
{
    struct tally *tally = tally_of(inquiry->triager, finding);
    tally->hits++;
    tally->unsaved_hits += tally->outcome == TRIAGE_REPEAT;
    inquiry->result = finding;
    return tally->outcome;
}

/* A test runs in another folder than the campaign did. */
static char *absolute_path(const char *path)
{
    return path && strchr(path, '/') ? g_canonicalize_filename(path, NULL) : g_strdup(path);
}

static void note_setting(struct finding *finding, const struct inquiry *inquiry)
{
    const struct triager *triager = inquiry->triager;
    const struct triage_options *options = &triager->options;
    const struct subject_spec *spec = subject_spec(triager->subject);
    finding->setting = (struct finding_setting){
        .program = g_strdup(options->program ? options->program : "passfuzz"),
        .program_options = g_strdupv((char **)options->program_options),
        .plugins = g_new0(char *, (spec->plugins ? g_strv_length((char **)spec->plugins) : 0) + 1),
        .llvm_options = g_strdupv((char **)spec->llvm_options),
        .opt_path = absolute_path(spec->opt_path),
        .no_semantics = options->judge.no_semantics,
        .debug_invariant = options->judge.debug_invariant,
        .verbatim = spec->verbatim,
    };
    for (unsigned i = 0; spec->plugins && spec->plugins[i]; i++)
        finding->setting.plugins[i] = absolute_path(spec->plugins[i]);
    finding->original_pipeline = g_strdup(subject_pipeline(triager->subject));
    finding->original_instructions = text_instruction_count(inquiry->found.text);
    finding->version = g_strdup(subject_version(triager->subject));
    finding->origin = g_strdup(inquiry->failure->origin);
    finding->found_by = g_strdup(options->found_by);
    finding->hits = json_pack("{s:i}", campaign_of(triager), 1);
}

/* Takes `signed_finding`. */
static enum triage_outcome publish(struct inquiry *inquiry, struct finding *signed_finding)
{
    struct triager *triager = inquiry->triager;
    g_autoptr(scoped_finding) finding = signed_finding;
    g_autoptr(GArray) files = store_files_new();
    note_setting(finding, inquiry);
    write_up(finding, triager->probe, &inquiry->blamed, files);
    store_files_add(files, "before.ll", g_strdup(inquiry->found.text));
    store_files_add(files, "after.ll", specimen_output(triager->probe, &inquiry->found));
    bool is_new;
    if (!store_publish(triager->dir, finding, (struct store_file *)files->data, &is_new, inquiry->error))
        return TRIAGE_FAILED;
    inquiry->result = remember(triager, g_steal_pointer(&finding), TRIAGE_REPEAT);
    return is_new ? TRIAGE_NEW : TRIAGE_REPEAT;
}

/* A reduction may slip into a fault that the baseline has too. Asking it at each step is slow, so comes
 * second. */
static void shrink_past_baseline(struct inquiry *inquiry, struct baseline *baseline)
{
    struct probe *probe = inquiry->triager->probe;
    g_auto(specimen) smaller = specimen_copy(&inquiry->blamed);
    shrink(probe, &smaller, NULL);
    if (baseline && baseline_fails(baseline, &smaller))
        shrink(probe, &inquiry->blamed, baseline);
    else
        specimen_become(&inquiry->blamed, &smaller);
}

/* Restores the real timeout, and returns whether the fault is one under that too. */
static bool outlasts_real_timeout(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    bool was_short = probe_timeout(triager->probe) < triager->timeout_seconds;
    probe_set_timeout(triager->probe, triager->timeout_seconds);
    return !was_short || specimen_try(triager->probe, &inquiry->blamed, NULL, NULL);
}

static enum triage_outcome examine(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    bool in_baseline = triager->baseline && baseline_fails(triager->baseline, &inquiry->blamed);
    /* Only a miscompile is signed by its reduced case. */
    if (!in_baseline || inquiry->blamed.judgement.verdict == VERDICT_MISCOMPILE)
        shrink_past_baseline(inquiry, in_baseline ? NULL : triager->baseline);
    if (!outlasts_real_timeout(inquiry))
        return TRIAGE_NO_FAULT;
    g_autoptr(scoped_finding) finding = g_new0(struct finding, 1);
    signature_set(finding, &inquiry->blamed);
    struct finding *same = with_signature(triager, finding->signature, in_baseline);
    if (same)
        return count_hit(inquiry, same);
    if (!in_baseline)
        return publish(inquiry, g_steal_pointer(&finding));
    finding_set_fault(finding, &inquiry->blamed.judgement);
    return count_hit(inquiry, remember(triager, g_steal_pointer(&finding), TRIAGE_IN_BASELINE));
}

/* True for about `chosen` in `count` cases. */
static bool is_sampled(const struct inquiry *inquiry, uint64_t chosen, uint64_t count)
{
    const char *text = inquiry->found.text;
    return inquiry->triager->options.reduce_all || count <= chosen ||
           hash_finish(hash_bytes(0, text, strlen(text))) <= UINT64_MAX / count * chosen;
}

static enum triage_outcome handle_lookalike(struct inquiry *inquiry, struct finding *finding)
{
    struct triager *triager = inquiry->triager;
    const struct tally *tally = tally_of(triager, finding);
    bool audited = is_sampled(inquiry, AUDITED_HITS, tally->hits);
    if (tally->outcome == TRIAGE_IN_BASELINE)
        audited = (audited || is_sampled(inquiry, 1, BASELINE_PERIOD)) &&
                  !baseline_fails(triager->baseline, &inquiry->blamed);
    else
        audited &= finding->verdict == VERDICT_MISCOMPILE;
    return audited ? examine(inquiry) : count_hit(inquiry, finding);
}

static enum triage_outcome handle_stranger(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    if (inquiry->blamed.judgement.verdict != VERDICT_MISCOMPILE)
        return examine(inquiry);
    struct strangers *strangers = g_hash_table_lookup(triager->strangers, inquiry->blamed.pass);
    if (!strangers)
        g_hash_table_insert(triager->strangers, g_strdup(inquiry->blamed.pass),
                            strangers = g_new0(struct strangers, 1));
    if (!is_sampled(inquiry, AUDITED_STRANGERS, strangers->count)) {
        strangers->count++;
        return count_hit(inquiry, strangers->last);
    }
    unsigned known = triager->findings->len;
    enum triage_outcome outcome = examine(inquiry);
    if (inquiry->result) {
        strangers->count = triager->findings->len > known ? 0 : strangers->count + 1;
        strangers->last = inquiry->result;
    }
    return outcome;
}

/*
 * Addresses in a stack move with each build of the subject, and features may change with each release of
 * ours. So the findings that `like` could be a hit of are signed again, in memory. Returns whether there were
 * any.
 */
static bool sign_again(struct triager *triager, const specimen *like)
{
    bool any = false;
    for (unsigned i = 0; i < triager->findings->len; i++) {
        struct finding *finding = triager->findings->pdata[i];
        struct tally *tally = tally_of(triager, finding);
        if (!tally->has_old_signature || finding->verdict != like->judgement.verdict ||
            !g_str_equal(finding->pass, like->pass))
            continue;
        any = true;
        tally->has_old_signature = false;
        g_autofree char *text = known_module(finding, NULL);
        if (!text)
            continue;
        g_auto(specimen) now =
            specimen_port(triager->probe, text, finding->pipeline, finding->witness.replay);
        now.pass = g_strdup(finding->pass);
        if (now.judgement.verdict == finding->verdict)
            signature_renew(finding, &now);
    }
    return any;
}

static enum triage_outcome investigate(struct inquiry *inquiry)
{
    struct triager *triager = inquiry->triager;
    specimen_clear(&inquiry->blamed);
    inquiry->blamed = specimen_copy(&inquiry->found);
    blame(triager->probe, &inquiry->blamed);
    struct finding *lookalike = signature_recognise(triager->probe, &inquiry->blamed, triager->findings);
    if (!lookalike && !read_store(triager, inquiry->error))
        return TRIAGE_FAILED;
    if (!lookalike && sign_again(triager, &inquiry->blamed))
        lookalike = signature_recognise(triager->probe, &inquiry->blamed, triager->findings);
    return lookalike ? handle_lookalike(inquiry, lookalike) : handle_stranger(inquiry);
}

/* Judges the case alone and as text, with the cheapest search that shows a fault. */
static bool confirm(struct inquiry *inquiry, const char *text, const struct judgement *seen)
{
    struct probe *probe = inquiry->triager->probe;
    specimen_clear(&inquiry->found);
    inquiry->found = specimen_confirm(probe, text, subject_spec(inquiry->triager->subject)->passes, seen);
    return verdict_is_fault(inquiry->found.judgement.verdict);
}

static enum triage_outcome investigate_hang(struct inquiry *inquiry, const char *text)
{
    struct triager *triager = inquiry->triager;
    enum triage_outcome outcome = TRIAGE_NO_FAULT;
    double seconds = 0;
    for (unsigned step = 0; outcome == TRIAGE_NO_FAULT && seconds < triager->timeout_seconds; step++) {
        seconds = hang_timeout(step, triager->timeout_seconds);
        probe_set_timeout(triager->probe, seconds);
        if (!confirm(inquiry, text, &(struct judgement){.verdict = VERDICT_HANG}))
            break;
        outcome = investigate(inquiry);
    }
    probe_set_timeout(triager->probe, triager->timeout_seconds);
    return outcome;
}

enum triage_outcome triager_submit(struct triager *triager, const struct failure *failure,
                                   const struct finding **finding, GError **error)
{
    g_auto(scoped_context) context = context_new();
    g_autofree char *text = text_of_input(failure->test_case->build(failure->test_case->recipe, context));
    struct inquiry inquiry = {.triager = triager, .failure = failure, .error = error};
    bool hangs = failure->judgement && failure->judgement->verdict == VERDICT_HANG;
    enum triage_outcome outcome = TRIAGE_NO_FAULT;
    if (hangs || confirm(&inquiry, text, failure->judgement))
        outcome = hangs || inquiry.found.judgement.verdict == VERDICT_HANG ? investigate_hang(&inquiry, text)
                                                                           : investigate(&inquiry);
    specimen_clear(&inquiry.found);
    specimen_clear(&inquiry.blamed);
    if (outcome < TRIAGE_IN_BASELINE)
        *finding = inquiry.result;
    return outcome;
}

bool triager_flush(struct triager *triager, GError **error)
{
    for (unsigned i = 0; i < triager->findings->len; i++) {
        const struct finding *finding = triager->findings->pdata[i];
        struct tally *tally = tally_of(triager, finding);
        if (tally->unsaved_hits &&
            !store_add_hits(triager->dir, finding->id, campaign_of(triager), tally->unsaved_hits, error))
            return false;
        tally->unsaved_hits = 0;
    }
    return true;
}

/* A finding that this subject cannot judge, for want of its pass, say, stays as it is marked. */
static bool replay(struct triager *triager, struct finding *finding, GError **error)
{
    g_autofree char *text = known_module(finding, error);
    if (!text)
        return false;
    struct judgement seen = {.verdict = finding->verdict, .counterexample = finding->witness};
    g_auto(specimen) now = specimen_confirm(triager->probe, text, finding->pipeline, &seen);
    if (now.judgement.verdict != VERDICT_ERROR && now.judgement.verdict != VERDICT_INCONCLUSIVE)
        finding->fixed = !verdict_is_fault(now.judgement.verdict);
    struct finding *remembered = with_id(triager, finding->id);
    if (remembered && tally_of(triager, remembered)->outcome == TRIAGE_REPEAT)
        remembered->fixed = finding->fixed;
    return store_mark_fixed(triager->dir, finding->id, finding->fixed, error);
}

bool triager_replay_stored(struct triager *triager, unsigned *open, unsigned *fixed, GError **error)
{
    g_autoptr(GPtrArray) stored = store_list(triager->dir, error);
    *open = *fixed = 0;
    for (unsigned i = 0; stored && i < stored->len; i++) {
        struct finding *finding = stored->pdata[i];
        if (!replay(triager, finding, error))
            return false;
        ++*(finding->fixed ? fixed : open);
    }
    return stored && read_store(triager, error);
}

json_t *triager_memory(const struct triager *triager)
{
    json_t *findings = json_array(), *passes = json_object();
    for (unsigned i = 0; i < triager->findings->len; i++) {
        const struct finding *finding = triager->findings->pdata[i];
        json_array_append_new(findings,
                              json_pack("[sI]", finding->id, (json_int_t)tally_of(triager, finding)->hits));
    }
    GHashTableIter at;
    const char *pass;
    const struct strangers *strangers;
    g_hash_table_iter_init(&at, triager->strangers);
    while (g_hash_table_iter_next(&at, (void **)&pass, (void **)&strangers))
        if (strangers->last)
            json_object_set_new(passes, pass,
                                json_pack("[sI]", strangers->last->id, (json_int_t)strangers->count));
    return json_pack("{s:o, s:o}", "findings", findings, "strangers", passes);
}

/* The place of the finding that a pair of the memory names, or -1. */
static int recalled_index(const GPtrArray *findings, const json_t *pair)
{
    for (unsigned i = 0; i < findings->len; i++)
        if (g_strcmp0(((struct finding *)findings->pdata[i])->id,
                      json_string_value(json_array_get(pair, 0))) == 0)
            return (int)i;
    return -1;
}

void triager_recall(struct triager *triager, const json_t *memory)
{
    g_autoptr(GPtrArray) others = triager->findings;
    triager->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    triager->is_isolated = true;
    const json_t *pairs = json_object_get(memory, "findings"), *pair;
    int index;
    for (size_t i = 0; (pair = json_array_get(pairs, i)); i++)
        if ((index = recalled_index(others, pair)) >= 0) {
            tally_of(triager, others->pdata[index])->hits = json_integer_value(json_array_get(pair, 1));
            g_ptr_array_add(triager->findings, g_ptr_array_steal_index(others, index));
        }
    for (unsigned i = others->len; i--;)
        if (tally_of(triager, others->pdata[i])->outcome == TRIAGE_KNOWN)
            g_ptr_array_add(triager->findings, g_ptr_array_steal_index(others, i));
    const char *pass;
    json_object_foreach(json_object_get(memory, "strangers"), pass, pair)
        if ((index = recalled_index(triager->findings, pair)) >= 0) {
            struct strangers strangers = {json_integer_value(json_array_get(pair, 1)),
                                          triager->findings->pdata[index]};
            g_hash_table_insert(triager->strangers, g_strdup(pass), g_memdup2(&strangers, sizeof strangers));
        }
}
