#include "fuzzers/campaign/campaign.h"

#include "crashes/store/store.h"
#include "fuzzers/campaign/digest.h"
#include "fuzzers/campaign/dispatch.h"
#include "fuzzers/coverage/corpus_files.h"
#include "fuzzers/coverage/reach.h"
#include "generators/tuner.h"

#include <inttypes.h>

enum {
    TICK_MS = 50,
    /* The gap between checkpoints doubles from the first to the last. */
    FIRST_CHECKPOINT_US = 50 * 1000,
    LAST_CHECKPOINT_US = 5 * G_USEC_PER_SEC,
};

struct campaign {
    const struct campaign_options *options;
    const struct campaign_listener *listener;
    struct campaign_status status;
    struct state_file *state_file;
    struct resume_point resume_point;
    struct coverage *coverage;
    struct pass_counts *pass_counts;
    struct corpus *corpus;
    struct schedule *schedule;
    struct triager *triager; /* for the triage workers */
    struct job **jobs;
    struct worker **workers;
    int64_t checkpoint_us, checkpoint_gap_us;
    GHashTable *internal_errors; /* the internal errors that were reported */
    GError *error;
};

G_GNUC_PRINTF(2, 3) static void note(const struct campaign *campaign, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    campaign->listener->note(campaign->listener->context, sentence);
}

/* Where to put an error: only the first is kept. */
static GError **first_error(struct campaign *campaign)
{
    return campaign->error ? NULL : &campaign->error;
}

static bool count_findings(struct campaign *campaign, GError **error)
{
    g_autoptr(GPtrArray) findings = store_list(campaign->options->dir, error);
    if (!findings)
        return false;
    campaign->status.fixed = 0;
    for (unsigned i = 0; i < findings->len; i++)
        campaign->status.fixed += ((const struct finding *)findings->pdata[i])->fixed;
    campaign->status.findings = findings->len - campaign->status.fixed;
    return true;
}

static void on_case_ended(void *context, struct case_id id, const struct outcome *outcome, enum case_end end,
                          double cpu_seconds)
{
    struct campaign *campaign = context;
    struct campaign_status *status = &campaign->status;
    if (id.is_replay)
        return;
    if (schedule_is_calibration(campaign->schedule, id.number))
        schedule_learn(campaign->schedule, id.number,
                       (struct tuner_sample){campaign->options->triage.judge.no_semantics ? outcome->changed
                                                                                          : outcome->checked,
                                             outcome->is_preparatory, outcome->instructions, outcome->steps},
                       outcome->is_fault);
    if (!schedule_owns(campaign->schedule, id.number))
        return;
    uint64_t *counts = status->this_run.counts;
    counts[TOTAL_CASES]++;
    counts[TOTAL_CHANGED] += outcome->changed;
    counts[TOTAL_CHECKED] += outcome->checked;
    counts[TOTAL_INCONCLUSIVE] += *outcome->reason != '\0';
    counts[TOTAL_FAULTS] += end == CASE_FAULT || end == CASE_UNEXAMINED_FAULT;
    counts[TOTAL_UNEXAMINED] += end == CASE_UNEXAMINED_FAULT;
    counts[TOTAL_SILENCED] += end == CASE_SILENCED;
    counts[TOTAL_INSTRUCTIONS] += outcome->instructions;
    if (*outcome->reason)
        totals_add_reason(&status->this_run, outcome->reason, 1);
    if (end == CASE_FAULT && status->first_fault_seconds < 0) {
        status->first_fault_seconds = cpu_seconds;
        status->first_fault_case = id.number;
    }
}

static void on_discovered(void *context, const char *corpus_text)
{
    struct campaign *campaign = context;
    corpus_add(campaign->corpus, corpus_text, first_error(campaign));
}

static void on_published(void *context, const char *folder)
{
    struct campaign *campaign = context;
    g_autoptr(scoped_finding) finding = finding_load(folder, first_error(campaign));
    if (!finding || !count_findings(campaign, first_error(campaign)))
        return;
    campaign->status.new_findings++;
    campaign->checkpoint_us = 0; /* so that the history has the moment */
    campaign->listener->finding(campaign->listener->context, finding);
}

static void on_internal_error(void *context, const struct judgement *death, const char *path)
{
    enum { MAX_SHOWN = 10 };
    struct campaign *campaign = context;
    const char *detail = death->detail ? death->detail : "";
    if (g_hash_table_size(campaign->internal_errors) < MAX_SHOWN &&
        g_hash_table_add(campaign->internal_errors, g_strdup(detail)))
        note(campaign, "%s%s%s%s%s", death->reason, *path ? ", on " : "", path, *detail ? "\n" : "", detail);
}

