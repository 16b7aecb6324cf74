/* The complete form of every operation: what the fast paths fall back on. Control flow is done here. */
#include "oracles/interp/calls.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/trace.h"

enum { MAX_HASHED_WORDS = 1 << 13 };

static uint64_t hash_slots(uint64_t hash, const struct slot *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        hash = hash_add(hash_add(hash, slots[i].bits), slots[i].tag_and_facts ^ slot_mask(&slots[i]) * 31);
    return hash;
}

/* 0 where there is too much of it. */
static uint64_t hash_state(const struct machine *m)
{
    uint64_t hash = hash_add(m->activity, m->births), words = m->objects.count;
    for (const struct frame *frame = m->frame; frame && words < MAX_HASHED_WORDS; frame = frame->caller) {
        words += frame->function->frame_slots;
        hash = hash_slots(hash_add(hash, (uintptr_t)frame->call), frame->slots,
                          MIN(frame->function->frame_slots, MAX_HASHED_WORDS));
    }
    for (uint32_t i = 0; i < m->objects.count && words < MAX_HASHED_WORDS; i++) {
        const struct object *object = m->objects.items[i];
        hash = hash_add(hash, object->is_alive);
        words += object->is_alive && object->tags && !object->is_constant ? object->size_bytes : 0;
        for (uint64_t at = 0; object->is_alive && object->tags && !object->is_constant &&
                              words < MAX_HASHED_WORDS && at < object->size_bytes;
             at++)
            hash = hash_add(hash, object->bytes[at] |
                                      (object->tags[at] & TAG_UNCERTAIN ? object->masks[at] << 8 : 0) |
                                      (uint64_t)object->tags[at] << 16);
    }
    return words < MAX_HASHED_WORDS ? hash | 1 : 0;
}

/* Once the fuel is spent the run goes on for a few jumps, to see whether it comes back to the same state.
 * That must be within one call, for a function that an endless loop calls again and again does return. */
static void look_for_cycle(struct machine *m, const struct op *op)
{
    m->fuel = -1;
    if (!m->cycle.frame) {
        m->frame->is_plain = false;
        m->cycle.frame = m->frame;
        m->cycle.op = op;
        m->cycle.makes_progress = false;
        m->cycle.hash = hash_state(m);
    } else if (op == m->cycle.op && hash_state(m) == m->cycle.hash) {
        never_return(m, STOP_DIVERGED);
    }
    if (m->cycle.jumps++ >= m->setup.cycle_jumps || !m->cycle.hash)
        stop_unmodelled(m, UNMODELLED_OUT_OF_FUEL);
}

static const struct op *jump(struct machine *m, const struct op *op, reg distance)
{
    m->fuel -= op->fuel;
    if (m->fuel < 0)
        look_for_cycle(m, op);
    return jump_target(op, distance);
}

/* Each case that the known bits allow is one way, and so is the default. */
static reg choose_case(struct machine *m, const struct op *op, struct slot *value)
{
    const struct cases *cases = op->cases;
    uint32_t others = 0;
    bool has_natural = false;
    for (uint32_t i = 0; i < cases->count; i++) {
        has_natural |= cases->list[i].value == value->bits;
        others +=
            cases->list[i].value != value->bits && !((cases->list[i].value ^ value->bits) & ~value->mask);
    }
    spend_fuel(m, cases->count);
    uint32_t way = choose(m, 1 + others + has_natural);
    if (!way)
        return switch_target(op, value->bits);
    for (uint32_t i = 0; i < cases->count; i++)
        if (cases->list[i].value != value->bits && !((cases->list[i].value ^ value->bits) & ~value->mask) &&
            !--way)
            return (reg)cases->list[i].target;
    return op->c;
}

static reg decide_switch(struct machine *m, const struct op *op)
{
    struct slot *given = register_at(m, op->a), value = *given;
    settle_address(m, &value, op->width);
    if (value.tag & TAG_FREE && (given->tag != TAG_FREE || __builtin_popcountll(value.mask) > 2))
        return choose_case(m, op, &value);
    return switch_target(op, definite(m, given, "switches on"));
}

static reg decide_indirect_branch(struct machine *m, const struct op *op)
{
    struct slot address = *register_at(m, op->a);
    definite(m, &address, "branches to");
    const struct object *object = pointer_object(m, &address);
    const struct symbol *label = object && object->address == address.bits ? object->root->symbol : NULL;
    reg distance = label ? switch_target(op, label->index) : NO_TARGET;
    if (distance == NO_TARGET)
        undefined(m, "branches to an address that is not among its labels");
    return distance;
}

static void do_float(struct machine *m, const struct op *op)
{
    float_compute(
        m, op, register_at(m, op->dst),
        (const struct slot *[]){register_at(m, op->a), register_at(m, op->b), register_at(m, op->c)});
}

static void do_assume(struct machine *m, struct slot *condition)
{
    if (condition->tag & TAG_FREE)
        undefined(m, "assumes what may be false");
    if (!definite(m, condition, "assumes"))
        undefined(m, "assumes what is false");
}

/* A guard may also fail for no reason. */
static void do_guard(struct machine *m, const struct op *op)
{
    if (!definite(m, register_at(m, op->a), "guards") || (m->setup.is_source && choose(m, 2)))
        trace_deoptimize(m, op->call);
}

static void pass_block(struct machine *m, uint32_t block)
{
    if (m->block_last_run[block] != m->run_number)
        VEC_PUSH(&m->arena, &m->coverage.passed_blocks, block);
    m->block_last_run[block] = m->run_number;
}

