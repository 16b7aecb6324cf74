/* What the search does with a difference: simplify its input, label it, and decide whether it is a fault. */
#include "oracles/refine/explain.h"
#include "oracles/refine/search.h"

/* Every module refines itself, so a difference between the source and itself is a flaw in the interpreter and
 * says nothing about the target. */
static bool source_differs_from_itself(const struct search *search, struct run_pair pair)
{
    struct entry_info entry_info = *pair.entry_info;
    entry_info.symbol_map = symbol_map_mirror(&search->refiner->arena, search->symbol_map);
    pair.entry_info = &entry_info;
    pair.target_runner = search->refiner->interpreter;
    return !search->options->tests_interpreter && compare_runs(&pair, search->fault) == RUNS_DIFFER;
}

/* Runs the search's input once more, since simplifying has left other runs in the machines. */
static void note_fault(struct search *search, struct run_pair pair, const char *set_aside)
{
    enum run_outcome outcome = compare_runs(&pair, search->generator.input);
    if (set_aside) {
        outcome = DIFFERENCE_SET_ASIDE;
        pair.reason = set_aside;
        search->unproven_faults++;
    }
    changes_note_run(search->changes, &pair, outcome);
    search->result->runs_compared += !set_aside;
    search->pair.work = pair.work;
    search->pair.target = pair.target;
}

/* A fault that passed no unenforced annotation is better than one that did, and then one without a label. */
static unsigned rank(const struct counterexample *example)
{
    return (example->unenforced ? 0 : 2) + !example->labels;
}

/* After a fault that has a label or passed an unenforced annotation, the search goes on a little for one
 * without. */
static void take_fault(struct search *search)
{
    struct run_pair pair = search->pair;
    struct refinement *result = search->result;
    pair.observer = NULL;
    input_copy(search->fault, search->generator.input);
    simplify_input(&pair, &search->refiner->arena, search->fault);
    unsigned labels = find_labels(&pair, search->fault);
    /* A plainer input is no gain if it shows only a fault that users ignore. */
    if (labels && !find_labels(&pair, search->generator.input)) {
        input_copy(search->fault, search->generator.input);
        labels = 0;
    }
    if (!labels)
        drop_labelled_faults(&pair, &search->refiner->arena, search->fault);
    const char *set_aside = NULL;
    struct counterexample example;
    if (source_differs_from_itself(search, pair)) {
        set_aside = "the interpreter cannot match the input with itself";
    } else if (labels & search->options->ignored_labels) {
        search->ignored_faults++;
    } else if (!explain_fault(&pair, search->fault, labels, &example)) {
        set_aside = "a difference that does not repeat";
    } else {
        if (example.unenforced)
            set_aside = arena_printf(&search->refiner->arena, UNENFORCED_REASON, example.unenforced);
        bool is_final = example.unenforced ? search->options->effort < EFFORT_THOROUGH && !labels : !labels;
        search->is_done = is_final || search->options->effort == EFFORT_QUICK ||
                          (!example.unenforced && ++search->lesser_faults == MAX_LESSER_FAULTS);
        if (result->outcome != REFINE_VIOLATED || rank(&example) > rank(&result->counterexample)) {
            counterexample_clear(&result->counterexample);
            result->counterexample = example;
        } else {
            counterexample_clear(&example);
        }
        result->outcome = REFINE_VIOLATED;
    }
    pair.entry_info = search->pair.entry_info;
    note_fault(search, pair, set_aside);
}

/* Faults that the user ignores do not end the search. After a few, they are not worth simplifying. */
static bool skip_ignored_fault(struct search *search)
{
    struct run_pair pair = search->pair;
    pair.observer = NULL;
    if (search->ignored_faults < MAX_LESSER_FAULTS ||
        !(find_labels(&pair, search->generator.input) & search->options->ignored_labels))
        return false;
    note_fault(search, pair, NULL);
    return true;
}

void handle_difference(struct search *search)
{
    if (!skip_ignored_fault(search))
        take_fault(search);
}
