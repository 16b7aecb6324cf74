#include "crashes/dedup/symptom.h"

enum { FRAMES_IN_SYMPTOM = 3, REPEATS_IN_RECURSION = 3 };

/* Takes `text`. */
static char *rewrite(char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    char *result = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    g_free(text);
    return result;
}

/* The first group of the first match in any line, or NULL. */
static char *find(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *symptom_without_operands(const char *message)
{
    char *text = rewrite(g_strdup(message), "(Cannot select: )\\w+: \\S+ = ([\\w:]+).*", "\\1\\2");
    return rewrite(text, "(unable to \\w+ instruction|cannot select): .*?\\b(G_\\w+).*", "\\1: \\2");
}

static char *without_particulars(const char *line)
{
    char *nameless = rewrite(symptom_without_operands(line), "\\bfunction '.*'", "function _");
    return rewrite(nameless, "[%@]\"[^\"]*\"|[%@][-\\w.$]+|\"[^\"]*\"|\\b(0x[[:xdigit:]]+|i?\\d+)\\b", "_");
}

char *symptom_message(const char *detail)
{
    return detail ? find(detail,
                         "(LLVM ERROR: .*|Assertion .* failed.*|UNREACHABLE executed.*|assertion failed.*|"
                         "terminate called .*)")
                  : NULL;
}

/* From "llvm::F<T>(int) const (/lib/x.so+0x1f)" to "llvm::F", and from "(/lib/x.so+0x1f)" to "x.so+0x1f". */
static char *frame_name(const char *frame)
{
    char *name = rewrite(g_strdup(frame), "\\(anonymous namespace\\)::|<(?:[^<>]++|(?R))*>", "");
    name = rewrite(name, "^\\((?:.*/)?([^/]*)\\)$", "\\1");
    return rewrite(name, "(\\(| [./(+]).*", "");
}

/* Frames look like "#1 name" from a worker, and "#1 0x7f name" or "1 library 0x7f name" from opt. */
char **symptom_frames(const char *detail)
{
    g_autoptr(GStrvBuilder) frames = g_strv_builder_new();
    g_auto(GStrv) lines = g_strsplit(detail ? detail : "", "\n", 0);
    bool in_handler = false;
    for (char **line = lines; *line; line++) {
        g_autofree char *frame = find(*line, "^ *(?:#\\d+ (?:0x\\w+ )?|\\d+ +\\S+ +0x\\w+ ?)(.*)");
        if (!frame)
            continue;
        bool in_runtime = g_regex_match_simple(
            "\\blib(c|stdc\\+\\+)\\.so|/(sysdeps|stdlib|nptl|assert|signal)/", *line, 0, 0);
        in_handler = strstr(frame, "sys::PrintStackTrace") || (in_handler && !in_runtime);
        if (g_regex_match_simple("PassManager<|PassModel<|PassAdaptor::|^pass_run_on_|^OwnPass", frame, 0, 0))
            break;
        g_autofree char *name = frame_name(frame);
        if (!in_handler && !in_runtime && *name)
            g_strv_builder_add(frames, name);
    }
    return g_strv_builder_end(frames);
}

static unsigned count_repeats(char **frames, const char *frame)
{
    unsigned repeats = 0;
    for (char **other = frames; *other; other++)
        repeats += g_str_equal(frame, *other);
    return repeats;
}

/*
 * When the stack overflows, the top frame is arbitrary. Returns the alphabetically first of the frames that
 * recur. A trace that gets out of the recursion before it ends is no overflow.
 */
static const char *recursing_frame(char **frames)
{
    const char *least = NULL;
    for (char **frame = frames; *frame; frame++) {
        unsigned repeats = count_repeats(frames, *frame);
        if (!frame[1] && repeats == 1)
            return NULL;
        if (repeats >= REPEATS_IN_RECURSION && (!least || strcmp(*frame, least) < 0))
            least = *frame;
    }
    return least;
}

/* The output is broken, and which check of the verifier trips over that is a matter of chance. */
static bool crashes_the_verifier(const struct judgement *fault)
{
    return fault->verdict == VERDICT_CRASH && fault->detail &&
           g_regex_match_simple(" llvm::verifyModule\\b", fault->detail, G_REGEX_RAW, 0);
}

/* Without a key, the reason is in LLVM's words. */
static char *key_of(const struct judgement *fault)
{
    return fault->key ? g_strdup(fault->key) : without_particulars(fault->reason);
}

static char *crash_symptom(const struct judgement *crash)
{
    if (crashes_the_verifier(crash))
        return g_strdup("the output crashes the verifier");
    g_autofree char *message = symptom_message(crash->detail);
    if (message)
        return without_particulars(message);
    g_auto(GStrv) frames = symptom_frames(crash->detail);
    if (!*frames)
        return key_of(crash);
    if (recursing_frame(frames))
        return g_strconcat("recursion in ", recursing_frame(frames), NULL);
    GString *top = g_string_new(frames[0]);
    for (unsigned i = 1; i < FRAMES_IN_SYMPTOM && frames[i]; i++)
        g_string_append_printf(top, " < %s", frames[i]);
    return g_string_free(top, false);
}

char *symptom_of(const struct judgement *fault)
{
    switch (fault->verdict) {
    case VERDICT_MISCOMPILE: return g_strdup(difference_name(fault->counterexample.kind));
    case VERDICT_CRASH: return crash_symptom(fault);
    case VERDICT_HANG: return g_strdup("");
    default: return key_of(fault);
    }
}

bool symptom_names_a_place(const struct judgement *fault)
{
    g_auto(GStrv) frames = symptom_frames(fault->detail);
    return fault->verdict == VERDICT_CRASH && *frames && !crashes_the_verifier(fault);
}

char **symptoms_of(const struct judgement *fault)
{
    g_autoptr(GStrvBuilder) symptoms = g_strv_builder_new();
    g_autofree char *first = symptom_of(fault);
    g_strv_builder_add(symptoms, first);
    g_auto(GStrv) lines =
        g_strsplit(fault->verdict == VERDICT_INVALID && fault->detail ? fault->detail : "", "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autofree char *rule = g_ascii_isalpha(**line) ? without_particulars(*line) : NULL;
        if (rule)
            g_strv_builder_add(symptoms, rule);
    }
    return g_strv_builder_end(symptoms);
}

bool symptom_is_part(const struct judgement *fault, const struct judgement *other)
{
    if (other->verdict != VERDICT_INVALID || fault->verdict != VERDICT_INVALID)
        return other->verdict == VERDICT_INVALID && crashes_the_verifier(fault);
    g_auto(GStrv) rules = symptoms_of(fault);
    g_autofree char *rule = symptom_of(other);
    return g_strv_contains((const char *const *)rules, rule);
}

static bool is_comparable(const struct judgement *fault, const struct judgement *other)
{
    return other->verdict == fault->verdict &&
           !(other->counterexample.labels & ~fault->counterexample.labels);
}

bool symptom_is_same(const struct judgement *fault, const struct judgement *other)
{
    if (!is_comparable(fault, other))
        return false;
    g_autofree char *expected = symptom_of(fault), *seen = symptom_of(other);
    return g_str_equal(expected, seen);
}

bool symptom_is_plainer(const struct judgement *fault, const struct judgement *other)
{
    return fault->verdict == VERDICT_MISCOMPILE && is_comparable(fault, other) &&
           other->counterexample.kind < fault->counterexample.kind;
}

bool symptom_can_be_plainer(const struct judgement *fault)
{
    return fault->verdict == VERDICT_MISCOMPILE && fault->counterexample.kind > DIFFERENCE_VALUE;
}
