#include "crashes/store/finding.h"

#include "crashes/store/shards.h"
#include "oracles/judge/verdict_io.h"

#include <sys/stat.h>

const char *const finding_files[] = {
    "finding.json", "before.ll",    "after.ll",  "reduced.ll",  "reduced-after.ll",
    "test.ll",      "filecheck.ll", "report.md", "reduced.s",   "reproduce.sh",
    "driver.c",     "stubs.ll",     "stubs.s",   "registers.S", NULL};

const char *impact_name(enum impact impact)
{
    static const char *const names[IMPACT_COUNT] = {"native", "concrete", "theoretical"};
    return names[impact];
}

struct judgement finding_fault(const struct finding *finding)
{
    return (struct judgement){.verdict = finding->verdict,
                              .reason = finding->reason,
                              .key = finding->key,
                              .detail = finding->detail,
                              .instructions = finding->instructions,
                              .counterexample = finding->witness};
}

static void clear_fault(struct finding *finding)
{
    struct judgement fault = finding_fault(finding);
    judgement_clear(&fault);
}

/* Takes the strings of `fault`. */
static void take_fault(struct finding *finding, const struct judgement *fault)
{
    clear_fault(finding);
    finding->verdict = fault->verdict;
    finding->key = fault->key;
    finding->reason = fault->reason;
    finding->detail = fault->detail;
    finding->witness = fault->counterexample;
    finding->instructions = fault->instructions;
}

void finding_set_fault(struct finding *finding, const struct judgement *judgement)
{
    g_autoptr(GBytes) bytes = judgement_to_bytes(judgement);
    struct judgement copy;
    judgement_from_bytes(bytes, &copy);
    take_fault(finding, &copy);
}

/* The members that are plain strings or lists of them, so that loading, saving and freeing share one table.
 */
#define MEMBER(key, field) {key, offsetof(struct finding, field)}
static const struct member {
    const char *key;
    size_t offset;
} strings[] = {MEMBER("id", id), MEMBER("pass", pass), MEMBER("pipeline", pipeline),
               MEMBER("original_pipeline", original_pipeline), MEMBER("version", version),
               MEMBER("signature", signature), MEMBER("program", config.program),
               /* The ones above are required. */
               MEMBER("origin", origin), MEMBER("found_by", found_by), MEMBER("title", title),
               MEMBER("resembles", resembles), MEMBER("conditions", conditions)},
  lists[] = {MEMBER("needs", features), MEMBER("forced_options", forced_options),
             MEMBER("program_options", config.program_options)},
  switches[] = {MEMBER("no_semantics", config.no_semantics),
                MEMBER("debug_invariant", config.debug_invariant), MEMBER("fixed", fixed)};
enum { REQUIRED_STRINGS = 7 };

#define FOR_EACH_MEMBER(member, table) \
    for (const struct member *member = (table); member < (table) + G_N_ELEMENTS(table); member++)
#define FIELD(type, finding, member) G_STRUCT_MEMBER(type, finding, (member)->offset)

void finding_free(struct finding *finding)
{
    FOR_EACH_MEMBER(member, strings)
        g_free(FIELD(char *, finding, member));
    FOR_EACH_MEMBER(member, lists)
        g_strfreev(FIELD(char **, finding, member));
    spec_clear(&finding->config.subject);
    clear_fault(finding);
    g_free(finding->known_name);
    g_free(finding->known_report);
    json_decref(finding->affects);
    json_decref(finding->hits);
    json_decref(finding->checksums);
    g_free(finding->folder);
    g_free(finding);
}

/* JSON holds only UTF-8, and a path need not be that. Such a text is an object with its bytes escaped as in
 * C. */
static json_t *text_to_json(const char *text)
{
    if (g_utf8_validate(text, -1, NULL))
        return json_string(text);
    g_autofree char *escaped = g_strescape(text, NULL);
    return json_pack("{s:s}", "escaped", escaped);
}

static char *text_from_json(const json_t *json)
{
    const char *escaped = json_string_value(json_object_get(json, "escaped"));
    return escaped ? g_strcompress(escaped) : g_strdup(json_string_value(json));
}

static json_t *list_to_json(char *const *words)
{
    json_t *list = json_array();
    for (; words && *words; words++)
        json_array_append_new(list, text_to_json(*words));
    return list;
}

/* `*words` is set also where that fails. */
static bool read_list(const json_t *json, const char *key, char ***words, GError **error)
{
    const json_t *list = json_object_get(json, key);
    *words = g_new0(char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!((*words)[i] = text_from_json(json_array_get(list, i))))
            return fail(error, "its \"%s\" are not all strings", key);
    return true;
}

static void write_subject(json_t *json, const struct subject_spec *spec)
{
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = spec_get(spec, field);
        if (field->type != FIELD_WORD || *words)
            json_object_set_new(json, field->json_key,
                                field->type == FIELD_WORD   ? text_to_json(*words)
                                : field->type == FIELD_LIST ? list_to_json(words)
                                                            : json_boolean(*words));
    }
}

