/*
 * The tuner learns which features a pipeline responds to, without knowing anything about the pipeline. It
 * counts how often a case led to a response with each feature on and with it off, and what the case cost.
 * Features that help are then chosen more often and slow ones less, but none is ever given up.
 *
 * It learns in stages. All cases of a stage are drawn from one profile, so their order does not matter and
 * any number of workers learn the same. While responses are few, another stage follows, which starts from
 * what the earlier ones have learnt.
 */
#pragma once

#include "base/worker.h"
#include "generators/profile.h"
#include "subjects/subject.h"

enum {
    TUNER_STAGE_CASES = 1500,
    TUNER_MOST_CASES = 6 * TUNER_STAGE_CASES,
    TUNER_ENDLESS = INT32_MAX, /* as `most_cases`: it never ends, and forgets old stages bit by bit */
};

/* What became of one case. */
struct tuner_sample {
    bool responded;      /* for calibration, the judgement's `checked` or, where nothing is run, `changed` */
    bool is_preparatory; /* from the judgement, as are the next two */
    uint32_t instructions;
    uint64_t steps;
};

/* Of the cases that have one feature off, or of those that have it on. */
struct tuner_count {
    uint64_t tried, responded; /* in this stage */
    uint64_t ran, work; /* those of them that were executed, and what they cost in steps of the interpreter */
    /* In the finished stages: the responses, and each times the share of the other cases in its stage. */
    uint64_t observed, weighted;
};

struct tuner {
    struct profile start, learnt; /* draw cases from the second */
    uint32_t cases, end;          /* learnt from so far, and at the end of this stage. It is done if equal */
    uint32_t most_cases;
    struct tuner_count counts[FEATURE_COUNT][2];
};

void tuner_init(struct tuner *tuner, const struct profile *start, unsigned most_cases);
/* `profile` came from profile_draw on `tuner->learnt`. `number` is the case's. */
void tuner_learn(struct tuner *tuner, uint64_t number, const struct profile *profile,
                 struct tuner_sample sample);
/* Learns from fixed modules until it is done. A subject in this process may end or stall it. */
void tuner_try_subject(struct tuner *tuner, struct subject *subject);
/* Does that in a child process, and puts what it learnt in `*profile`. False, with `*death`, if the subject
 * hung or kept crashing in the first stage. */
bool tuner_shape_profile(struct profile *profile, struct subject *subject, struct death *death);

json_t *tuner_to_json(const struct tuner *tuner);
/* Reads back what a tuner has learnt, and ignores what it does not understand. */
void tuner_read(struct tuner *tuner, const json_t *json);
