#include "crashes/dedup/key_blocks.h"

#include "crashes/reduce/reduce.h"

#include <math.h>

enum { NEIGHBOURS_TRACED = 24, NEIGHBOURS_LISTED = 400 };
/* Each hit of a breakpoint takes microseconds. A block that so many correct neighbours have all reached is
 * taken for one that any module reaches, and is no longer watched. */
enum { NEIGHBOURS_FOR_COMMON_BLOCK = 5 };
/* A prime above the count, by which the first neighbours come from all kinds of edit. */
enum { STRIDE = 29 };

struct neighbours {
    GPtrArray *texts;
    bool are_enough;
};

static bool list_candidate(void *context, const struct candidate *candidate)
{
    struct neighbours *neighbours = context;
    g_ptr_array_add(neighbours->texts, g_strdup(candidate->text));
    neighbours->are_enough = neighbours->texts->len >= NEIGHBOURS_LISTED;
    return false;
}

static GPtrArray *list_neighbours(const char *text)
{
    struct neighbours neighbours = {.texts = g_ptr_array_new_with_free_func(g_free)};
    reduce_module(text, &(struct reduction_test){list_candidate, &neighbours, .keep_target = true,
                                                 .is_done = &neighbours.are_enough});
    return neighbours.texts;
}

/* Whether `blocks` has `block`. `*at` is where the search goes on, so ask in ascending order. */
static bool seek(const GArray *blocks, uint32_t block, unsigned *at)
{
    while (*at < blocks->len && g_array_index(blocks, uint32_t, *at) < block)
        ++*at;
    return *at < blocks->len && g_array_index(blocks, uint32_t, *at) == block;
}

static enum verdict judge_quickly(struct subject_process *process, const reproducer *reduced,
                                  const char *text)
{
    struct judge_options *options = subject_process_options(process), saved = *options;
    options->search.effort = EFFORT_QUICK;
    options->search.seed = 0;
    g_auto(reproducer) neighbour = reproducer_vary(process, reduced, text, NULL);
    *options = saved;
    return neighbour.judgement.verdict;
}

struct block_tally {
    unsigned correct_hits;
    bool is_needless;
};

static GArray *undecided_blocks(const GArray *trace, const struct block_tally *tallies)
{
    GArray *blocks = g_array_new(false, false, sizeof(uint32_t));
    for (unsigned i = 0; i < trace->len; i++)
        if (!tallies[i].is_needless)
            g_array_append_val(blocks, g_array_index(trace, uint32_t, i));
    return blocks;
}

/* `correct` counts the correct neighbours. */
static void tally_neighbour(struct tracer *tracer, const reproducer *reduced, const char *text,
                            const GArray *trace, struct block_tally *tallies, unsigned *correct)
{
    enum verdict verdict = judge_quickly(tracer_process(tracer), reduced, text);
    bool fails = verdict == reduced->judgement.verdict;
    g_autoptr(GArray) watched = undecided_blocks(trace, tallies);
    g_autoptr(GArray) reached = watched->len && (fails || !verdict_is_fault(verdict))
                                    ? tracer_watch(tracer, text, reduced->pipeline, watched)
                                    : NULL;
    *correct += reached && !fails;
    for (unsigned i = 0, at = 0; reached && i < trace->len; i++) {
        bool is_reached = seek(reached, g_array_index(trace, uint32_t, i), &at);
        tallies[i].correct_hits += !fails && is_reached;
        tallies[i].is_needless |=
            (fails && !is_reached) || (trace_is_of_llvm(trace) && *correct == NEIGHBOURS_FOR_COMMON_BLOCK &&
                                       tallies[i].correct_hits == *correct);
    }
}

key_blocks key_blocks_find(struct tracer *tracer, const reproducer *reduced, const GArray *trace)
{
    g_autoptr(GPtrArray) neighbours = list_neighbours(reduced->text);
    g_autofree struct block_tally *tallies = g_new0(struct block_tally, trace->len);
    unsigned count = MIN(neighbours->len, NEIGHBOURS_TRACED), correct = 0;
    for (unsigned i = 0; i < count; i++)
        tally_neighbour(tracer, reduced, neighbours->pdata[i * STRIDE % count * neighbours->len / count],
                        trace, tallies, &correct);
    key_blocks self = {g_array_new(false, false, sizeof(uint32_t)),
                       g_array_new(false, false, sizeof(double))};
    double squares = 0;
    for (unsigned i = 0; i < trace->len; i++) {
        if (tallies[i].is_needless || tallies[i].correct_hits == correct)
            continue;
        double weight = log((correct + 1.0) / (tallies[i].correct_hits + 1.0));
        squares += weight * weight;
        g_array_append_val(self.blocks, g_array_index(trace, uint32_t, i));
        g_array_append_val(self.weights, weight);
    }
    for (unsigned i = 0; i < self.weights->len; i++)
        g_array_index(self.weights, double, i) /= sqrt(squares);
    return self;
}

void key_blocks_clear(key_blocks *self)
{
    g_clear_pointer(&self->blocks, g_array_unref);
    g_clear_pointer(&self->weights, g_array_unref);
}

/* Sums, over the blocks that `others` has too, the weight times that in `weights`, or else its square. */
static double sum_shared(const key_blocks *self, const GArray *others, const GArray *weights)
{
    double sum = 0;
    for (unsigned i = 0, at = 0; i < self->blocks->len; i++) {
        double weight = g_array_index(self->weights, double, i);
        if (seek(others, g_array_index(self->blocks, uint32_t, i), &at))
            sum += weight * (weights ? g_array_index(weights, double, at) : weight);
    }
    return sum;
}

double key_blocks_reached(const key_blocks *self, const GArray *trace)
{
    return sum_shared(self, trace, NULL);
}

double key_blocks_cosine(const key_blocks *a, const key_blocks *b)
{
    return sum_shared(a, b->blocks, b->weights);
}
