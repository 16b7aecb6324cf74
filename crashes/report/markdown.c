#include "crashes/report/markdown.h"

#include "base/shell.h"
#include "crashes/dedup/signature.h"
#include "crashes/report/codegen_report.h"
#include "crashes/report/filecheck.h"
#include "crashes/report/title.h"
#include "crashes/triage/memory_errors.h"
#include "ir/module.h"
#include "ir/module_text.h"
#include "ir/translate.h"

#include <llvm/Config/llvm-config.h>

static void add_words(GStrvBuilder *words, const char *const *more)
{
    for (; more && *more; more++)
        g_strv_builder_add(words, *more);
}

static void add_option(GStrvBuilder *words, const char *option, const char *value)
{
    g_autofree char *word = g_strconcat(option, "=", value, NULL);
    g_strv_builder_add(words, word);
}

static void add_pipeline(GStrvBuilder *words, const struct finding *finding)
{
    for (const char *const *plugin = finding->config.subject.plugins; plugin && *plugin; plugin++)
        add_option(words, "-load-pass-plugin", *plugin);
    spec_spell_target(&finding->config.subject, words);
    add_option(words, "-passes", finding->pipeline);
}

static char *end_command(GStrvBuilder *words)
{
    g_auto(GStrv) list = g_strv_builder_end(words);
    return shell_join((const char *const *)list);
}

static bool has_words(const char *const *list)
{
    return list && *list;
}

static char *opt_command(const struct finding *finding, const char *file)
{
    const repro_config *config = &finding->config;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    bool is_planted = has_words((const char *const *)config->program_options);
    if (is_planted)
        g_strv_builder_add_many(words, config->program, "opt", NULL);
    else
        g_strv_builder_add(words, "opt");
    add_words(words, (const char *const *)config->program_options);
    if (!is_planted && g_regex_match_simple("(^|[(,])pf-", finding->pipeline, 0, 0))
        g_strv_builder_add(words, "-load-pass-plugin=libpassfuzz-passes.so");
    add_pipeline(words, finding);
    g_strv_builder_add_many(words, "-S", file,
                            is_planted && has_words(config->subject.llvm_options) ? "--" : NULL, NULL);
    add_words(words, config->subject.llvm_options);
    if (!is_planted) /* `passfuzz opt` reads them from the module */
        add_words(words, (const char *const *)finding->forced_options);
    return end_command(words);
}

char *report_opt_command(const struct finding *finding)
{
    g_autofree char *llc = finding_is_of_code_generator(finding) ? llc_command(finding, NULL) : NULL;
    return llc ? g_strconcat(llc, " reduced.ll", NULL) : opt_command(finding, "reduced.ll");
}

/* lit replaces what follows a percent sign, and a command must stay on its line. */
static void append_for_lit(GString *test, const char *command)
{
    g_autoptr(GString) escaped = g_string_new(command);
    g_string_replace(escaped, "%", "%%", 0);
    g_string_replace(escaped, "\n", "'$'\\n''", 0);
    g_string_replace(escaped, "\r", "'$'\\r''", 0);
    g_string_append(test, escaped->str);
}

/* Whether `check` finds the fault when it is not told the input. */
static bool search_suffices(struct subject_process *process, const reproducer *reduced)
{
    struct judge_options *options = subject_process_options(process), saved = *options;
    options->search = (struct refine_options){.effort = EFFORT_THOROUGH};
    g_auto(reproducer) unaided = reproducer_new(process, reduced->text, reduced->pipeline, NULL);
    *options = saved;
    return unaided.judgement.verdict == VERDICT_MISCOMPILE;
}