static bool read_subject(const json_t *json, struct subject_spec *spec, GError **error)
{
    FOR_EACH_SPEC_FIELD(field) {
        const json_t *value = json_object_get(json, field->json_key);
        g_auto(GStrv) list = NULL;
        if (!read_list(json, field->json_key, &list, error))
            return false;
        g_autofree char *word =
            json_is_true(value) && field->type == FIELD_SWITCH ? g_strdup("yes") : text_from_json(value);
        spec_set(spec, field, field->type == FIELD_LIST ? list : (char *[]){word, NULL});
    }
    return true;
}

bool finding_is_of_code_generator(const struct finding *finding)
{
    return finding->config.subject.target.is_compiled && g_str_equal(finding->pipeline, NO_PASSES);
}

uint64_t finding_hits(const struct finding *finding)
{
    return shards_sum(finding->hits);
}

static void write_assessment(json_t *json, const struct finding *finding)
{
    json_t *known = finding->known_name ? json_pack("{s:s, s:s?}", "name", finding->known_name, "report",
                                                    finding->known_report)
                                        : NULL;
    json_object_update_new(json, json_pack("{s:s, s:o?, s:O*}", "impact", impact_name(finding->impact),
                                           "known", known, "affects", finding->affects));
}

static void read_assessment(struct finding *finding, const json_t *json)
{
    json_t *known = json_object_get(json, "known"), *affects = json_object_get(json, "affects");
    finding->known_name = g_strdup(json_string_value(json_object_get(known, "name")));
    finding->known_report = g_strdup(json_string_value(json_object_get(known, "report")));
    finding->affects = json_is_object(affects) ? json_incref(affects) : NULL;
    finding->impact = finding_apparent_impact(finding);
    for (enum impact impact = 0; impact < IMPACT_COUNT; impact++)
        if (g_strcmp0(json_string_value(json_object_get(json, "impact")), impact_name(impact)) == 0)
            finding->impact = impact;
}

json_t *finding_to_json(const struct finding *finding)
{
    struct judgement fault = finding_fault(finding);
    json_t *json = judgement_to_json(&fault);
    for (const char *const *key = (const char *const[]){"changed", "checked", "runs_compared", NULL}; *key;
         key++)
        json_object_del(json, *key);
    json_object_set_new(json, "key", finding->key ? json_string(finding->key) : NULL);
    FOR_EACH_MEMBER(member, strings)
        if (FIELD(char *, finding, member))
            json_object_set_new(json, member->key, text_to_json(FIELD(char *, finding, member)));
    FOR_EACH_MEMBER(member, lists)
        json_object_set_new(json, member->key, list_to_json(FIELD(char **, finding, member)));
    write_subject(json, &finding->config.subject);
    write_assessment(json, finding);
    FOR_EACH_MEMBER(member, switches)
        json_object_set_new(json, member->key, json_boolean(FIELD(bool, finding, member)));
    if (finding->config.timeout_seconds > 0)
        json_object_set_new(json, "timeout", json_real(finding->config.timeout_seconds));
    if (finding->checksums)
        json_object_set(json, "checksums", finding->checksums);
    if (finding->config.memory_mib)
        json_object_set_new(json, "memory", json_integer(finding->config.memory_mib));
    json_object_update_new(
        json, json_pack("{s:i, s:I, s:I, s:O*}", "format", FINDING_FORMAT, "original_instructions",
                        (json_int_t)finding->original_instructions, "hits", (json_int_t)finding_hits(finding),
                        "hits_by_campaign", finding->hits));
    return json;
}

static bool read_members(struct finding *finding, const json_t *json, GError **error)
{
    FOR_EACH_MEMBER(member, strings) {
        FIELD(char *, finding, member) = text_from_json(json_object_get(json, member->key));
        if (!FIELD(char *, finding, member) && member < strings + REQUIRED_STRINGS)
            return fail(error, "it has no \"%s\"", member->key);
    }
    FOR_EACH_MEMBER(member, lists)
        if (!read_list(json, member->key, &FIELD(char **, finding, member), error))
            return false;
    if (!read_subject(json, &finding->config.subject, error))
        return false;
    FOR_EACH_MEMBER(member, switches)
        FIELD(bool, finding, member) = json_is_true(json_object_get(json, member->key));
    finding->original_instructions =
        (uint32_t)json_integer_value(json_object_get(json, "original_instructions"));
    finding->config.timeout_seconds = json_number_value(json_object_get(json, "timeout"));
    finding->config.memory_mib = (unsigned)json_integer_value(json_object_get(json, "memory"));
    json_t *checksums = json_object_get(json, "checksums");
    finding->checksums = json_is_object(checksums) ? json_incref(checksums) : NULL;
    json_t *hits = json_object_get(json, "hits_by_campaign");
    finding->hits = json_is_object(hits) ? json_incref(hits) : json_object();
    read_assessment(finding, json);
    return true;
}

