/*
 * What the directed search has seen, and what it will try next. A goal is a decision that could go a way that
 * no defined run has gone. Goals are taken by their likely cost, where one that leads straight to a new block
 * counts least. An entry point waits longer the more it has spent since it last reached a block.
 */
#pragma once

#include "oracles/refine/changes.h"
#include "oracles/refine/directed/tracker.h"

struct entry_goals {
    const struct entry_info *entry_info;
    uint64_t idle_work;
    unsigned weight;  /* of all its goals; 0 once it leads to nothing that is lacking */
    GSequence *goals; /* the cheapest first */
};

struct kept_run {
    struct entry_goals *entry;
    const struct input *input;
    uint64_t work; /* of both sides */
    int64_t steps; /* of the source */
};

enum goal_kind { GOAL_FLIP, GOAL_FAIL_CALL, GOAL_MORE_FUEL };
enum urgency { TO_NEW_BLOCK, TO_NEW_SITE, TO_NEW_CONTEXT };

struct goal {
    const struct kept_run *from;
    enum goal_kind kind;
    enum urgency urgency;
    enum side side;
    uint32_t event; /* as in struct fallible_call */
    uint64_t rank;
    struct decision decision;
};

struct goals {
    struct arena entry_arena;
    struct arena arena; /* of all that is forgotten with the results */
    const struct changes *changes;
    struct random random;
    VEC(struct entry_goals *) entries;
    struct map results, tries;
    uint32_t count;
};

void goals_init(struct goals *goals, const struct changes *changes, uint64_t seed);
void goals_clear(struct goals *goals);
struct entry_goals *goals_add_entry(struct goals *goals, const struct entry_info *entry_info);
/* If the run has made a new decision, keeps a copy of it and adds its goals. */
void goals_note_run(struct goals *goals, struct kept_run run, const struct tracker *tracker,
                    enum run_outcome outcome);
/* Puts the entries first that are themselves incomplete, or the nearest ones to such a function. */
void goals_weigh_entries(struct goals *goals);
/* Lets every decision be tried again, from other inputs. */
void goals_forget_results(struct goals *goals);
/* NULL if there is none. */
const struct goal *goals_take(struct goals *goals);
