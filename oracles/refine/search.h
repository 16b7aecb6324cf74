/* The state of one search for a counterexample, shared by the files of this folder. */
#pragma once

#include "oracles/refine/changes.h"
#include "oracles/refine/inputs/feedback.h"
#include "oracles/refine/refinement.h"

enum {
    MAX_REPAIRS = 6,
    MAX_LESSER_FAULTS = 6, /* limit on labelled faults, and on unproven ones for each entry */
    MAX_REASONS = 8
};

#define UNREACHED_REASON "no defined run reaches the changed code"

/* Work is counted in steps of the interpreter, never in time, so that verdicts repeat. */
struct budget {
    uint32_t least_runs, runs, enough_compared; /* for each entry */
    uint32_t exhaustive_bits, variants, cycle_jumps;
    uint32_t runs_beyond_numbers; /* for an entry whose numbers are enumerated: poison, undef and choices */
    uint64_t work, work_per_op;   /* for all entries together */
    uint64_t least_share;         /* of that work, for each entry; with 0, not every entry need run */
    int64_t fuel, raised_fuel,
        program_fuel; /* for a run: at first; if none ends; and that for a large program */
    /* The solver's work: the most for one entry, and how much of what was spent comes back with each entry.
     */
    uint64_t solver_work, solver_share;
    uint32_t long_runs;            /* for all entries together */
    uint64_t directed_work_per_op; /* 0 for no directed search */
};

struct refiner {
    struct arena arena;
    struct machine *source, *followed; /* the latter runs the target for the solver */
    struct target_runner *interpreter;
    struct feedback feedback;
};

struct search {
    struct refiner *refiner;
    const struct symbol_map *symbol_map;
    const struct refine_options *options;
    const struct budget *budget;
    struct refinement *result;
    struct run_pair pair;
    struct input_generator generator;
    struct input *fault; /* scratch for simplifying one */
    struct changes *changes;
    uint32_t runs, long_runs, lesser_faults, ignored_faults, unchanged_runs;
    uint64_t solver_debt;
    int64_t deadline_us, entry_deadline_us; /* 0 unless the search is for a time */
    uint32_t unproven_faults;               /* of this entry */
    const char *last_stop;                  /* NULL, or why a run of this entry stopped */
    bool is_done, has_diverged;
    bool is_pairwise; /* each entry is a pair of functions that stands alone */
    bool is_cut_short;
    struct {
        const char *text;
        uint32_t count;
    } reasons[MAX_REASONS];
};

/* search.c */
struct search search_begin(struct refiner *refiner, const struct symbol_map *symbol_map, bool is_pairwise,
                           const struct refine_options *options, struct refinement *result);
/* The entries for which `flags` holds on either side, or with NULL all that can be called. */
index_vec select_entries(struct search *search, const bool *flags);

void try_first_input(struct search *search);
/* False for 0. */
bool is_past(int64_t deadline_us);
/* Runs the generator's input as it is, and takes note of what it shows. */
enum run_outcome compare_and_note(struct search *search);
/* Runs the generator's input, and repairs of it. */
enum run_outcome try_input(struct search *search);
/* Tries inputs for one entry until about `work` is spent. */
void search_entry(struct search *search, const struct entry_info *entry_info, uint64_t work);

/* solved_inputs.c: goes on with the entry that has just been searched. */
void search_with_solver(struct search *search);

/* directed/search.c: looks for inputs of these entries that reach the blocks which no compared run has. */
void search_directed(struct search *search, const index_vec *entries);

/* faults.c: for an input on which the runs have just differed. */
void handle_difference(struct search *search);
