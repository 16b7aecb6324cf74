/* `passfuzz reduce`: blame a pass and minimize one module, or minimize a finding further. */
#include "cli/interrupts.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/repro_input.h"
#include "crashes/dedup/signature.h"
#include "crashes/report/markdown.h"
#include "crashes/store/case_file.h"
#include "crashes/store/trust.h"
#include "crashes/triage/assess.h"
#include "crashes/triage/minimize.h"
#include "ir/module_text.h"
#include "ir/translate.h"
#include "oracles/judge/verdict_io.h"

/* Blame may be all that the user needs, and from here on there is a result to keep. */
static void show_blame(const reproducer *blamed)
{
    enum { SLOW_INSTRUCTIONS = 500 };
    interrupts_catch();
    if (blamed->judgement.instructions >= SLOW_INSTRUCTIONS)
        fprintf(stderr, "%s is at fault: %s\nReducing. Ctrl-C keeps the smallest module so far.\n",
                blamed->pass, blamed->judgement.reason);
}

static bool is_interrupted(void)
{
    return interruptions;
}

static void show_progress(unsigned instructions)
{
    if (progress_is_due())
        progress_show("%u instructions are left", instructions);
}

/* The finding keeps its id, which may be known elsewhere. */
static bool update_finding(repro_input *self, GError **error)
{
    struct finding *finding = self->finding;
    g_autoptr(GArray) files = store_files_new();
    g_free(finding->version);
    finding->version = g_strdup(subject_version(self->subject));
    g_free(finding->pass);
    finding->pass = g_strdup(self->reproducer.pass);
    finding->fixed = false;
    signature_renew(finding, self->process, &self->reproducer);
    g_autoptr(scoped_versions) versions = versions_new();
    finding_assess(finding, self->process, &self->reproducer, versions);
    write_report_files(finding, self->process, &self->reproducer, files);
    if (self->is_own)
        trust_add_module(finding->pipeline, self->reproducer.text);
    return store_rewrite(finding, (struct store_file *)files->data, error);
}

static char *case_file(const repro_input *self)
{
    const struct judgement *fault = &self->reproducer.judgement;
    g_autofree char *pipeline = subject_process_nest(self->process, self->reproducer.pipeline);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    options_spell_faults(builder);
    g_auto(GStrv) faults = g_strv_builder_end(builder);
    g_auto(repro_config) config =
        repro_config_new(subject_spec(self->subject), subject_process_options(self->process),
                         options_program(), (const char *const *)faults);
    repro_config_note_limits(&config, subject_process_limits(self->process), fault->verdict);
    spec_narrow_target(&config.subject, self->reproducer.text);
    g_autofree char *module = text_for_version(self->reproducer.text, subject_major_version(self->subject));
    return case_file_text(module, pipeline ? pipeline : self->reproducer.pipeline, fault, &config);
}

static void print_result(const repro_input *self, unsigned instructions_before, const char *module,
                         bool as_json)
{
    unsigned instructions = text_instruction_count(self->reproducer.text);
    if (as_json) {
        json_t *json = judgement_to_json(&self->reproducer.judgement);
        json_object_update_new(json, json_pack("{s:s, s:s, s:i, s:s}", "pass", self->reproducer.pass,
                                               "pipeline", self->reproducer.pipeline, "original_instructions",
                                               instructions_before, "module", self->reproducer.text));
        print_json_line(json);
        return;
    }
    g_autofree char *description = repro_input_describe(self);
    fprintf(module ? stderr : stdout, "%s\n  size    %u of %u instructions are left\n", description,
            instructions, instructions_before);
    if (module)
        fputs(module, stdout);
}

static int reduce(repro_input *self, const char *output, const struct options *options, GError **error)
{
    unsigned instructions = text_instruction_count(self->reproducer.text);
    blame_and_minimize(self->process, &self->reproducer,
                       &(struct minimize_observer){show_blame, show_progress, is_interrupted});
    progress_hide();
    if (interruptions)
        fputs("Interrupted, so the module may not be the smallest.\n", stderr);
    g_autofree char *text = case_file(self);
    /* --trust is for one run, so what comes of someone else's file needs it again. */
    g_autofree char *pipeline = case_field(text, "pipeline");
    if (self->is_own) {
        trust_add_subject(subject_spec(self->subject));
        trust_add_module(pipeline, text);
    }
    bool to_file = output && !g_str_equal(output, "-");
    const struct subject_spec *given = &options->subject;
    /* A finding is only rewritten in place when it was reduced with the subject that it names. */
    bool in_place = self->finding && !output && !given->passes && !spec_has_any(given);
    bool saved =
        in_place ? update_finding(self, error) : !to_file || print_to_file(output, text, strlen(text), error);
    print_result(self, instructions, saved && (in_place || to_file) ? NULL : text, options->json);
    return STATUS_FAULT;
}

static int run_reduce(const struct command *command, int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the reduced module here", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(scoped_options) options = {0};
    if (!options_parse(&options, command,
                       OPTIONS_SUBJECT | OPTIONS_JUDGE | OPTIONS_SEED | OPTIONS_JSON | OPTIONS_TRUST |
                           OPTIONS_EXPORT_ALL | OPTIONS_TRY,
                       entries, argc, argv, error))
        return STATUS_USAGE;
    g_autoptr(GArray) inputs = repro_input_list(options.files);
    if (inputs->len != 1)
        return usage_error(command, error, "name one finding or module, not %u", inputs->len);
    g_auto(repro_input) self = {0};
    if (!repro_input_open(&self, &g_array_index(inputs, struct input_file, 0), &options, error))
        return STATUS_USAGE;
    const struct judgement *judgement = &self.reproducer.judgement;
    if (verdict_is_fault(judgement->verdict))
        return reduce(&self, output, &options, error);
    if (options.json)
        print_json_line(judgement_to_json(judgement));
    else
        fprintf(stderr, "nothing to reduce: %s: %s\n", verdict_name(judgement->verdict), judgement->reason);
    return judgement_shows_nothing(judgement) ? STATUS_NOTHING : STATUS_CLEAN;
}

const struct command command_reduce = {
    .name = "reduce",
    .arguments = "FINDING_OR_FILE [-- LLVM_OPTION...]",
    .summary = "Find the guilty pass, and shrink a module while it shows the same fault",
    .details =
        "  passfuzz reduce -passes='default<O2>' big.ll -o small.ll\n"
        "  passfuzz reduce out/findings/ID           rewrites the finding, unless -o or a subject is "
        "given\n\n"
        "The result begins with comments that name the subject, so 'passfuzz repro small.ll' replays it.\n\n"
        "Exit status: 1 a fault was reduced, 0 there is none, 2 unreadable input, 3 inconclusive.\n",
    .run = run_reduce,
};