static void on_failed(void *context, const char *message)
{
    fail(first_error(context), "%s", message);
}

/* Call it at the end of each phase: the first that ends after the deadline has used up the time. */
static void end_phase(struct campaign *campaign, enum startup_phase phase)
{
    if (!campaign->status.out_of_time && deadline_has_passed(campaign->options->deadline))
        campaign->status.out_of_time = phase;
}

static bool open_guidance(struct campaign *campaign, GError **error)
{
    const struct campaign_options *options = campaign->options;
    if (options->guide == GUIDE_BLIND)
        return true;
    bool has_corpus = corpus_files_exist(options->dir);
    bool guides = options->guide == GUIDE_COVERAGE || has_corpus ||
                  guidance_is_default(options->subject, &options->schedule);
    g_autoptr(GError) problem = NULL;
    campaign->coverage = guidance_open_coverage(options->subject, options->guide, guides, &problem);
    if (problem && options->guide == GUIDE_COVERAGE)
        return fail(error, "--guide coverage: %s", problem->message);
    if (problem && has_corpus)
        note(campaign, "The campaign is blind: %s.", problem->message);
    if (problem || !guides)
        return true;
    end_phase(campaign, STARTUP_BLOCKS);
    bool is_required = options->guide == GUIDE_COVERAGE || has_corpus;
    campaign->corpus = corpus_open(options->dir, campaign->resume_point.subject_digest, campaign->coverage,
                                   is_required ? error : NULL);
    end_phase(campaign, STARTUP_CORPUS);
    campaign->status.guided = campaign->corpus != NULL;
    return campaign->status.guided || !is_required;
}

static void open_jobs(struct campaign *campaign)
{
    const struct campaign_options *options = campaign->options;
    const struct case_worker case_worker = {.subject = options->subject,
                                            .schedule = campaign->schedule,
                                            .corpus = campaign->corpus,
                                            .coverage = campaign->coverage,
                                            .pass_counts = campaign->pass_counts,
                                            .options = options->triage.judge};
    struct triage_worker triage_worker = {.dir = options->dir,
                                          .subject = options->subject,
                                          .schedule = campaign->schedule,
                                          .options = options->triage,
                                          .memory = campaign->resume_point.triage,
                                          .triager = campaign->triager,
                                          .job_count =
                                              (uint64_t)options->jobs * options->schedule.shard_count};
    const struct job_events events = {campaign,     on_case_ended,     on_discovered,
                                      on_published, on_internal_error, on_failed};
    campaign->jobs = g_new(struct job *, options->jobs);
    campaign->workers = g_new(struct worker *, JOB_WORKERS * options->jobs);
    for (unsigned i = 0; i < options->jobs; i++)
        campaign->jobs[i] = job_new(&case_worker, &triage_worker, &options->limits, &events,
                                    &campaign->workers[JOB_WORKERS * i]);
}

static json_t *first_triage_memory(const struct campaign_options *options, GError **error)
{
    g_autoptr(scoped_triager) triager =
        triager_open(options->dir, options->subject, &(struct triage_options){0}, error);
    return triager && triager_read_store(triager, error) ? triager_memory(triager) : NULL;
}

/* Here and not in each triage worker, so that --known is read once, and a bad one is an error now. */
static bool open_triager(struct campaign *campaign, GError **error)
{
    struct triage_options options = campaign->options->triage;
    options.campaign = campaign->resume_point.part;
    options.deadline = campaign->options->deadline;
    campaign->triager = triager_open(campaign->options->dir, campaign->options->subject, &options, error);
    if (!campaign->triager)
        return false;
    store_check_modules(campaign->options->dir);
    if (options.known)
        end_phase(campaign, STARTUP_KNOWN);
    /* Failures arrive in a fixed order only in a blind campaign with one job. */
    if (campaign->status.guided || campaign->options->jobs > 1) {
        g_clear_pointer(&campaign->resume_point.triage, json_decref);
        return true;
    }
    if (!campaign->resume_point.triage)
        campaign->resume_point.triage = first_triage_memory(campaign->options, error);
    return campaign->resume_point.triage != NULL;
}

