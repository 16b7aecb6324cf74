/* What the judge says of a case. */
#pragma once

#include "oracles/invariants/rules.h"
#include "oracles/native/stand_alone.h"
#include "oracles/refine/refine.h"

#include <glib.h>

enum verdict {
    VERDICT_AGREES,
    VERDICT_UNCHANGED,
    VERDICT_INCONCLUSIVE,
    VERDICT_ERROR,
    VERDICT_MISCOMPILE, /* from here on, faults */
    VERDICT_INVALID,
    VERDICT_INVARIANT,
    VERDICT_CRASH,
    VERDICT_HANG,
    VERDICT_COUNT,
};

const char *verdict_name(enum verdict verdict);

static inline bool verdict_is_fault(enum verdict verdict)
{
    return verdict >= VERDICT_MISCOMPILE;
}

struct judgement {
    enum verdict verdict;
    char *reason; /* one line; never NULL */
    /* NULL, or what a signature uses in place of a reason in our own words, so that those can be reworded. */
    char *key;
    char *detail; /* NULL, or the verifier's or the crashed process's whole message */
    bool changed;
    bool is_preparatory; /* see change_is_preparatory; it is not stored */
    bool checked;        /* as in struct refinement. It may be inconclusive all the same, for want of runs */
    uint32_t instructions; /* of the input */
    uint32_t runs_compared;
    uint64_t steps;             /* as in struct refinement; it is not stored */
    uint32_t optnone_functions; /* of the input, where the caller has counted them */
    struct compared_code code;
    struct counterexample counterexample; /* of a miscompile */
    struct stand_alone stand_alone;       /* of one in machine code */
};

/* Inconclusive, and not only in part: no change at all was compared. */
static inline bool judgement_shows_nothing(const struct judgement *judgement)
{
    return judgement->verdict == VERDICT_INCONCLUSIVE && !judgement->checked &&
           !judgement->code.compared_functions;
}

void judgement_clear(struct judgement *result);
typedef struct judgement scoped_judgement;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_judgement, judgement_clear)

/* Takes `reason`. */
void judgement_conclude(struct judgement *result, enum verdict verdict, char *reason);
/* The reason is the first line of `message`. */
void judgement_from_message(struct judgement *result, enum verdict verdict, const char *message);
/* Clears `refinement`. */
void judgement_from_refinement(struct judgement *result, struct refinement *refinement);
/* For a miscompile on whose input the source may be undefined without the interpreter's seeing it. */
void judgement_withdraw(struct judgement *result);
/* Takes `detail`. */
void judgement_break_invariant(struct judgement *result, struct rule rule, char *detail);
