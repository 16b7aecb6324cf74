#include "cli/fuzz_output.h"

#include "cli/hardly_tested.h"
#include "cli/interrupts.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/reach_output.h"
#include "cli/summary.h"

#include <inttypes.h>
#include <sys/resource.h>

static void print_note(void *context G_GNUC_UNUSED, const char *sentence)
{
    progress_hide();
    fprintf(stderr, "%s\n", sentence);
}

static void print_finding(void *context, const struct finding *finding)
{
    const struct fuzz_output *output = context;
    g_autofree char *folder = g_utf8_make_valid(finding->folder, -1);
    progress_hide();
    if (output->json) {
        print_json_line(json_pack("{s:o, s:s}", "finding", finding_to_json(finding), "folder", folder));
        return;
    }
    g_autofree char *description = finding_describe(finding);
    printf("\n%s\n  saved   %s\n", g_strchomp(description), folder);
    fflush(stdout);
}

static void show_status(void *context, const struct campaign_status *status)
{
    struct fuzz_output *output = context;
    if (interruptions && status->triaging && !output->explained_wait) {
        output->explained_wait = true;
        print_note(output, "Finishing the failure in hand; interrupt again to leave it for the next run.");
    }
    if (status->triaging && !output->explained_wait && deadline_has_passed(output->options->deadline)) {
        output->explained_wait = true;
        print_note(output, "The time is up. Finishing the failure in hand, so that it is not lost.");
    }
    if (!progress_is_due())
        return;
    if (status->replaying) {
        progress_show("replaying the stored findings");
        return;
    }
    const uint64_t *counts = status->this_run.counts;
    uint64_t seconds = counts[TOTAL_MILLISECONDS] / 1000;
    g_autofree char *blocks = status->guided ? g_strdup_printf(", %u blocks", status->blocks) : NULL;
    progress_show("%" PRIu64 ":%02" PRIu64 "  %" PRIu64 " cases (%" PRIu64
                  "/s), %.0f%% checked%s, %u finding%s%s",
                  seconds / 60, seconds % 60, counts[TOTAL_CASES],
                  counts[TOTAL_CASES] * 1000 / MAX(counts[TOTAL_MILLISECONDS], 1),
                  summary_percent(&status->this_run, TOTAL_CHECKED), blocks ? blocks : "", status->findings,
                  status->findings == 1 ? "" : "s", status->triaging ? ", triaging" : "");
}

struct campaign_listener fuzz_output_listener(struct fuzz_output *output)
{
    interrupts_catch();
    /* A file that outgrows `ulimit -f` is then an error like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    return (struct campaign_listener){output, print_note, print_finding, show_status, &interruptions};
}

void fuzz_output_start(const struct fuzz_output *output, const struct campaign_status *status)
{
    const struct campaign_options *options = output->options;
    bool ends = options->deadline.monotonic_seconds > 0 || options->schedule.case_limit != UINT64_MAX;
    g_autofree char *name = spec_name(subject_spec(options->subject));
    fprintf(stderr, "Fuzzing %s of LLVM %s into %s: seed %" PRIu64 ", %u worker%s, %s.%s\n", name,
            subject_version(options->subject), options->dir, status->seed, options->jobs,
            options->jobs == 1 ? "" : "s", status->guided ? "guided by coverage" : "blind",
            ends ? "" : " Ctrl-C stops it.");
    g_autofree char *caveat = version_caveat(options->subject);
    if (caveat)
        fprintf(stderr, "%s\n", caveat);
}

static double cpu_seconds(void)
{
    double seconds = 0;
    for (int who = RUSAGE_CHILDREN; who <= RUSAGE_SELF; who++) {
        struct rusage usage;
        getrusage(who, &usage);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
    }
    return seconds;
}

static void print_summary_json(const struct campaign_status *status, const struct totals *total,
                               json_t *hardly_tested)
{
    json_t *json = summary_to_json(total), *this_run = summary_to_json(&status->this_run);
    json_object_del(this_run, "reasons");
    json_object_del(this_run, "repeated_cases");
    json_object_update_new(
        this_run, json_pack("{s:i, s:f}", "findings", status->new_findings, "cpu_seconds", cpu_seconds()));
    json_object_set_new(this_run, "triage_seconds", json_real(status->triage_seconds));
    json_object_set_new(this_run, "cut_off_seconds", json_real(status->cut_off_seconds));
    bool faulted = status->first_fault_seconds >= 0;
    json_object_update_new(
        json,
        json_pack("{s:i, s:i, s:s, s:i, s:i, s:o?, s:o?, s:o}", "findings", status->findings, "fixed",
                  status->fixed, "guide", status->guided ? "coverage" : "blind", "corpus", status->corpus,
                  "blocks", status->blocks, "first_fault_seconds",
                  faulted ? json_real(status->first_fault_seconds) : NULL, "first_fault_case",
                  faulted ? json_integer((json_int_t)status->first_fault_case) : NULL, "this_run", this_run));
    json_object_set(json, "reach", status->reach ? status->reach : json_null());
    json_object_set(json, "hardly_tested", hardly_tested ? hardly_tested : json_null());
    print_json_line(json);
}

void fuzz_output_summary(const struct fuzz_output *output, const struct campaign_status *status)
{
    g_auto(scoped_totals) total = {0};
    totals_add(&total, &status->earlier);
    totals_add(&total, &status->this_run);
    const struct seed_pool *seeds = output->options->schedule.seeds;
    g_autofree char *optnone_warning = seeds ? seed_pool_optnone_warning(seeds) : NULL;
    const struct hardly_tested_hints hints = {seeds != NULL,
                                              optnone_warning,
                                              status->out_of_time,
                                              status->cut_off_seconds,
                                              (double)status->this_run.counts[TOTAL_MILLISECONDS] / 1000,
                                              output->options->limits.cpu_seconds};
    json_auto_t *hardly_tested =
        status->findings && !status->out_of_time ? NULL : hardly_tested_find(&status->round, &hints);
    progress_hide();
    if (output->json) {
        print_summary_json(status, &total, hardly_tested);
        return;
    }
    putchar('\n');
    summary_print_counts(&total);
    if (status->this_run.counts[TOTAL_CHECKED])
        printf("This run checked %.0f cases per CPU-second.\n",
               (double)status->this_run.counts[TOTAL_CHECKED] / cpu_seconds());
    if (status->this_run.counts[TOTAL_FAULTS] + status->this_run.counts[TOTAL_SILENCED])
        printf("Triage took %.0f%% of its time.\n",
               1e5 * status->triage_seconds / (double)MAX(status->this_run.counts[TOTAL_MILLISECONDS], 1));
    if (status->guided)
        printf("The corpus has %u modules, which reach %u blocks of the passes.\n", status->corpus,
               status->blocks);
    reach_print(status->reach);
    summary_print_findings(output->options->dir);
    hardly_tested_print(hardly_tested);
    json_auto_t *cut_off = hardly_tested_cut_off(&hints);
    if (cut_off && !json_equal(cut_off, hardly_tested))
        printf("%s\n  try     %s\n", json_string_value(json_object_get(cut_off, "why")),
               json_string_value(json_object_get(cut_off, "advice")));
}