struct campaign *campaign_open(const struct campaign_options *options,
                               const struct campaign_listener *listener, GError **error)
{
    g_autoptr(scoped_campaign) campaign = g_new(struct campaign, 1);
    *campaign =
        (struct campaign){.options = options,
                          .listener = listener,
                          .status.first_fault_seconds = -1,
                          .pass_counts = pass_counts_new(),
                          .checkpoint_gap_us = FIRST_CHECKPOINT_US,
                          .internal_errors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .state_file = state_file_open(options->dir, error)};
    if (!campaign->state_file)
        return NULL;
    struct schedule_options schedule = options->schedule;
    campaign->status.seed = schedule.seed =
        options->has_seed ? schedule.seed : resume_point_stored_seed(campaign->state_file);
    if (schedule.seeds && seed_pool_unread_files(schedule.seeds))
        campaign->status.out_of_time = STARTUP_SEEDS;
    struct resume_point *resume_point = &campaign->resume_point;
    g_autofree char *title = spec_title(subject_spec(options->subject));
    if (!resume_point_load(resume_point, campaign->state_file, title, &schedule,
                           digest_of_subject(options->subject, &options->triage),
                           digest_of_generator(&schedule), error) ||
        !open_guidance(campaign, error) || !open_triager(campaign, error) || !count_findings(campaign, error))
        return NULL;
    state_file_sum(campaign->state_file, &campaign->status.earlier);
    schedule.round = resume_point->round;
    campaign->schedule = schedule_new(&schedule, campaign->corpus);
    tuner_read(schedule_tuner(campaign->schedule), resume_point->tuner);
    steering_read(schedule_steering(campaign->schedule), resume_point->steering);
    open_jobs(campaign);
    return g_steal_pointer(&campaign);
}

static void close_jobs(struct campaign *campaign)
{
    for (unsigned i = 0; campaign->jobs && i < campaign->options->jobs; i++)
        job_free(campaign->jobs[i]);
    g_clear_pointer(&campaign->jobs, g_free);
    g_clear_pointer(&campaign->workers, g_free);
}

void campaign_close(struct campaign *campaign)
{
    close_jobs(campaign);
    g_clear_pointer(&campaign->triager, triager_close);
    g_clear_pointer(&campaign->schedule, schedule_free);
    g_clear_pointer(&campaign->corpus, corpus_close);
    g_clear_pointer(&campaign->coverage, coverage_free);
    pass_counts_free(campaign->pass_counts);
    json_decref(campaign->status.reach);
    g_clear_pointer(&campaign->state_file, state_file_close);
    resume_point_clear(&campaign->resume_point);
    totals_clear(&campaign->status.earlier);
    totals_clear(&campaign->status.this_run);
    totals_clear(&campaign->status.round);
    g_hash_table_unref(campaign->internal_errors);
    g_free(campaign);
}

const struct campaign_status *campaign_status(const struct campaign *campaign)
{
    return &campaign->status;
}

static bool any_job(const struct campaign *campaign, bool (*test)(const struct job *))
{
    for (unsigned i = 0; i < campaign->options->jobs; i++)
        if (test(campaign->jobs[i]))
            return true;
    return false;
}

static void update_status(struct campaign *campaign)
{
    struct campaign_status *status = &campaign->status;
    status->triaging = 0;
    status->triage_seconds = 0;
    for (unsigned i = 0; i < campaign->options->jobs; i++) {
        job_collect_results(campaign->jobs[i]);
        status->triage_seconds += job_triage_seconds(campaign->jobs[i]) / campaign->options->jobs;
        status->triaging += job_is_triaging(campaign->jobs[i]);
    }
    status->this_run.counts[TOTAL_MILLISECONDS] =
        (uint64_t)(g_get_monotonic_time() - campaign->options->began_us) / 1000;
    if (campaign->corpus) {
        status->corpus = corpus_count(campaign->corpus) - corpus_stale_count(campaign->corpus);
        status->blocks = coverage_total(campaign->coverage);
    }
}

static void checkpoint(struct campaign *campaign)
{
    const struct campaign_status *status = &campaign->status;
    update_status(campaign);
    count_findings(campaign, first_error(campaign)); /* a triage worker may have published one and died */
    g_autoptr(GArray) in_hand = g_array_new(false, false, sizeof(struct case_range));
    for (unsigned i = 0; i < campaign->options->jobs; i++) {
        struct case_range range = job_range(campaign->jobs[i]);
        if (range.next < range.end && !range.is_replay)
            g_array_append_val(in_hand, range);
    }
    json_t *part = resume_point_store(&campaign->resume_point, campaign->state_file, in_hand,
                                      campaign->schedule, &status->this_run);
    g_autofree char *name = spec_name(subject_spec(campaign->options->subject)),
                    *pipeline = g_utf8_make_valid(name, -1);
    json_object_set_new(part, "pipeline", json_string(pipeline));
    g_auto(scoped_totals) sum = {0};
    totals_add_json(&sum, part);
    state_file_record_history(part, json_pack("{s:f, s:I, s:I, s:I, s:i, s:i}", "seconds",
                                              (double)sum.counts[TOTAL_MILLISECONDS] / 1000, "cases",
                                              (json_int_t)sum.counts[TOTAL_CASES], "changed",
                                              (json_int_t)sum.counts[TOTAL_CHANGED], "checked",
                                              (json_int_t)sum.counts[TOTAL_CHECKED], "findings",
                                              status->findings, "blocks", status->blocks));
    state_file_save(campaign->state_file, first_error(campaign));
    campaign->checkpoint_us = g_get_monotonic_time() + campaign->checkpoint_gap_us;
    campaign->checkpoint_gap_us = MIN(2 * campaign->checkpoint_gap_us, LAST_CHECKPOINT_US);
}

