/* `passfuzz run`: interpret a program, or replay the calls of a witness. */
#include "cli/options.h"
#include "ir/module.h"
#include "oracles/refine/replay.h"
#include "oracles/refine/witness.h"

#include <stdio.h>

enum { STATUS_STOPPED = 125 };

static const char *const witness_options[] = {"entry",   "object", "global", "world",
                                              "answers", "undef",  "vscale", NULL};

/* NULL, or the name of the option that `word` is, with one dash or two and with or without "=VALUE". */
static char *option_name(const char *word)
{
    if (*word != '-')
        return NULL;
    word += word[1] == '-' ? 2 : 1;
    return g_strndup(word, strcspn(word, "="));
}

static bool is_trace(const char *word)
{
    return g_str_equal(word, "--trace") || g_str_equal(word, "-trace");
}

static bool is_witness_option(const char *word)
{
    g_autofree char *name = option_name(word);
    return name && g_strv_contains(witness_options, name);
}

/* Arguments after a program go to that program. Those of a witness may be mixed with passfuzz's options. */
static bool describes_witness(char **words)
{
    while (*words && is_trace(*words))
        words++;
    return *words && is_witness_option(*words);
}

/* NULL, or the value of the option at `*word`, which moves on if that is the next word. */
static const char *take_value(char ***word)
{
    const char *equals = strchr(**word, '=');
    return equals ? equals + 1 : (*word)[1] ? *++*word : NULL;
}

static int run(const struct command *command, int argc, char **argv, GError **error)
{
    g_auto(scoped_options) options = {0};
    g_autofree char *entry = NULL, *steps = NULL, *vscale_text = NULL;
    uint32_t vscale = 0;
    gboolean traces = false, ignores_provenance = false;
    uint64_t fuel = INT64_MAX / 2;
    const GOptionEntry entries[] = {
        {"entry", 0, 0, G_OPTION_ARG_FILENAME, &entry, "Call this function, with the ARGs as its values",
         "F"},
        {"trace", 0, 0, G_OPTION_ARG_NONE, &traces, "Show each step on standard error", NULL},
        {"no-provenance", 0, 0, G_OPTION_ARG_NONE, &ignores_provenance,
         "Let any pointer reach whatever lies at its address", NULL},
        {"fuel", 0, 0, G_OPTION_ARG_FILENAME, &steps, "Stop after about this many steps", "N"},
        {"vscale", 0, 0, G_OPTION_ARG_FILENAME, &vscale_text,
         "The value of vscale; by default the least that the module allows", "N"},
        {0},
    };
    if (!options_parse(&options, command, OPTIONS_END_AT_FILE, entries, argc, argv, error))
        return STATUS_USAGE;
    if (!options.file_count)
        return usage_error(command, error, "no file to run");
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_load(context, options.files[0], error);
    if (!module)
        return STATUS_USAGE;

    bool calls_entries = entry || describes_witness(options.files + 1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder,
                            entry           ? "--entry"
                            : calls_entries ? NULL
                                            : options.files[0],
                            entry, NULL);
    for (char **word = options.files + 1; *word; word++) {
        bool is_first = word == options.files + 1;
        g_autofree char *name = option_name(*word), *spelled = g_strconcat("--", name, NULL);
        if ((calls_entries || is_first) && is_trace(*word)) {
            traces = true;
        } else if (calls_entries && is_witness_option(*word)) {
            g_strv_builder_add_many(builder, spelled, take_value(&word), NULL);
        } else if (calls_entries && !g_strcmp0(name, "fuel")) {
            g_free(steps);
            steps = g_strconcat("", take_value(&word), NULL);
        } else if (!is_first || !g_str_equal(*word, "--")) {
            g_strv_builder_add(builder, *word);
        }
    }
    if (!options_read_count("--fuel", steps, INT64_MAX, &fuel, error) ||
        (vscale_text && !witness_parse_vscale(vscale_text, &vscale, error)))
        return STATUS_USAGE;
    g_auto(GStrv) words = g_strv_builder_end(builder);
    int status = 0;
    enum replay_outcome outcome = replay(module,
                                         &(struct replay_options){.words = (const char *const *)words,
                                                                  .calls_entries = calls_entries,
                                                                  .traces = traces,
                                                                  .ignores_provenance = ignores_provenance,
                                                                  .vscale = vscale,
                                                                  .fuel = (int64_t)MIN(fuel, INT64_MAX / 2)},
                                         &status, error);
    fflush(stdout);
    return outcome == REPLAY_ENDED ? status : outcome == REPLAY_STOPPED ? STATUS_STOPPED : STATUS_USAGE;
}

const struct command command_run = {
    .name = "run",
    .arguments = "FILE [ARG...]",
    .summary = "Interpret a module, and stop at undefined behaviour",
    .details =
        "Without --entry it runs @main with the ARGs and exits with the program's status. It exits with 125\n"
        "where the interpreter stops the program. With --entry it prints what a caller would see:\n"
        "\n"
        "  passfuzz run f.ll --entry sum 'i32 5' '<1.5, poison>'\n"
        "  passfuzz run f.ll --entry load A+4 --object A=16:0x1122334455667788 --trace\n"
        "\n"
        "After FILE, a call may be followed by:\n"
        "  --entry F VALUE...     another call, on the state that the last one left\n"
        "  --object A=SIZE:W,...  memory for the pointer A (to P), filled with these 8-byte words;\n"
        "                         the last may be a series, such as rising-i32-0 or random-float-7\n"
        "  --global NAME=W,...    the contents of a global variable\n"
        "  --world SEED,...       let unknown functions be called, and say how they behave\n"
        "  --answers N,...        what the first of those calls return\n"
        "  --undef HOW            settle undef as zero, ones, sign or random\n"
        "  --vscale N             the value of vscale",
    .run = run,
};
