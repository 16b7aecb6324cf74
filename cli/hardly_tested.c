#include "cli/hardly_tested.h"

#include <inttypes.h>

enum {
    LEAST_TESTED = 10,
    /* Below one tested case in RARE, a campaign needs PLENTY_TESTED of them. */
    RARE = 100,
    PLENTY_TESTED = 1000,
};

/* Takes `why`. */
static json_t *hardly_tested_new(const char *cause, json_t *why, const char *advice)
{
    return json_pack("{s:s, s:o, s:s}", "cause", cause, "why", why, "advice", advice);
}

static const char *commonest_reason(const struct totals *totals)
{
    const char *reason, *commonest = "unknown";
    json_t *count;
    json_int_t most = 0;
    json_object_foreach(totals->reasons, reason, count)
        if (json_integer_value(count) > most) {
            most = json_integer_value(count);
            commonest = reason;
        }
    return commonest;
}

static json_t *mostly_inconclusive(const struct totals *totals, const struct hardly_tested_hints *hints)
{
    return hardly_tested_new(
        "inconclusive",
        json_sprintf("%" PRIu64 " of %" PRIu64 " cases were inconclusive. The commonest reason: %s.",
                     totals->counts[TOTAL_INCONCLUSIVE], totals->counts[TOTAL_CASES],
                     commonest_reason(totals)),
        hints->has_seeds
            ? "Run `passfuzz check -v` on the seeds, and keep those that agree; or fuzz without --seeds."
            : "Deal with that reason if it is about the pipeline. Else give --seeds with modules that "
              "the pipeline changes, and on which `passfuzz check` agrees.");
}

static json_t *seldom_changed(const struct totals *totals, const struct hardly_tested_hints *hints)
{
    const char *advice = hints->has_seeds ? "Give --seeds that the pipeline changes; `passfuzz check -v` "
                                            "shows which do. The pass may also need "
                                            "another pass before it, or an option."
                                          : "Give --seeds with modules that the pipeline changes, such as "
                                            "its tests. The pass may also need "
                                            "another pass before it, an option, or -mtriple.";
    return hardly_tested_new("unchanged",
                             json_sprintf("The pipeline changed %" PRIu64 " of %" PRIu64 " cases.",
                                          totals->counts[TOTAL_CHANGED], totals->counts[TOTAL_CASES]),
                             hints->optnone_warning ? hints->optnone_warning : advice);
}

static json_t *out_of_time(enum startup_phase phase)
{
    static const char *const activities[] = {
        [STARTUP_SEEDS] = "reading the seeds",
        [STARTUP_BLOCKS] = "listing the basic blocks of libLLVM for coverage",
        [STARTUP_CORPUS] = "reading the corpus",
        [STARTUP_KNOWN] = "reading the --known cases",
        [STARTUP_FINDINGS] = "reading the stored findings",
    };
    return hardly_tested_new(
        "out-of-time", json_sprintf("The time ran out while %s, so no case was run.", activities[phase]),
        phase == STARTUP_BLOCKS ? "Give a longer --time, or --guide blind. The list is kept in the cache "
                                  "folder, so the next start is faster."
                                : "Give a longer --time, or fewer files.");
}

json_t *hardly_tested_cut_off(const struct hardly_tested_hints *hints)
{
    if (hints->cut_off_seconds <= 0)
        return NULL;
    g_autofree char *advice =
        g_strdup_printf("It may be a hang, which is reported only after --timeout, now %g s. Run again with "
                        "a longer --time or a shorter --timeout: the campaign resumes with that case.",
                        hints->timeout_seconds);
    return hardly_tested_new(
        "cut-off",
        json_sprintf("A case was cut off after it had run for %.1f s of this run's %.1f s.",
                     hints->cut_off_seconds, hints->run_seconds),
        advice);
}

json_t *hardly_tested_find(const struct totals *totals, const struct hardly_tested_hints *hints)
{
    if (hints->out_of_time)
        return out_of_time(hints->out_of_time);
    const uint64_t *counts = totals->counts;
    uint64_t cases = counts[TOTAL_CASES], inconclusive = counts[TOTAL_INCONCLUSIVE];
    uint64_t failed = counts[TOTAL_FAULTS] + counts[TOTAL_SILENCED];
    /* With --no-semantics none is checked, and a valid change is all that can be tested. */
    uint64_t valid_changes = counts[TOTAL_CHANGED] - MIN(counts[TOTAL_CHANGED], inconclusive + failed);
    uint64_t tested = counts[TOTAL_CHECKED] ? counts[TOTAL_CHECKED] : valid_changes;
    bool is_rare = tested < cases / RARE && tested < PLENTY_TESTED;
    bool is_mostly_inconclusive =
        inconclusive > 3 * tested && (inconclusive > cases / 2 || tested < PLENTY_TESTED);
    bool is_enough = tested >= LEAST_TESTED && !is_rare && !is_mostly_inconclusive;
    if (hints->cut_off_seconds > hints->run_seconds / 2 ||
        (hints->cut_off_seconds > 0 && cases < LEAST_TESTED))
        return hardly_tested_cut_off(hints);
    if (is_enough)
        return NULL;
    if (failed > cases / 2)
        return hardly_tested_new("known-faults",
                                 json_sprintf("%" PRIu64 " of %" PRIu64
                                              " cases ended in a fault that is not reported.",
                                              failed, cases),
                                 "Fix that fault first, or take its pass out of the pipeline.");
    if (is_mostly_inconclusive && inconclusive >= cases / RARE)
        return mostly_inconclusive(totals, hints);
    if (cases && (is_rare || !counts[TOTAL_CHANGED]))
        return seldom_changed(totals, hints);
    return hardly_tested_new(
        "few-cases", json_sprintf("Only %" PRIu64 " of %" PRIu64 " cases were checked.", tested, cases),
        "Run it for longer, with a larger --time or --cases.");
}

void hardly_tested_print(const json_t *hardly_tested)
{
    if (hardly_tested)
        printf("The pipeline was hardly tested, so this does not show that it is correct.\n  why     %s\n  "
               "try     %s\n",
               json_string_value(json_object_get(hardly_tested, "why")),
               json_string_value(json_object_get(hardly_tested, "advice")));
}
