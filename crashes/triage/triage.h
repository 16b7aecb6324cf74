/*
 * From a failing case to a finding: confirm it alone, blame a pass, recognise a known fault or else reduce
 * it, and publish it. A triager runs the subject only in a child process of its own, so it may live in any
 * process, and each worker of a campaign may have one on the same folder.
 */
#pragma once

#include "base/deadline.h"
#include "crashes/dedup/outcome.h"
#include "crashes/store/finding.h"

struct triage_options {
    struct judge_options judge;         /* as the failure was judged; copied, but not its pointers */
    unsigned timeout_ms;                /* after which a pass counts as hung */
    size_t memory_bytes;                /* that a pass may use; 0 for the default */
    bool reduce_all;                    /* reduce every miscompile to the end, whatever that costs */
    const char *const *known;           /* folders whose findings are silenced; may be NULL */
    const char *baseline_opt;           /* NULL, or an opt whose own faults are not reported */
    const char *campaign;               /* names the counter of hits: one per seed and shard */
    const char *found_by;               /* the command line, for reports; may be NULL */
    const char *program;                /* "passfuzz" or "passfuzz-planted", for test.ll */
    const char *const *program_options; /* such as "--fault", "NAME", for test.ll; may be NULL */
    struct deadline deadline;           /* after which triager_open reads no more of `known` */
};

/*
 * `subject` and the strings of `options` must outlive the triager. It prepares the store in `dir`. Until its
 * first use it has no child process and knows only the `known` findings, so forked workers may each use their
 * copy.
 */
struct triager *triager_open(const char *dir, struct subject *subject, const struct triage_options *options,
                             GError **error);
/* Does not flush. */
void triager_close(struct triager *triager);
typedef struct triager scoped_triager;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_triager, triager_close)

struct failure {
    const struct test_case *test_case;
    /* NULL, or what was seen: its witness is tried first. After a crash or hang the verdict is enough. */
    const struct judgement *judgement;
    const char *origin; /* such as "case 1234 of seed 1", or a file's name; may be NULL */
    /*
     * 0 if the case must be examined. Else how many cases this triager's worker has run: reductions that
     * bring nothing new get a fixed share of that work, and past it a failure is left unexamined.
     */
    uint64_t cases_run;
};

/*
 * Takes milliseconds for a hit of a known fault, and seconds for a new one, so suspend any watchdog.
 * For the first three outcomes, `*finding` is set to one that the triager owns.
 */
enum triage_outcome triager_submit(struct triager *triager, const struct failure *failure,
                                   const struct finding **finding, GError **error);
/*
 * The same in two halves, for work in parallel. The first reduces the case to the end, depends on no other
 * failure and writes nothing. The second takes its result, in any triager with the same options.
 */
GBytes *triager_reduce(struct triager *triager, const struct failure *failure);
enum triage_outcome triager_file(struct triager *triager, GBytes *reduced, const char *origin,
                                 const struct finding **finding, GError **error);
/* After TRIAGE_NO_FAULT or TRIAGE_INVALID_CASE: NULL, or the reason why the case was inconclusive. */
const char *triager_inconclusive_reason(const struct triager *triager);

/* New findings are published at once, but further hits only by this. Call it at each checkpoint. */
bool triager_flush(struct triager *triager, GError **error);

/*
 * For resuming: replays each stored finding with this subject, marks those that are gone as fixed and unmarks
 * those that are back.
 */
bool triager_replay_stored(struct triager *triager, GError **error);

/* Learns of the findings in the folder. A triager does so by itself when it meets an unknown fault. */
bool triager_read_store(struct triager *triager, GError **error);

/*
 * Which failures are reduced depends on those that came before. This is that history, for a campaign that
 * must go on after a kill exactly as it would have without.
 */
json_t *triager_memory(const struct triager *triager);
/* For a new triager. From now on it knows no stored finding but those of `memory` and those that it meets. */
bool triager_recall(struct triager *triager, const json_t *memory, GError **error);
