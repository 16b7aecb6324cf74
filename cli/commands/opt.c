/* `passfuzz opt`: transform a module and write it out. The pipeline runs in a child, so that a pass that dies
 * gets a message that names it. */
#include "base/crash_context.h"
#include "cli/options.h"
#include "cli/print.h"
#include "ir/export_all.h"
#include "ir/module.h"
#include "ir/pass.h"
#include "passes/support/stats.h"

#include <unistd.h>

struct transformation {
    struct subject *subject;
    LLVMModuleRef module;
    gboolean as_text, stats, discard;
};

static bool note_pass(void *context G_GNUC_UNUSED, const char *pass, LLVMValueRef function G_GNUC_UNUSED)
{
    crash_context_set_pass(pass);
    return true;
}

/* An exit status, and then the module or, unless the status is 0, a message. */
static GBytes *reply_with(char status, const void *data, size_t size_bytes)
{
    GString *reply = g_string_new_len(&status, 1);
    return g_string_free_to_bytes(g_string_append_len(reply, data, (gssize)size_bytes));
}

static GBytes *transform(void *context, GBytes *request G_GNUC_UNUSED)
{
    struct transformation *job = context;
    g_autofree char *message = NULL;
    crash_context_enter_subject();
    enum subject_status status =
        subject_run(job->subject, &job->module, &(struct pass_observer){.before = note_pass}, &message);
    if (status != SUBJECT_DONE)
        return reply_with(status == SUBJECT_UNUSABLE ? STATUS_USAGE : STATUS_FAULT, message, strlen(message));
    crash_context_set_pass("verify");
    g_autofree char *complaint = module_verify(job->module);
    crash_context_leave_subject();
    if (complaint) {
        message = g_strconcat("the verifier rejects the pipeline's output: ", complaint, NULL);
        return reply_with(STATUS_FAULT, message, strlen(message));
    }
    if (job->stats)
        stats_print(stderr);
    if (job->as_text) {
        g_autofree char *text = module_to_text(job->module);
        return reply_with(STATUS_CLEAN, text, strlen(text));
    }
    g_autoptr(GBytes) bitcode = module_to_bitcode(job->module);
    return reply_with(STATUS_CLEAN, g_bytes_get_data(bitcode, NULL), g_bytes_get_size(bitcode));
}

static int report_death(const struct death *death, GError **error)
{
    g_autoptr(GString) stack = g_string_new(NULL);
    for (unsigned i = 0; i < 8 && death->frames[i]; i++)
        g_string_append_printf(stack, "\n  #%u %s", i, death->frames[i]);
    if (!death->in_subject || death->cause == DEATH_KILLED) {
        fail(error, "the process that runs the pipeline: %s%s", death->description, stack->str);
        return STATUS_USAGE;
    }
    fail(error, "crash in %s: %s%s", *death->pass ? death->pass : "the pipeline", death->description,
         stack->str);
    return STATUS_FAULT;
}

static int transform_and_write(struct transformation *job, const char *output, GError **error)
{
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply =
        worker_run_once(transform, job, &(struct worker_limits){.share_output = true}, &death);
    if (!reply)
        return report_death(&death, error);
    size_t size_bytes;
    const char *data = g_bytes_get_data(reply, &size_bytes);
    if (data[0] != STATUS_CLEAN) {
        fail(error, "%.*s", (int)size_bytes - 1, data + 1);
        return data[0];
    }
    return job->discard || print_to_file(output, data + 1, size_bytes - 1, error) ? STATUS_CLEAN
                                                                                  : STATUS_USAGE;
}

static void print_passes(struct subject *subject)
{
    g_autofree char *names = subject_pass_names(subject);
    puts("passfuzz's own passes:");
    for (const struct pass *const *pass = pass_list(); *pass; pass++) {
        printf("  %-22s %s", (*pass)->name, (*pass)->summary);
        if ((*pass)->upstream)
            printf(" [upstream: %s]", (*pass)->upstream);
        putchar('\n');
    }
    fputs(names, stdout);
}

static int run_opt(const struct command *command, int argc, char **argv, GError **error)
{
    struct transformation job = {0};
    g_autofree char *output = NULL;
    gboolean list_passes = false;
    const GOptionEntry entries[] = {
        {"text", 'S', 0, G_OPTION_ARG_NONE, &job.as_text, "Write text, not bitcode", NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to FILE, not to standard output", "FILE"},
        {"disable-output", 0, 0, G_OPTION_ARG_NONE, &job.discard, "Write no module", NULL},
        {"stats", 0, 0, G_OPTION_ARG_NONE, &job.stats, "Print the counters of the pf- passes", NULL},
        {"print-passes", 0, 0, G_OPTION_ARG_NONE, &list_passes, "List all passes", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(scoped_options) options = {0};
    if (!options_parse(&options, command, OPTIONS_SUBJECT | OPTIONS_REPORTS | OPTIONS_EXPORT_ALL, entries,
                       argc, argv, error))
        return STATUS_USAGE;
    if (options.file_count > 1)
        return usage_error(command, error, "opt takes one file, not %u", options.file_count);
    if (options.subject.target.is_compiled)
        return usage_error(command, error, "opt writes IR; to see the machine code, run llc itself");
    if (!options.subject.passes)
        options.subject.passes = g_strdup("verify");
    g_autoptr(scoped_subject) subject = job.subject = options_open_subject(&options, error);
    if (!subject)
        return STATUS_USAGE;
    if (list_passes) {
        print_passes(subject);
        return STATUS_CLEAN;
    }
    g_auto(scoped_context) context = context_new();
    job.module =
        target_load(&options.subject.target, context, options.file_count ? options.files[0] : "-", error);
    if (!job.module)
        return STATUS_USAGE;
    if (options.export_all)
        g_strfreev(module_export_all(job.module));
    job.as_text |= (!output || g_str_equal(output, "-")) && isatty(STDOUT_FILENO);
    return transform_and_write(&job, output, error);
}

const struct command command_opt = {
    .name = "opt",
    .arguments = "-passes=PIPELINE [FILE] [-- LLVM_OPTION...]",
    .summary = "Transform a module, without judging the result",
    .details = "Reads standard input without FILE. Writes bitcode, or text with -S or to a terminal.\n",
    .run = run_opt,
};