static char *check_command(const struct finding *finding, struct subject_process *process,
                           const reproducer *reduced)
{
    const repro_config *config = &finding->config;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, config->program, "check", NULL);
    add_words(words, (const char *const *)config->program_options);
    struct subject_spec spec = config->subject;
    spec.passes = finding->pipeline;
    spec_spell(&spec, words);
    if (config->no_semantics)
        g_strv_builder_add(words, "--no-semantics");
    if (config->debug_invariant)
        g_strv_builder_add(words, "--debug-invariant");
    /* Otherwise the test would go on failing for a fault that the user has chosen to live with. */
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (subject_process_options(process)->search.ignored_labels >> i & 1)
            add_option(words, "--ignore", label_name(1u << i));
    g_autofree char *seconds = g_strdup_printf("%g", config->timeout_seconds),
                    *memory = g_strdup_printf("%u", config->memory_mib);
    if (config->timeout_seconds > 0 && config->timeout_seconds != WORKER_DEFAULT_LIMITS.cpu_seconds)
        add_option(words, "--timeout", seconds);
    if (config->memory_mib)
        add_option(words, "--memory", memory);
    /* Only a miscompile needs a defined run, so the reduction of another fault may have left none. */
    if (finding->verdict != VERDICT_MISCOMPILE) {
        g_strv_builder_add(words, "--allow-uncompared");
    } else if (!search_suffices(process, reduced) &&
               g_strv_contains((const char *const *)finding->witness.replay, "--entry")) {
        g_autofree char *input = shell_join((const char *const *)finding->witness.replay);
        add_option(words, "--try", input);
    }
    return end_command(words);
}

/* "END." keeps lit from taking any later text for a directive. */
static char *lit_test(const struct finding *finding, struct subject_process *process,
                      const reproducer *reduced)
{
    GString *test = g_string_new("; RUN: ");
    g_autofree char *command = check_command(finding, process, reduced),
                    *description = finding_describe(finding);
    append_for_lit(test, command);
    g_string_append(test, " %s");
    if (has_words(finding->config.subject.llvm_options)) {
        g_autofree char *options = shell_join(finding->config.subject.llvm_options);
        append_for_lit(g_string_append(test, " -- "), options);
    }
    g_string_append(test, "\n; END.\n;\n");
    g_auto(GStrv) lines = g_strsplit_set(description, "\n\r", 0);
    for (char **line = lines; *line; line++)
        g_string_append_printf(test, "; %s\n", *line);
    g_autofree char *module = text_for_subject(finding, reduced->text);
    g_string_append_printf(test, "\n%s", module);
    return g_string_free(test, false);
}

/* The fence is longer than any run of backticks inside it. */
static void append_code(GString *report, const char *language, const char *code)
{
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(code, fence->str))
        g_string_append_c(fence, '`');
    g_string_append_printf(report, "\n%s%s\n%s%s%s\n", fence->str, language, code,
                           g_str_has_suffix(code, "\n") ? "" : "\n", fence->str);
}

