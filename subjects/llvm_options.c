#include "subjects/llvm_options.h"

#include "ir/bridge.h"

static const char *const names_of_kind[] = {
    [LLVM_OPTION_STEERING] = "opt-bisect(-limit)?|opt-disable|verify-(analysis-invalidation|pseudo-probe)",
    [LLVM_OPTION_REPORT] = "print-(before|after)(-all|-pass-number)?|print-(changed|pass-numbers)|"
                           "print-on-crash(-path)?|time-passes(-per-run)?|pass-remarks(-missed|-analysis)?|"
                           "opt-bisect-print-ir-path|exec-on-ir-change|dropped-variable-stats|debug-counter",
    [LLVM_OPTION_SINGLE_THREAD] = "licm-force-thread-model-single|thread-model",
    [LLVM_OPTION_IDLE] =
        "stats(-json)?|print-(all-)?options|print-pipeline-passes|print-debug-counter|debug-pass",
};

const char *llvm_options_find(const char *const *options, enum llvm_option_kind kind)
{
    g_autofree char *pattern = g_strdup_printf("^--?(%s)(=|$)", names_of_kind[kind]);
    for (; options && *options; options++)
        if (g_regex_match_simple(pattern, *options, G_REGEX_RAW, 0))
            return *options;
    return NULL;
}

bool llvm_option_exists(const char *word)
{
    word += strspn(word, "-");
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    return bridge_has_llvm_option(name);
}

bool llvm_options_set(const char *const *options, bool shows_reports, GError **error)
{
    static bool are_set;
    if (are_set || !options || !*options)
        return true;
    are_set = true;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!shows_reports) /* the log of steps would pass for the message of a crash */
        g_strv_builder_add(builder, "-opt-bisect-verbose=false");
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *problem = bridge_set_llvm_options((int)g_strv_length(words), (const char *const *)words);
    if (!problem)
        return true;
    /* LLVM has printed its complaint about a value itself. */
    g_autoptr(GString) message =
        g_string_new(*problem ? g_strchomp(problem) : "an option after -- has a bad value");
    g_string_replace(message, "LLVM: ", "", 0);
    g_string_replace(
        message, "  Try: 'LLVM --help'",
        " After -- go the options of LLVM's library, which '-- -help-hidden' lists, not those of opt.", 0);
    return fail(error, "%s", message->str);
}
