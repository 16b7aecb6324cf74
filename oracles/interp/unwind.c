/* Exceptions, as the Itanium personality delivers them. The caller of the module catches whatever gets out.
 */
#include "oracles/interp/calls.h"

/* `*offset` is where the class that `type` names lies in the exception. */
static bool is_caught_at(struct machine *m, const struct slot *type, uint64_t *offset)
{
    struct object *exception = object_of(m, m->exception.pointer.tag)->root;
    *offset = 0;
    if (!type->bits)
        return true;
    if (exception->thrown && exception->thrown->type.bits)
        return exception_has_base(m, exception, object_of(m, type->tag)->root, offset);
    return hash_finish(symbol_number(m, type) + m->setup.input->world.seed) & 1;
}

bool exception_is_caught_by(struct machine *m, const struct slot *type)
{
    return is_caught_at(m, type, &(uint64_t){0});
}

/* The selector of the first clause that takes the exception, or 0. A handler gets the part that it names. */
static int64_t find_clause(struct machine *m, const struct landing_pad *pad)
{
    for (const struct clause *clause = pad->clauses; clause < pad->clauses + pad->count; clause++) {
        const struct slot *types = register_at(m, clause->types);
        struct thrown *thrown = object_of(m, m->exception.pointer.tag)->root->thrown;
        bool is_listed = false;
        uint64_t offset = 0;
        for (uint32_t i = 0; i < clause->type_count; i++)
            is_listed |= is_caught_at(m, &types[i], &offset);
        if (thrown && is_listed && !clause->is_filter)
            thrown->base_offset = offset;
        if (is_listed != clause->is_filter)
            return clause->is_filter ? -1 : (int64_t)symbol_number(m, types);
    }
    return 0;
}

/* The unwinder passes over a pad that does not want the exception, but inlining may add clauses that do. */
static bool enters_pad(struct machine *m, const struct op *op)
{
    while (op->action != DO_LANDING_PAD && op->action != DO_STOP_UNMODELLED)
        op = op->action == DO_JUMP ? jump_target(op, op->c) : op + 1;
    if (m->setup.is_source && !object_of(m, m->exception.pointer.tag)->root->thrown)
        mark_unmodelled(m, UNMODELLED_UNUSUAL_RESUME);
    return op->action == DO_STOP_UNMODELLED || op->pad->is_cleanup || find_clause(m, op->pad) ||
           (m->setup.is_source && choose(m, 2));
}

const struct op *unwind(struct machine *m, const struct op *call)
{
    for (;;) {
        if (call) {
            m->op = call;
            if (call->kind & PROMISE_NOUNWIND)
                undefined(m, "unwinds despite nounwind");
            /* It may have to unwind where its funclet does. */
            if (!call->c && m->setup.is_source && call->call->signature.promises & PROMISE_IN_FUNCLET)
                undefined(m, "unwinds out of a funclet");
            if (call->c && enters_pad(m, jump_target(call, call->c)))
                return jump_target(call, call->c);
        }
        if (m->frame->function->signature.promises & PROMISE_NOUNWIND)
            undefined(m, "unwinds despite nounwind");
        call = m->frame->call;
        frame_leave(m, NULL);
        if (!call) {
            m->is_unwinding = true;
            return NULL;
        }
    }
}

/* Inlining changes the selector wherever it is not that of one of the pad's own catch clauses. */
void do_landing_pad(struct machine *m, const struct op *op)
{
    const struct shape *shape = op->pad->shape;
    int64_t selector = find_clause(m, op->pad);
    uint32_t resumed = m->exception.resumed_tag;
    m->fuel -= 8;
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        struct slot *dst = register_at(m, op->dst) + leaf->slot;
        scalar_fill(dst, leaf->width, m->setup.is_source ? resumed & TAG_POISON : 0);
        if (dst->tag)
            continue;
        *dst = leaf->kind == LEAF_POINTER ? m->exception.pointer
                                          : slot_of((uint64_t)selector & low_bits(leaf->width));
        if (leaf->kind != LEAF_POINTER && m->setup.is_source && (selector <= 0 || resumed))
            scalar_forget(dst, leaf->width, resumed);
    }
}

const struct op *do_resume(struct machine *m, const struct op *op)
{
    const struct slot *value = register_at(m, op->a);
    if (op->kind && m->setup.is_source)
        undefined(m, "unwinds out of a funclet");
    m->exception.resumed_tag = TAG_FREE;
    for (uint32_t i = op->shape->leaf_count; i--;) {
        const struct leaf *leaf = &op->shape->leaves[i];
        m->exception.resumed_tag |= scalar_state(value + leaf->slot, leaf->width);
        if (leaf->kind == LEAF_POINTER)
            m->exception.pointer = value[leaf->slot];
    }
    return unwind(m, NULL);
}
