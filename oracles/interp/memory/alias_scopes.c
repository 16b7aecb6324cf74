/*
 * `!alias.scope` and `!noalias` on the target's loads and stores. An access is compared with the recent ones
 * of its call, back to the last declaration of a scope or the last time that it ran itself. As with the
 * `noalias` attribute, a read that breaks the promise gives poison, since passes speculate loads.
 */
#include "oracles/interp/operations.h"

static bool has_scope(struct alias_scope_list list, uintptr_t id)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].id == id)
            return true;
    return false;
}

/* Whether, in some domain, all of `scopes` are among `excluded`. */
static bool is_excluded(struct alias_scope_list scopes, struct alias_scope_list excluded)
{
    for (uint32_t i = 0; i < scopes.count; i++) {
        bool is_covered = true;
        for (uint32_t j = 0; j < scopes.count; j++)
            is_covered &=
                scopes.items[j].domain != scopes.items[i].domain || has_scope(excluded, scopes.items[j].id);
        if (is_covered)
            return true;
    }
    return false;
}

static bool conflicts(const struct scoped_access *earlier, const struct scoped_access *access)
{
    const struct alias_scopes *first = earlier->op->scopes, *second = access->op->scopes;
    return first->is_store && earlier->object_birth == access->object_birth &&
           earlier->address < access->address + second->shape->store_bytes &&
           access->address < earlier->address + first->shape->store_bytes &&
           (is_excluded(first->within, second->apart_from) || is_excluded(second->within, first->apart_from));
}

static bool has_run(const struct machine *m, const struct op *op)
{
    for (uint32_t i = 0; i < m->scoped.count; i++)
        if (m->scoped.accesses[i].op == op)
            return true;
    return false;
}

static void break_promise(struct machine *m, const struct op *op)
{
    const char *why = "accesses memory that its alias scopes exclude";
    const struct shape *shape = op->scopes->shape;
    if (op->scopes->is_store)
        undefined(m, why);
    uint32_t poison = new_poison(m, why);
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++)
        scalar_fill(register_at(m, op->dst) + leaf->slot, leaf->width, poison);
}

void do_check_scopes(struct machine *m, const struct op *op)
{
    if (m->setup.is_source)
        return;
    if (!op->scopes || !m->frame->scope_period || m->frame->scope_period != m->scoped.period ||
        m->scoped.count == MAX_SCOPED_ACCESSES || has_run(m, op)) {
        m->frame->scope_period = ++m->scoped.period;
        m->scoped.count = 0;
    }
    const struct slot *pointer = register_at(m, op->a);
    if (!op->scopes || pointer->tag & TAG_STATE || !op->scopes->shape->store_bytes)
        return;
    struct scoped_access access = {op, pointer->bits, object_of(m, pointer->tag)->root->birth};
    for (uint32_t i = 0; i < m->scoped.count; i++)
        if (conflicts(&m->scoped.accesses[i], &access))
            break_promise(m, op);
    m->scoped.accesses[m->scoped.count++] = access;
}
