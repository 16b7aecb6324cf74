/*
 * A campaign: numbered cases, handed out in ranges to jobs (see job.h), with a checkpoint every few seconds.
 * The parent runs no pass and builds no module, so nothing that a case does can end it.
 */
#pragma once

#include "base/worker.h"
#include "crashes/triage/triage.h"
#include "fuzzers/campaign/guidance.h"
#include "fuzzers/campaign/schedule.h"
#include "fuzzers/campaign/totals.h"

#include <signal.h>

struct campaign_options {
    const char *dir;
    struct subject *subject;
    struct schedule_options schedule; /* the campaign sets `round` */
    bool has_seed;                    /* otherwise it is the folder's, or 0 */
    struct triage_options triage;     /* the campaign sets `campaign` and `deadline` */
    struct worker_limits limits;
    enum guidance guide;
    unsigned jobs;
    int64_t began_us; /* on the monotonic clock: when this run began, before it read anything */
    struct deadline deadline;
    unsigned max_findings; /* 0 for no limit */
};

/* What a run does before its first case, in order. */
enum startup_phase {
    STARTUP_NONE,
    STARTUP_SEEDS,
    STARTUP_BLOCKS,
    STARTUP_CORPUS,
    STARTUP_KNOWN,
    STARTUP_FINDINGS
};

struct campaign_status {
    struct totals earlier; /* all that the folder had counted before */
    struct totals this_run;
    struct totals round;            /* with this subject, this run included; set when the run ends */
    enum startup_phase out_of_time; /* where the time ran out, if it did before the first case */
    double cut_off_seconds;         /* 0, or how long a slow case had been running when the run stopped */
    unsigned findings, fixed, new_findings;
    unsigned triaging;     /* jobs that are working on a failure */
    double triage_seconds; /* for which a job has done so in this run, on average */
    uint32_t corpus, blocks;
    uint64_t seed;
    bool guided, replaying;
    /* Of this run; the seconds are negative while there is none. */
    double first_fault_seconds;
    uint64_t first_fault_case;
    json_t *reach; /* NULL until the run ends; see reach_to_json */
};

struct campaign_listener {
    void *context;
    void (*note)(void *context, const char *sentence);
    void (*finding)(void *context, const struct finding *finding);
    void (*tick)(void *context, const struct campaign_status *status);
    /* At 1 the campaign finishes the findings in hand and stops, and at 2 it stops at once. */
    const volatile sig_atomic_t *interruptions;
};

/* Locks the folder and reads what it holds. Both arguments must outlive the campaign. */
struct campaign *campaign_open(const struct campaign_options *options,
                               const struct campaign_listener *listener, GError **error);
void campaign_close(struct campaign *campaign);
typedef struct campaign scoped_campaign;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_campaign, campaign_close)

/* After an error, such as a full disk, the folder is still whole and can be resumed. */
bool campaign_run(struct campaign *campaign, GError **error);
const struct campaign_status *campaign_status(const struct campaign *campaign);