/* These words begin the commands in test.ll and in reports, so they must not spell another program. */
static bool check_program(const repro_config *config, GError **error)
{
    if (!g_str_equal(config->program, "passfuzz") && !g_str_equal(config->program, "passfuzz-planted"))
        return fail(error, "its \"program\" is neither passfuzz nor passfuzz-planted");
    for (char **word = config->program_options; *word; word += 2)
        if (!g_str_equal(word[0], "--fault") || !word[1])
            return fail(error, "its \"program_options\" are not all of the form --fault NAME");
    return true;
}

/* A link could bring any file of this machine into a report or a merged folder, and a pipe would block. */
static bool check_files(const char *folder, GError **error)
{
    for (const char *const *name = finding_files; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        struct stat status;
        if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
            return fail(error, "%s is %s", path,
                        S_ISLNK(status.st_mode) ? "a symbolic link" : "not a regular file");
    }
    return true;
}

static bool parse(struct finding *finding, const char *text, GError **error)
{
    json_error_t problem;
    json_auto_t *json = json_loads(text, 0, &problem);
    if (!json)
        return fail(error, "line %d: %s", problem.line, problem.text);
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > FINDING_FORMAT)
        return fail(error, "its format %" JSON_INTEGER_FORMAT " is that of a later passfuzz", format);
    if (format < 1)
        return fail(error, "it has no \"format\"");
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    struct judgement fault;
    judgement_from_bytes(bytes, &fault);
    take_fault(finding, &fault);
    const struct counterexample *witness = &finding->witness;
    if (!verdict_is_fault(finding->verdict) || !finding->reason)
        return fail(error, "its \"verdict\" and \"reason\" are not those of a fault");
    if (finding->verdict == VERDICT_MISCOMPILE &&
        !(witness->kind && witness->call && witness->before && witness->after))
        return fail(error, "its \"witness\" is not complete");
    return read_members(finding, json, error) && check_program(&finding->config, error);
}

char *finding_read(const struct finding *finding, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(finding->folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    return text;
}

void finding_set_checksum(struct finding *finding, const char *name, const char *text)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    if (!finding->checksums)
        finding->checksums = json_object();
    json_object_set_new(finding->checksums, name, json_string(sum));
}

bool finding_is_edited(const struct finding *finding, const char *name)
{
    const char *written = json_string_value(json_object_get(finding->checksums, name));
    g_autofree char *path = g_build_filename(finding->folder, name, NULL), *data = NULL;
    size_t size_bytes;
    if (!written || !g_file_get_contents(path, &data, &size_bytes, NULL))
        return false;
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)data, size_bytes);
    return !g_str_equal(sum, written);
}

struct finding *finding_load(const char *path, GError **error)
{
    g_autoptr(scoped_finding) finding = g_new0(struct finding, 1);
    finding->folder = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_path_get_dirname(path) : g_strdup(path);
    g_autofree char *text =
        check_files(finding->folder, error) ? finding_read(finding, "finding.json", error) : NULL;
    if (!text)
        return NULL;
    if (parse(finding, text, error))
        return g_steal_pointer(&finding);
    g_prefix_error(error, "%s/finding.json: ", finding->folder);
    return NULL;
}

struct judge_options finding_judging(const struct finding *finding)
{
    return (struct judge_options){.search.ignored_labels =
                                      ((1u << LABEL_COUNT) - 1) & ~finding->witness.labels,
                                  .no_semantics = finding->config.no_semantics,
                                  .debug_invariant = finding->config.debug_invariant};
}

void finding_mark_known(struct finding *finding, const struct finding *upstream)
{
    g_free(finding->known_name);
    g_free(finding->known_report);
    finding->known_name = upstream ? g_strdup(upstream->known_name) : NULL;
    finding->known_report = upstream ? g_strdup(upstream->known_report) : NULL;
}

bool input_has_undefined_values(char *const *replay)
{
    /* In the contents of an object, a mask after a slash marks the bytes that are poison. */
    for (; replay && *replay; replay++)
        if (g_str_equal(*replay, "--entry") && replay[1])
            replay++;
        else if (g_regex_match_simple("(?<![-@\\w.])(poison|undef)\\b|/0x", *replay, G_REGEX_RAW, 0))
            return true;
    return false;
}

enum impact finding_apparent_impact(const struct finding *finding)
{
    const struct counterexample *witness = &finding->witness;
    if (finding->verdict != VERDICT_MISCOMPILE)
        return IMPACT_CONCRETE;
    for (char **feature = finding->features; *feature; feature++)
        if (g_str_equal(*feature, "+undef") || g_str_has_prefix(*feature, "+denormal-fp-math"))
            return IMPACT_THEORETICAL;
    return witness->labels || witness->kind == DIFFERENCE_UNDEF || witness->kind == DIFFERENCE_POISON ||
                   input_has_undefined_values(witness->replay)
               ? IMPACT_THEORETICAL
               : IMPACT_CONCRETE;
}
