/* The instructions and intrinsics that allocate, load, store and copy. */
#include "ir/attributes.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/trace.h"

/* A size of any width. One that no memory could have comes out as the greatest. */
static uint64_t read_size(struct machine *m, reg at, uint32_t width, const char *use)
{
    struct slot *given = register_at(m, at), size = *given;
    settle_address(m, &size, width);
    if (!m->setup.is_source)
        pick_value(m, &size, MIN(width, 64));
    for (uint32_t i = 1; i < slots_for(width); i++)
        if (given[i].bits)
            return UINT64_MAX;
    return definite(m, given->tag == TAG_FREE ? given : &size, use);
}

void do_alloca(struct machine *m, const struct op *op)
{
    uint64_t size_bytes;
    memory_collect(m);
    if (__builtin_mul_overflow(read_size(m, op->a, op->width, "allocates an amount that is"), op->number,
                               &size_bytes))
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    struct object *object = object_new_movable(m, OBJECT_STACK, size_bytes, (uint64_t)1 << op->c);
    object->is_static = op->kind & ALLOCA_STATIC;
    object->is_preallocated = op->kind & ALLOCA_PREALLOCATED;
    if (op->kind & ALLOCA_STARTS_DEAD) {
        object->is_alive = false;
        object_update_limits(object);
    }
    *register_at(m, op->dst) = pointer_to(object, 0);
}

/* Whether a lane of a masked access is switched on. */
static bool is_enabled(struct machine *m, const struct op *op)
{
    struct slot *condition = register_at(m, op->c), picked = *condition;
    if (m->setup.is_source)
        return definite(m, condition, "masks an access with");
    pick_value(m, &picked, 1);
    return !(picked.tag & TAG_POISON) && picked.bits;
}

static void note_volatile(struct machine *m)
{
    m->activity++;
    if (m->setup.is_source &&
        memory_effect_on(scopes_effects(m), MEMORY_INACCESSIBLE) != (MEMORY_READ | MEMORY_WRITE))
        undefined(m, "makes a volatile access that its memory attribute forbids");
}

/* The LangRef does not say whether a pointer that is based on an object may reach a device. */
static bool is_device_register(struct machine *m, const struct slot *pointer)
{
    return world_has(m, WORLD_DEVICES) && !(pointer->tag & TAG_STATE) &&
           (!m->setup.is_source || object_of(m, pointer->tag)->kind == OBJECT_NOTHING) &&
           !object_at(m, pointer->bits) && !(pointer->bits & (m->op->access->alignment - 1));
}

void do_load_or_store(struct machine *m, const struct op *op)
{
    const struct access *access = op->access;
    struct slot pointer = *register_at(m, op->a);
    if (op->c && !is_enabled(m, op))
        return;
    if (access->is_volatile && is_device_register(m, &pointer)) {
        for (uint32_t i = 0; op->action == DO_LOAD && i < access->shape->leaf_count; i++)
            scalar_fill(register_at(m, op->dst) + access->shape->leaves[i].slot,
                        access->shape->leaves[i].width, 0);
    } else if (op->action == DO_LOAD)
        memory_load(m, &pointer, access->shape, access->alignment, register_at(m, op->dst));
    else
        memory_store(m, &pointer, access->shape, access->alignment, register_at(m, op->b));
    for (uint32_t i = 0; op->action == DO_LOAD && i < access->shape->leaf_count; i++)
        if (access->shape->leaves[i].kind == LEAF_X86_FP80)
            free_malformed_float(m, register_at(m, op->dst) + access->shape->leaves[i].slot);
    if (op->kind && m->setup.is_source && view_has_initializes(object_of(m, pointer.tag)))
        undefined(m, "initializes memory with an atomic access");
    if (!access->is_volatile || !access->shape->store_bytes)
        return;
    note_volatile(m);
    if (m->setup.is_source && view_has_initializes(object_of(m, pointer.tag)))
        undefined(m, "initializes memory with a volatile access");
    trace_volatile(m, &pointer, access->shape, register_at(m, op->action == DO_STORE ? op->b : op->dst),
                   op->action == DO_STORE);
}

/* The source may always fail. Where it had no such choice, the target may fail once. */
void do_weak_success(struct machine *m, const struct op *op)
{
    struct slot *succeeds = register_at(m, op->dst);
    if (succeeds->tag & TAG_POISON || !(succeeds->bits | slot_mask(succeeds)))
        return;
    bool may_fail = !m->has_failed_weakly && !(m->checker && m->setup.source_trace->has_weak_success);
    if (m->trace)
        m->trace->has_weak_success = true;
    if (m->setup.is_source ? choose(m, 2) : may_fail && pick_bits(m, 0, 1) & 1) {
        *succeeds = slot_of(0);
        m->has_failed_weakly = true;
    }
}

void do_memory_transfer(struct machine *m, const struct op *op)
{
    uint64_t count = read_size(m, op->c, op->width, "transfers an amount that is");
    const struct slot *to = register_at(m, op->a), *from = register_at(m, op->b);
    if (op->kind & MEMORY_VOLATILE)
        note_volatile(m);
    if (op->action == DO_SET_MEMORY)
        memory_set(m, to, from, count);
    else
        memory_copy(m, to, from, count, op->kind & MEMORY_MAY_OVERLAP);
    if (op->kind & MEMORY_VOLATILE && count)
        trace_volatile_transfer(m, to, op->action == DO_COPY_MEMORY ? from : NULL, count);
}

void do_set_pattern(struct machine *m, const struct op *op)
{
    struct slot to = *register_at(m, op->a);
    uint64_t count = read_size(m, op->c, op->width, "repeats a pattern a number of times that is");
    for (uint64_t i = 0; i < count; i++, to.bits += op->number) {
        memory_store(m, &to, op->access->shape, 1, register_at(m, op->b));
        if (!op->access->is_volatile)
            continue;
        note_volatile(m);
        trace_volatile(m, &to, op->access->shape, register_at(m, op->b), true);
    }
}

void do_lifetime(struct machine *m, const struct op *op)
{
    struct object *object = object_of(m, register_at(m, op->a)->tag)->root;
    if (object->kind != OBJECT_STACK || object->is_released)
        return;
    spend_fuel(m, object->size_bytes / 16);
    if (op->kind)
        object_fill(object, 0, object->size_bytes, 0, undef_tag(m));
    if (op->kind && m->access_log)
        annotations_check_access(m, (struct place){.object = object}, object->size_bytes, ACCESS_WRITE);
    /* If it escapes again, that is a new object to the outside. */
    object->handle = 0;
    object->is_clean = false;
    object->is_alive = op->kind;
    object_update_limits(object);
}

/* The value is opaque. Its natural bits, which survive any copy, count the stack objects. */
void do_stack_save(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst);
    *dst = slot_of((uint64_t)m->stack.count + 1);
    if (m->setup.is_source)
        scalar_forget(dst, op->width, TAG_FREE);
}

/* The allocas at the start of a function belong to its frame, wherever they stand among its stacksaves. */
void do_stack_restore(struct machine *m, const struct op *op)
{
    struct slot saved = *register_at(m, op->a);
    saved.tag &= ~(uint32_t)TAG_FREE;
    uint64_t mark = definite(m, &saved, "restores the stack to") - 1;
    if (mark < m->frame->stack_mark || mark > m->stack.count)
        stop_unmodelled(m, UNMODELLED_UNPAIRED_STACKRESTORE);
    for (uint32_t i = (uint32_t)mark; !m->setup.is_source && i < m->stack.count; i++)
        if (m->stack.items[i]->is_static)
            mark = i + 1;
    stack_release_from(m, (uint32_t)mark);
}
