/*
 * Asks Z3 for inputs. A question is bounded by the size of its formula and by Z3's count of its own steps
 * (`rlimit`), never by time, so answers repeat.
 */
#pragma once

#include "oracles/solve/path.h"

struct smt {
    Z3_context z;  /* all terms live until the solver is freed */
    uint64_t work; /* so far, about in steps of the interpreter */
    struct arena arena;
    Z3_model model; /* of the last answer */
    struct map nodes, asked;
    uint32_t variable_count, visit;
};

/* Is there an input that meets one of the goals, and takes none of the departures? */
struct question {
    const Z3_ast *goals, *departures;
    uint32_t goal_count, departure_count;
    uint64_t most_work;
};

enum answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN };

struct smt *smt_new(void);
void smt_free(struct smt *solver);
/* A question that was asked before gets no for an answer. */
enum answer smt_ask(struct smt *solver, const struct question *question);

/* These follow a yes. */
bool smt_met(const struct smt *solver, Z3_ast goal);
/* Changes a copy of the path's input. Variables that the question did not involve stay as they are. */
void smt_change_input(const struct smt *solver, const struct path *path, struct input *copy);
