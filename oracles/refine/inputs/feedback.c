#include "oracles/refine/inputs/feedback.h"

void feedback_reset(struct feedback *feedback)
{
    memset(feedback->seen, 0, sizeof feedback->seen);
    feedback->kept_count = feedback->most_equalities = 0;
}

void feedback_begin_run(struct feedback *feedback)
{
    feedback->is_novel = false;
    feedback->equalities = feedback->comparisons_seen = feedback->current.comparison_count = 0;
}

static void note_comparison(struct feedback *feedback, uint64_t left, uint64_t right, uint32_t width)
{
    uint32_t place = feedback->comparisons_seen++;
    if (place >= MAX_COMPARISONS)
        place = random_below(&feedback->random, feedback->comparisons_seen);
    if (place < MAX_COMPARISONS)
        feedback->current.comparisons[place] = (struct comparison){left, right, MIN(width, 64)};
    feedback->current.comparison_count = MIN(feedback->comparisons_seen, MAX_COMPARISONS);
}

static uint64_t kind_of_value(const struct slot *slot, uint32_t width)
{
    int64_t number = sign_extend(slot->bits, width), least = sign_extend((uint64_t)1 << (width - 1), width);
    return slot->tag & TAG_STATE         ? 8 + (slot->tag & TAG_STATE)
           : number >= -1 && number <= 1 ? (uint64_t)(number + 1)
           : number == least             ? 3
           : number == ~least            ? 4
                                         : 5 + (number < 0);
}

void feedback_observe(struct machine *m, const struct frame *frame, const struct op *op,
                      const struct op *next)
{
    struct feedback *feedback = m->setup.observer_context;
    uint64_t feature;
    if (op->action == DO_BRANCH || op->action == DO_SWITCH) {
        feature = (uint64_t)(next - op);
        if (op->action == DO_SWITCH && op->cases->count)
            note_comparison(feedback, register_at(m, op->a)->bits,
                            op->cases->list[random_below(&feedback->random, op->cases->count)].value,
                            op->width);
    } else if (op->action == DO_INTEGER || op->action == DO_COMPARE_POINTERS || op->action == DO_FLOAT) {
        feature = kind_of_value(register_at(m, op->dst), MIN(op->result_width, 64));
        bool compares =
            op->action == DO_FLOAT ? op->kind == FP_COMPARE : op->kind >= INT_EQ && op->kind <= INT_SCMP;
        /* More low bits in common is progress towards equality, even through arithmetic that is not linear.
         */
        uint64_t difference = register_at(m, op->a)->bits ^ register_at(m, op->b)->bits;
        if (op->action == DO_INTEGER && (op->kind == INT_EQ || op->kind == INT_NE) && op->width > 8 &&
            difference)
            feature += (uint64_t)__builtin_ctzll(difference) << 8;
        feedback->equalities += compares && !difference && op->width > 1 && m->setup.is_source;
        if (compares && op->width > 1 && (difference || op->kind > INT_NE))
            note_comparison(feedback, register_at(m, op->a)->bits, register_at(m, op->b)->bits, op->width);
    } else {
        return;
    }
    uint64_t bit = hash_add((uint64_t)frame->function->index << 33 |
                                (uint64_t)(op - frame->function->ops) << 1 | m->setup.side,
                            feature << 20) %
                   FEATURE_BITS;
    feedback->is_novel |= !(feedback->seen[bit / 64] >> bit % 64 & 1);
    feedback->seen[bit / 64] |= (uint64_t)1 << bit % 64;
}

void feedback_end_run(struct feedback *feedback, struct arena *arena, const struct symbol_map *symbol_map,
                      const struct input *input)
{
    /* Some faults need several comparisons to hit at once. */
    if (!feedback->is_novel && feedback->equalities <= feedback->most_equalities)
        return;
    feedback->most_equalities = MAX(feedback->most_equalities, feedback->equalities);
    struct kept_input *kept = &feedback->kept[feedback->kept_count < MAX_KEPT_INPUTS
                                                  ? feedback->kept_count++
                                                  : random_below(&feedback->random, MAX_KEPT_INPUTS)];
    feedback->current.input = kept->input ? kept->input : input_new(arena, symbol_map);
    *kept = feedback->current;
    feedback->newest = (uint32_t)(kept - feedback->kept);
    input_copy(kept->input, input);
}