static void append_prose(GString *report, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\`*_[]<>&#@!~|$", *text))
            g_string_append_c(report, '\\');
        g_string_append_c(report, *text == '\n' ? ' ' : *text);
    }
}

static unsigned major_version(const struct finding *finding)
{
    return (unsigned)g_ascii_strtoull(finding->version, NULL, 10);
}

static void append_evidence(GString *report, const struct finding *finding, const char *output)
{
    static const char *const claims[VERDICT_COUNT] = {
        [VERDICT_MISCOMPILE] = "The output does not refine the input",
        [VERDICT_INVALID] = "The verifier rejects the output",
        [VERDICT_INVARIANT] = "The pipeline breaks a rule that holds for every pass",
        [VERDICT_CRASH] = "The pipeline crashes",
        [VERDICT_HANG] = "The pipeline does not end",
    };
    if (output) {
        g_string_append(report, "\nOutput:\n");
        append_code(report, "llvm", output);
    }
    g_string_append_printf(report, "\n%s:\n", claims[finding->verdict]);
    const struct counterexample *witness = &finding->witness;
    const char *detail = finding->detail ? finding->detail : "";
    g_autofree char *evidence = finding->verdict == VERDICT_MISCOMPILE
                                    ? g_strdup_printf("call    %s\nbefore  %s\nafter   %s", witness->call,
                                                      witness->before, witness->after)
                                : g_str_has_prefix(detail, finding->reason)
                                    ? g_strdup(detail)
                                    : g_strconcat(finding->reason, "\n", detail, NULL);
    append_code(report, "text", evidence);
    for (unsigned i = 0; i < LABEL_COUNT; i++)
        if (witness->labels >> i & 1)
            g_string_append_printf(report, "\nThe fault depends on the rules for %s.\n", label_name(1u << i));
    if (major_version(finding) != LLVM_VERSION_MAJOR && finding->verdict == VERDICT_MISCOMPILE)
        g_string_append_printf(
            report,
            "\nThis was judged by the LangRef of LLVM %d, but for the changes that passfuzz knows of.\n",
            LLVM_VERSION_MAJOR);
}

static void append_chance(GString *report, const struct finding *finding, const char *other_output)
{
    if (other_output) {
        g_string_append(report, "\nWith other addresses on the heap, the output is:\n");
        append_code(report, "llvm", other_output);
        g_string_append(report,
                        "\nOne `opt` command may give the same output each time. Reading the module from "
                        "standard input, or under a longer name, moves the addresses.\n");
    }
    if (signature_is_memory_error(finding))
        g_string_append(report, "\nWhat goes wrong changes with the contents of the heap, and a run may show "
                                "nothing. That points to a memory error: run the command under Valgrind, or "
                                "with an LLVM built with assertions or AddressSanitizer.\n");
}

static void append_sentence(GString *report, const char *opening, const char *text)
{
    if (!text)
        return;
    g_string_append(report, opening);
    append_prose(report, text);
    g_string_append(report, ".\n");
}

static void append_assessment(GString *report, const struct finding *finding)
{
    g_autofree char *versions = finding_versions(finding), *known = finding_known_as(finding);
    append_sentence(report, "\n- Impact: ", impact_name(finding->impact));
    append_sentence(report, "- Affects: ", versions);
    append_sentence(report, "- Shows in: ", finding->conditions);
    append_sentence(report, "- Known: it has the cause of ", known);
    append_sentence(report, "- It resembles ", finding->resembles);
}

/* Up to the input. `action` introduces the shell commands that show the fault. */
static GString *start_report(const struct finding *finding, const char *action, const char *commands,
                             const char *input)
{
    GString *report = g_string_new("# ");
    g_autofree char *title = finding_title(finding);
    append_prose(report, title);
    append_assessment(g_string_append_c(report, '\n'), finding);
    g_string_append(report, "\nWith LLVM ");
    append_prose(report, finding->version);
    g_string_append_printf(report, ", %s\n", action);
    append_code(report, "sh", commands);
    g_string_append(report, "\non this `reduced.ll`:\n");
    append_code(report, "llvm", input);
    return report;
}

static char *bug_report(const struct finding *finding, const char *input, const char *output,
                        const char *other_output)
{
    g_autofree char *command = report_opt_command(finding);
    GString *report = start_report(finding, "run", command, input);
    append_evidence(report, finding, output);
    append_chance(report, finding, other_output);
    if (!g_str_equal(finding->pipeline, finding->original_pipeline)) {
        g_string_append(report, "\nThe fault was first seen under this pipeline:\n");
        append_code(report, "text", finding->original_pipeline);
    }
    g_string_append(report, "\nFound and reduced by passfuzz.\n");
    return g_string_free(report, false);
}

static char *codegen_bug_report(const struct finding *finding, const char *input, const char *script,
                                const char *assembly, const char *stubs, bool has_driver)
{
    GString *report = start_report(finding, "run `reproduce.sh`", script, input);
    if (assembly) {
        g_string_append(report, "\nOutput:\n");
        append_code(report, "asm", assembly);
    } else if (finding->verdict == VERDICT_MISCOMPILE) {
        g_string_append(report, "\nLLVM writes the object file, but fails to print it as assembly. Read it "
                                "with `llvm-objdump -dr reduced.o`.\n");
    }
    append_evidence(report, finding, NULL);
    if (finding->verdict == VERDICT_MISCOMPILE)
        g_string_append(report,
                        has_driver ? "\n`driver.c`, `stubs.ll` and `registers.S`, beside this file, make "
                                     "that call and check its outcome.\n"
                                   : "\nNo stand-alone driver can repeat this run. `passfuzz repro` does.\n");
    if (stubs) {
        g_string_append(report, "\nIf the output above is right, the fault is in the code for `stubs.ll`, "
                                "which makes the call and stands in for outside functions:\n");
        append_code(report, "asm", stubs);
    }
    if (finding->verdict == VERDICT_MISCOMPILE && architecture_of_module(input)->emulator)
        g_string_append(report, "\nAn emulator can be wrong too. Read the assembly, or run it on hardware, "
                                "before you file this.\n");
    append_chance(report, finding, NULL);
    g_string_append(report, "\nFound and reduced by passfuzz.\n");
    return g_string_free(report, false);
}

char *text_for_subject(const struct finding *finding, const char *text)
{
    return text ? text_for_version(text, major_version(finding)) : NULL;
}

/* As that subject's opt prints it, with the attributes of intrinsics. */
static char *text_as_printed(const struct finding *finding, const char *text)
{
    if (major_version(finding) < LLVM_VERSION_MAJOR)
        return text_for_subject(finding, text);
    g_auto(scoped_context) context = context_new();
    return module_to_text(module_from_text(context, text));
}

/* NULL for a broken invariant, which one run of opt does not show. */
static char *upstream_test(const struct finding *finding, const char *input, const char *correct_output,
                           bool is_repaired)
{
    if (finding->verdict == VERDICT_INVARIANT)
        return NULL;
    GString *test = g_string_new("; RUN: ");
    g_autofree char *command = opt_command(finding, "-"),
                    *title = g_strdelimit(finding_title(finding), "\r\n:", ' ');
    append_for_lit(test, command);
    g_string_append_printf(test, " < %%s | FileCheck %%s --match-full-lines\n; END.\n\n; %s.\n", title);
    g_autofree char *expected = text_as_printed(finding, correct_output), *body = NULL;
    if (finding->verdict == VERDICT_MISCOMPILE) {
        g_string_append_printf(
            test, "; The checks expect %s. If the fix gives other code, regenerate them.\n",
            is_repaired ? "the output without that mistake" : "the input to stay as it is");
        body = filecheck_expecting(input, expected);
    } else {
        body = filecheck_expecting_functions(input);
    }
    g_string_append_printf(test, "\n%s", body);
    return g_string_free(test, false);
}

/* `input` is the module as that version of llc reads it. */
static void write_codegen_files(struct finding *finding, struct subject_process *process,
                                const reproducer *reduced, const char *input, GArray *files)
{
    const struct stand_alone *test = &reduced->judgement.stand_alone;
    bool is_miscompile = finding->verdict == VERDICT_MISCOMPILE;
    g_free(finding->title);
    finding->title =
        is_miscompile ? codegen_miscompile_title(finding) : title_compose(finding, reduced->text, NULL, NULL);
    char *script = codegen_script(finding, reduced),
         *assembly = is_miscompile ? subject_process_assemble(
                                         process, &(struct experiment){reduced->text, .pipeline = NO_PASSES})
                                   : NULL,
         *stubs =
             test->stubs
                 ? subject_process_assemble(process, &(struct experiment){test->stubs, .pipeline = NO_PASSES})
                 : NULL;
    store_files_add(files, "report.md",
                    codegen_bug_report(finding, input, script, assembly, stubs, test->driver != NULL));
    store_files_add(files, "reduced.ll", g_strdup(input));
    store_files_add(files, "reduced.s", assembly);
    store_files_add(files, "stubs.s", stubs);
    store_files_add(files, "test.ll", lit_test(finding, process, reduced));
    store_files_add(files, "reproduce.sh", script);
    store_files_add(files, "driver.c", g_strdup(test->driver));
    store_files_add(files, "registers.S",
                    test->driver ? g_strdup(architecture_of_module(input)->enter_source) : NULL);
    store_files_add(files, "stubs.ll", test->stubs ? text_for_subject(finding, test->stubs) : NULL);
}

void write_report_files(struct finding *finding, struct subject_process *process, const reproducer *reduced,
                        GArray *files)
{
    g_autofree char *input = text_for_subject(finding, reduced->text);
    if (finding_is_of_code_generator(finding)) {
        write_codegen_files(finding, process, reduced, input, files);
        return;
    }
    g_autofree char *output = reproducer_output(process, reduced);
    g_autofree char *other_output = output && finding->verdict == VERDICT_INVARIANT
                                        ? output_on_other_heap(process, reduced, output)
                                        : NULL;
    g_auto(repair) repaired = repair_find(process, reduced);
    g_free(finding->title);
    finding->title = title_compose(finding, reduced->text, output, &repaired);
    store_files_add(files, "filecheck.ll",
                    upstream_test(finding, input, repaired.output ? repaired.output : reduced->text,
                                  repaired.output != NULL));
    store_files_add(files, "reduced.ll", g_strdup(input));
    char *shown_output = text_for_subject(finding, output);
    store_files_add(files, "reduced-after.ll", shown_output);
    store_files_add(files, "test.ll", lit_test(finding, process, reduced));
    store_files_add(files, "report.md", bug_report(finding, input, shown_output, other_output));
}
