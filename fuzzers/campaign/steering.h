/*
 * Steers generation away from a shallow bug. One that fails many cases of the calibration is known by its
 * end, and from then on each further hit only costs triage and hides what else the case would have shown. So
 * the features that go with those failures become rarer. None is given up, and one that the pipeline needs
 * stays.
 *
 * Like the tuner it learns from the calibration alone, so a case stays a function of the seed and its number.
 */
#pragma once

#include "generators/profile.h"

/* Plain data. A zeroed one steers nowhere. */
struct steering {
    struct steering_count {
        uint32_t cases, faults, checked; /* the last without a fault */
    } counts[FEATURE_COUNT][2];          /* with the feature off, and on */
};

/* `drawn` came from profile_draw. */
void steering_learn(struct steering *steering, const struct profile *drawn, bool is_fault, bool is_checked);
void steering_apply(const struct steering *steering, struct profile *profile);

json_t *steering_to_json(const struct steering *steering);
/* Ignores what it does not understand. */
void steering_read(struct steering *steering, json_t *json);
