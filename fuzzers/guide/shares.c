/* Stride scheduling, with weights as in a multi-armed bandit. */
#include "fuzzers/guide/shares.h"

#include <glib.h>

/* Yields are halved after this much work. */
enum { HALF_LIFE_WORK = 4000000 };

struct weight {
    double usual, least, most;
};

/* The mistakes of a new pass are mostly in its matchers, which patterns get through. */
static const struct weight own_weights[SOURCE_COUNT] = {
    [SOURCE_BLIND] = {40, 40, 120}, [SOURCE_CORPUS] = {6, 3, 12},  [SOURCE_NEW_PATTERN] = {4, 2, 10},
    [SOURCE_GROWTH] = {24, 14, 36}, [SOURCE_SWEEP] = {18, 12, 30}, [SOURCE_SHRINKING] = {28, 28, 28},
};

/* Those left in upstream's passes mostly need rare types, flags and attributes, which shrinking removes. */
static const struct weight llvm_weights[SOURCE_COUNT] = {
    [SOURCE_BLIND] = {10, 10, 20},    [SOURCE_RETUNED] = {70, 60, 120}, [SOURCE_CORPUS] = {12, 6, 20},
    [SOURCE_NEW_PATTERN] = {1, 1, 2}, [SOURCE_GROWTH] = {2, 1, 4},      [SOURCE_SWEEP] = {3, 2, 6},
    [SOURCE_SHRINKING] = {3, 3, 3},
};

static double weight_of(const struct shares *shares, enum case_source source)
{
    const struct weight *weights = shares->retunes ? llvm_weights : own_weights;
    double work = 0, yield = 0;
    for (const struct share *share = shares->of; share < shares->of + SOURCE_COUNT; share++) {
        work += share->recent_work;
        yield += share->recent_yield;
    }
    const struct share *own = &shares->of[source];
    double expected = yield * own->recent_work / MAX(work, 1);
    return CLAMP(weights[source].usual * (own->recent_yield + 1) / (expected + 1), weights[source].least,
                 weights[source].most);
}

enum case_source shares_choose(struct shares *shares, unsigned available)
{
    enum case_source chosen = SOURCE_BLIND;
    for (enum case_source source = 0; source < SOURCE_COUNT; source++)
        if (available >> source & 1 && shares->of[source].due < shares->of[chosen].due)
            chosen = source;
    /* A source that has had nothing to give does not make up for it later. */
    for (struct share *share = shares->of; share < shares->of + SOURCE_COUNT; share++)
        share->due = MAX(share->due, shares->of[chosen].due);
    return chosen;
}

void shares_charge(struct shares *shares, enum case_source source, unsigned work)
{
    shares->of[source].due += work / weight_of(shares, source);
    shares->of[source].recent_work += work;
    double total = 0;
    for (const struct share *share = shares->of; share < shares->of + SOURCE_COUNT; share++)
        total += share->recent_work;
    for (struct share *share = shares->of; total > 2 * HALF_LIFE_WORK && share < shares->of + SOURCE_COUNT;
         share++) {
        share->recent_work /= 2;
        share->recent_yield /= 2;
    }
}

void shares_reward(struct shares *shares, enum case_source source, unsigned yield)
{
    shares->of[source].recent_yield += yield;
}