static void compute(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst), *a = register_at(m, op->a);
    switch ((enum action)op->action) {
    case DO_INTEGER: do_integer(m, op); break;
    case DO_COMPARE_POINTERS: do_compare_pointers(m, op); break;
    case DO_FLOAT: do_float(m, op); break;
    case DO_MOVE:
        memmove(dst, a, (size_t)op->c * SLOT);
        spend_fuel(m, op->c);
        break;
    case DO_SELECT: do_select(m, op); break;
    case DO_FREEZE: do_freeze(m, op); break;
    case DO_BITCAST: do_bitcast(m, op); break;
    case DO_EXTRACT_LANE:
    case DO_INSERT_LANE: do_lane_access(m, op); break;
    case DO_COMPRESS: do_compress(m, op); break;
    case DO_SPREAD_POISON:
        if (m->setup.is_source && a->tag & TAG_POISON)
            scalar_fill(dst, op->width, a->tag);
        break;
    case DO_CHECK_LENGTH: do_check_length(m, op); break;
    case DO_VECTOR_LENGTH: do_vector_length(m, op); break;
    case DO_READABLE_LANES: do_readable_lanes(m, op); break;
    case DO_LOADED_LANES: do_loaded_lanes(m, op); break;
    case DO_CLAIM:
        scalar_copy(dst, a, op->width);
        check_claims(m, op->claims, op->kind, op->width, dst);
        break;
    case DO_JOINT_RESULT: do_joint_result(m, op); break;
    case DO_SYMBOL: *dst = symbol_pointer(m, m->program->symbols.items[op->c]); break;
    case DO_GEP: do_gep(m, op); break;
    case DO_POINTER_TO_INT: do_pointer_to_int(m, op); break;
    case DO_INT_TO_POINTER: do_int_to_pointer(m, op); break;
    case DO_POINTER_MASK: do_pointer_mask(m, op); break;
    case DO_CAST_POINTER: do_cast_pointer(m, op); break;
    case DO_ALLOCA: do_alloca(m, op); break;
    case DO_LOAD:
    case DO_STORE: do_load_or_store(m, op); break;
    case DO_DECLARE_SCOPE: do_declare_scope(m, op); break;
    case DO_SYNCHRONIZE: do_synchronize(m, op); break;
    case DO_WEAK_SUCCESS: do_weak_success(m, op); break;
    case DO_SIDE_EFFECT: m->cycle.makes_progress |= !m->restriction; break;
    case DO_CATCHES: *dst = slot_of(exception_is_caught_by(m, a)); break;
    case DO_PICK_LABEL:
        *dst = slot_of(hash_finish(symbol_number(m, a) + m->setup.input->world.seed) % op->number);
        break;
    case DO_INITIALIZE:
        place_write(m, (struct place){.object = object_of(m, a->tag), .offset = op->c}, op->shape,
                    register_at(m, op->b));
        break;
    case DO_COPY_MEMORY:
    case DO_SET_MEMORY: do_memory_transfer(m, op); break;
    case DO_SET_PATTERN: do_set_pattern(m, op); break;
    case DO_LIFETIME: do_lifetime(m, op); break;
    case DO_STACK_SAVE: do_stack_save(m, op); break;
    case DO_STACK_RESTORE: do_stack_restore(m, op); break;
    case DO_VA_START:
    case DO_VA_COPY:
    case DO_VA_END:
    case DO_VA_ARG: do_va_list(m, op); break;
    case DO_ASSUME: do_assume(m, a); break;
    case DO_GUARD: do_guard(m, op); break;
    case DO_ASSUME_DEREFERENCEABLE:
        if (!op->kind || a->bits || a->tag & TAG_STATE)
            require_dereferenceable(m, a, definite(m, register_at(m, op->b), "assumes a size that is"),
                                    false);
        break;
    case DO_ASSUME_SEPARATE: do_assume_separate(m, op); break;
    case DO_CHECK_ALLOCATION: do_check_allocation(m, op); break;
    case DO_OPEN_SCOPE: do_open_scope(m, op); break;
    case DO_CLOSE_SCOPE: do_close_scope(m, op); break;
    case DO_ANY_VALUE:
        scalar_copy(dst, a, op->width);
        if (m->setup.is_source)
            scalar_forget(dst, op->width, TAG_FREE);
        break;
    case DO_CHOOSE: *dst = slot_of(m->setup.is_source ? choose(m, (uint32_t)op->number) : 0); break;
    case DO_DEVIATE:
        if (!(dst->tag & TAG_POISON) && deviates(m))
            scalar_copy(dst, a, op->width);
        break;
    case DO_MARK_UNMODELLED: mark_unmodelled(m, op->c); break;
    case DO_PASS_BLOCK: pass_block(m, op->c); break;
    case DO_TYPE_ID: *dst = slot_of(symbol_number(m, a)); break;
    case DO_LANDING_PAD: do_landing_pad(m, op); break;
    case DO_TRAP: trace_exit(m, EXIT_BY_TRAP);
    case DO_UNREACHABLE: undefined(m, "reaches unreachable");
    default: stop_unmodelled_as(m, op->c, op->text);
    }
}

const struct op *step(struct machine *m, const struct op *op)
{
    m->op = op;
    switch (op->action) {
    case DO_JUMP: return jump(m, op, op->c);
    case DO_BRANCH: return jump(m, op, definite(m, register_at(m, op->a), "branches on") ? op->b : op->c);
    case DO_SWITCH: return jump(m, op, decide_switch(m, op));
    case DO_INDIRECT_BRANCH: return jump(m, op, decide_indirect_branch(m, op));
    case DO_CALL: return do_call(m, op);
    case DO_RETURN: return do_return(m, op);
    case DO_RESUME: return do_resume(m, op);
    default: compute(m, op); return op + 1;
    }
}
