/*
 * The tuner learns which features a pipeline responds to, without knowing anything about the pipeline. It
 * counts how often a case led to a response with each feature on, and with it off. Features that help are
 * then chosen more often, but none is ever given up.
 *
 * Where runs must repeat exactly, learn from a fixed set of seeds first, and then stop.
 */
#pragma once

#include "base/worker.h"
#include "generators/profile.h"
#include "subjects/subject.h"

/* Learning from more cases than this changes little. */
enum { TUNER_ENOUGH_CASES = 1500 };

struct tuner {
    struct profile start;
    struct tuner_count {
        uint32_t tried, responded;
    } counts[FEATURE_COUNT][2]; /* with the feature off, and on */
};

void tuner_init(struct tuner *tuner, const struct profile *start);
/* `profile` came from profile_draw; `responded` is the judgement's `checked` or, failing that, `changed`. */
void tuner_learn(struct tuner *tuner, const struct profile *profile, bool responded);
/* Whether a change counts as a response. Few preparatory ones do: they matter only if there are no others. */
static inline bool tuner_heeds(bool is_preparatory, uint64_t case_number)
{
    return !is_preparatory || case_number % 6 == 0;
}
/* One profile for all cases, with the chances that were learnt. */
struct profile tuner_profile(const struct tuner *tuner);
/* Learns by running the subject on `cases` fixed modules. A subject in this process may end or stall it. */
void tuner_try_subject(struct tuner *tuner, struct subject *subject, unsigned cases);
/* Does that in a child process, and puts what it learnt in `*profile`. False, with `*death`, if that died. */
bool tuner_shape_profile(struct profile *profile, struct subject *subject, struct death *death);

json_t *tuner_to_json(const struct tuner *tuner);
/* Reads back the counts alone, and ignores what it does not understand. */
void tuner_read_counts(struct tuner *tuner, const json_t *json);