static void attend(struct campaign *campaign)
{
    g_autoptr(GBytes) reply = NULL;
    g_auto(scoped_death) death = {0};
    int which =
        workers_wait(campaign->workers, JOB_WORKERS * campaign->options->jobs, TICK_MS, &reply, &death);
    if (which >= 0)
        job_handle(campaign->jobs[which / JOB_WORKERS], reply, &death);
    update_status(campaign);
    campaign->listener->tick(campaign->listener->context, &campaign->status);
}

static void replay_findings(struct campaign *campaign)
{
    struct campaign_status *status = &campaign->status;
    unsigned stored = status->findings + status->fixed;
    if (!stored)
        return;
    status->replaying = true;
    job_replay_findings(campaign->jobs[0]);
    while (job_is_busy(campaign->jobs[0]) && !*campaign->listener->interruptions &&
           !deadline_has_passed(campaign->options->deadline))
        attend(campaign);
    status->replaying = false;
    if (job_is_busy(campaign->jobs[0]) && !*campaign->listener->interruptions)
        status->out_of_time = STARTUP_FINDINGS;
    if (!job_is_busy(campaign->jobs[0]) && !campaign->error && count_findings(campaign, &campaign->error))
        note(campaign, "Replayed %u stored finding%s: %u still there, %u fixed.", stored,
             stored == 1 ? "" : "s", status->findings, status->fixed);
}

static bool should_stop(const struct campaign *campaign)
{
    const struct campaign_options *options = campaign->options;
    const struct campaign_status *status = &campaign->status;
    return campaign->error || *campaign->listener->interruptions || deadline_has_passed(options->deadline) ||
           (options->max_findings && status->findings >= options->max_findings);
}

static void announce_resumption(const struct campaign *campaign)
{
    uint64_t cases = campaign->status.earlier.counts[TOTAL_CASES];
    if (campaign->state_file->resume_point || cases)
        note(campaign, "Resuming after %" PRIu64 " cases.", cases);
    if (campaign->resume_point.change)
        note(campaign, "The %s has changed, so a new round of cases begins.", campaign->resume_point.change);
}

static void run_cases(struct campaign *campaign)
{
    struct dispatcher dispatcher = {.options = &campaign->options->schedule,
                                    .schedule = campaign->schedule,
                                    .resume_point = &campaign->resume_point,
                                    .corpus = campaign->corpus,
                                    .jobs = campaign->jobs,
                                    .job_count = campaign->options->jobs};
    checkpoint(campaign);
    for (bool first = true; !should_stop(campaign); first = false) {
        dispatch_cases(&dispatcher);
        if (!any_job(campaign, job_is_busy)) {
            if (first && campaign->resume_point.next)
                note(campaign, "All the cases have run; give a larger --cases for more.");
            return;
        }
        attend(campaign);
        if (g_get_monotonic_time() >= campaign->checkpoint_us)
            checkpoint(campaign);
    }
}

bool campaign_run(struct campaign *campaign, GError **error)
{
    /* With only some of the seeds it would begin a new round, so the folder's record stays as it is. */
    if (campaign->status.out_of_time) {
        update_status(campaign);
        return true;
    }
    announce_resumption(campaign);
    replay_findings(campaign);
    bool abandons_replay = job_is_busy(campaign->jobs[0]);
    run_cases(campaign);
    for (unsigned i = 0; i < campaign->options->jobs; i++) {
        double seconds = job_stalled_seconds(campaign->jobs[i]);
        campaign->status.cut_off_seconds = MAX(campaign->status.cut_off_seconds, seconds);
        job_wind_down(campaign->jobs[i]);
    }
    if (any_job(campaign, job_is_triaging))
        checkpoint(campaign); /* we may be killed before triage ends */
    while (any_job(campaign, job_is_busy) && !abandons_replay && *campaign->listener->interruptions < 2)
        attend(campaign);
    checkpoint(campaign);
    close_jobs(campaign);
    campaign->status.reach = reach_to_json(campaign->pass_counts, campaign->coverage);
    totals_add(&campaign->status.round, &campaign->resume_point.round_totals);
    totals_add(&campaign->status.round, &campaign->status.this_run);
    if (!campaign->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&campaign->error));
    return false;
}
