#include "fuzzers/campaign/steering.h"

#include <math.h>

static const double least_fault_rate = 0.01;
/* In standard deviations. With a hundred features, a lower bar would be passed by chance. */
static const double least_significance = 3.5;
/* Triage takes about as long over one failure as a worker over this many cases. */
static const double fault_cost = 50;
enum { MOST_DIVISION = 4 };

void steering_learn(struct steering *steering, const struct profile *drawn, bool is_fault, bool is_checked)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        struct steering_count *count = &steering->counts[i][drawn->percent[i] != 0];
        count->cases++;
        count->faults += is_fault;
        count->checked += is_checked && !is_fault;
    }
}

static double fault_rate(struct steering_count off, struct steering_count on)
{
    return (double)(on.faults + off.faults) / MAX(on.cases + off.cases, 1);
}

static bool goes_with_faults(struct steering_count off, struct steering_count on)
{
    if (!on.cases || !off.cases)
        return false;
    double rate = fault_rate(off, on);
    double excess = (double)on.faults / on.cases - (double)off.faults / off.cases;
    return excess > least_significance * sqrt(rate * (1 - rate) * (1.0 / on.cases + 1.0 / off.cases));
}

/* Checked cases for each unit of time. */
static double yield_of(struct steering_count count)
{
    return count.checked / (count.cases + fault_cost * count.faults);
}

void steering_apply(const struct steering *steering, struct profile *profile)
{
    if (fault_rate(steering->counts[0][0], steering->counts[0][1]) < least_fault_rate)
        return;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        struct steering_count off = steering->counts[i][0], on = steering->counts[i][1];
        if (profile->percent[i] == 100 || !goes_with_faults(off, on) || yield_of(on) >= yield_of(off))
            continue;
        double percent = profile->percent[i], weight = percent * yield_of(on) / yield_of(off);
        profile->percent[i] =
            (uint8_t)ceil(MAX(100 * weight / (weight + 100 - percent), percent / MOST_DIVISION));
    }
}

json_t *steering_to_json(const struct steering *steering)
{
    json_t *json = json_object();
    for (int i = 0; i < FEATURE_COUNT; i++) {
        struct steering_count off = steering->counts[i][0], on = steering->counts[i][1];
        json_object_set_new(
            json, feature_name(i),
            json_pack("[[iii][iii]]", off.cases, off.faults, off.checked, on.cases, on.faults, on.checked));
    }
    return json;
}

void steering_read(struct steering *steering, json_t *json)
{
    for (int i = 0; i < FEATURE_COUNT; i++)
        for (int on = 0; on < 2; on++) {
            int cases, faults, checked;
            if (!json_unpack(json_array_get(json_object_get(json, feature_name(i)), on), "[iii]", &cases,
                             &faults, &checked) &&
                faults >= 0 && checked >= 0 && faults <= cases && checked <= cases - faults)
                steering->counts[i][on] = (struct steering_count){cases, faults, checked};
        }
}
