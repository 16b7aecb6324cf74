/* Records the decisions of a run. Of those in a loop, it keeps the first few rounds and then ever fewer. */
#include "oracles/refine/directed/shadow.h"

enum { EXACT_ROUNDS = 8, MAX_DECISIONS = 4096, MAX_CASES = 64, MAX_COMPARED_BYTES = 32 };

/* 0 if this round is left out. */
static uint32_t count_round(struct tracked_run *run, const struct op *op)
{
    uint8_t *count = &run->counts[hash_add(run->frame->context,
                                           (uintptr_t)op - (uintptr_t)run->machine->frame->function->ops) %
                                  sizeof run->counts];
    *count += *count < UINT8_MAX;
    return *count <= EXACT_ROUNDS || !(*count & (*count - 1)) ? *count : 0;
}

/* `detail` tells apart the decisions of one operation. */
static void add_decision(struct tracked_run *run, const struct op *op, uint64_t detail,
                         struct decision decision)
{
    const struct machine *m = run->machine;
    decision.function = m->frame->function;
    decision.site = hash_add(hash_add((uint64_t)decision.function->index << 1 | m->setup.side,
                                      (uint64_t)(op - decision.function->ops)),
                             detail);
    decision.key = hash_add(decision.site, run->frame->context);
    if (run->decisions.count < MAX_DECISIONS)
        VEC_PUSH(&run->arena, &run->decisions, decision);
}

static struct datum pointer_into_input(const struct machine *m, const struct slot *slot)
{
    const struct object *object = object_of(m, slot->tag)->root;
    return object->number && object->number <= MAX_INPUT_OBJECTS
               ? (struct datum){.kind = DATUM_OBJECT,
                                .target = object->number - 1,
                                .bits = slot->bits - object->address}
               : (struct datum){0};
}

void decide_comparison(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    const struct slot *left = register_at(m, op->a), *right = register_at(m, op->b);
    const struct op *next = op + 1;
    uint32_t round = count_round(run, op);
    bool result = register_at(m, op->dst)->bits, is_float = op->action == DO_FLOAT;
    if (!round)
        return;
    add_decision(run, op, round,
                 (struct decision){.operands = {left->bits, right->bits},
                                   .taints = {*taint_at(run, op->a), *taint_at(run, op->b)},
                                   .pointers = {pointer_into_input(m, left), pointer_into_input(m, right)},
                                   .other_block = next->action == DO_BRANCH && next->a == op->dst
                                                      ? block_after_jump(m->frame->function, next,
                                                                         result ? next->c : next->b)
                                                      : NO_BLOCK_KNOWN,
                                   .kind = is_float ? INT_EQ : op->kind,
                                   .width = (uint8_t)MIN(op->width, 64),
                                   .result = result});
}

void decide_branch(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    bool result = register_at(m, op->a)->bits;
    uint32_t round = is_tainted(*taint_at(run, op->a)) ? count_round(run, op) : 0;
    if (round)
        add_decision(
            run, op, round,
            (struct decision){.operands = {result},
                              .taints = {*taint_at(run, op->a)},
                              .other_block = block_after_jump(m->frame->function, op, result ? op->c : op->b),
                              .kind = INT_NE,
                              .width = 8,
                              .result = result});
}

void decide_switch(struct tracked_run *run, const struct machine *m, const struct op *op)
{
    uint64_t value = register_at(m, op->a)->bits;
    uint32_t round = count_round(run, op);
    for (uint32_t i = 0; round && i < op->cases->count; i++) {
        const struct switch_case *each = &op->cases->list[i];
        if (each->value == value || (i < MAX_CASES && is_tainted(*taint_at(run, op->a))))
            add_decision(run, op, round + ((uint64_t)i << 8),
                         (struct decision){
                             .operands = {value, each->value},
                             .taints = {*taint_at(run, op->a)},
                             .other_block = block_after_jump(
                                 m->frame->function, op, each->value == value ? op->c : (reg)each->target),
                             .kind = INT_EQ,
                             .width = (uint8_t)MIN(op->width, 64),
                             .result = each->value == value});
    }
}

/* False past the end of the object. */
static bool peek(const struct machine *m, const struct slot *pointer, uint64_t offset, uint64_t *byte)
{
    const struct object *object = object_of(m, pointer->tag)->root;
    uint64_t at = pointer->bits - object->address + offset;
    *byte = object->is_alive && at < object->size_bytes ? object->bytes[at] : 0;
    return object->is_alive && at < object->size_bytes;
}

void decide_in_library(struct tracked_run *run, const struct machine *m, const struct op *op,
                       const char *name)
{
    static const char *const comparing[] = {"memcmp", "bcmp", "strcmp", "strncmp", NULL};
    const struct signature *site = &op->call->signature;
    bool compares = g_strv_contains(comparing, name);
    uint32_t round = compares || g_str_equal(name, "strlen") ? count_round(run, op) : 0;
    if (!round || site->count <= compares)
        return;
    const struct slot *texts[] = {register_at(m, site->arguments[0].at),
                                  register_at(m, site->arguments[compares].at)};
    uint64_t limit = site->count > 2 ? register_at(m, site->arguments[2].at)->bits : UINT64_MAX;
    for (uint64_t i = 0; i < MIN(limit, compares ? MAX_COMPARED_BYTES : EXACT_ROUNDS); i++) {
        struct decision decision = {.other_block = NO_BLOCK_KNOWN, .kind = INT_EQ, .width = 8};
        for (unsigned side = 0; side <= compares; side++) {
            if (!peek(m, texts[side], i, &decision.operands[side]))
                return;
            decision.taints[side] = taint_load(run, m, texts[side], i, 1);
        }
        decision.result = decision.operands[0] == decision.operands[1];
        add_decision(run, op, round + (i << 8), decision);
        if (decision.result != compares || (*name == 's' && !decision.operands[0]))
            return;
    }
}
