/*
 * An intrinsic becomes plain operations. Where its call promises more than its declaration, as `tail` or an
 * added `readonly` does, they run in a scope like that of any other call. What the declaration itself says is
 * left out: memcpy may copy a range onto itself, although its parameters are noalias.
 */
#include "oracles/interp/lower/lower.h"

static const struct usage *added_usage(struct lowering *l, const struct usage *usage,
                                       const struct usage *declared)
{
    static const struct usage none;
    if (!usage)
        return NULL;
    declared = declared ? declared : &none;
    struct usage added = {.rules = usage->rules & ~declared->rules,
                          .uncaptured = usage->uncaptured & ~declared->uncaptured,
                          .unreturned = usage->unreturned & ~declared->uncaptured,
                          .is_returned = usage->is_returned && !declared->is_returned,
                          .initialized_count = usage->initialized_count,
                          .initialized = usage->initialized};
    return added.rules || added.uncaptured || added.is_returned || added.initialized_count
               ? arena_copy(l->arena, &added, sizeof added)
               : NULL;
}

static bool has_pointer(const struct shape *shape)
{
    return shape->leaf_count && shape->leaves->kind == LEAF_POINTER;
}

static bool may_promise_more(const struct signature *site)
{
    bool may = site->effects != MEMORY_ANY_EFFECT || site->promises & PROMISE_NORETURN || site->result.usage;
    for (const struct argument *argument = site->arguments; argument < site->arguments + site->count;
         argument++)
        may |= argument->usage || (site->promises & PROMISE_TAIL && has_pointer(argument->shape));
    return may;
}

/* These have effects that no scope notices, and passes that believe the call would move or delete them. */
static bool denies_effect(LLVMValueRef call, const struct signature *added)
{
    if (inst_is_intrinsic(call, "llvm.lifetime.start") || inst_is_intrinsic(call, "llvm.lifetime.end"))
        return LLVMIsAAllocaInst(operand(call, 0)) &&
               (added->effects != MEMORY_ANY_EFFECT || added->promises & PROMISE_TAIL ||
                (added->arguments->usage && added->arguments->usage->rules & USAGE_NO_WRITE));
    return added->effects != MEMORY_ANY_EFFECT &&
           (inst_is_intrinsic(call, "llvm.stacksave") || inst_is_intrinsic(call, "llvm.stackrestore") ||
            inst_is_intrinsic(call, "llvm.experimental.noalias.scope.decl"));
}

const struct call_site *emit_intrinsic_scope(struct lowering *l, LLVMValueRef call, struct signature *site)
{
    if (!may_promise_more(site))
        return NULL;
    struct signature declared, added = *site;
    lower_signature(l, LLVMGetCalledValue(call), &declared);
    struct argument *arguments = arena_copy(l->arena, site->arguments, site->count * sizeof *arguments);
    added.arguments = arguments;
    added.effects = (site->effects | ~declared.effects) & MEMORY_ANY_EFFECT;
    added.promises =
        site->promises & ~declared.promises & (PROMISE_NORETURN | (declared.effects ? PROMISE_TAIL : 0));
    added.result.usage = added_usage(l, site->result.usage, declared.result.usage);
    bool needs_views = added.effects != MEMORY_ANY_EFFECT;
    for (uint32_t i = 0; i < site->count; i++) {
        arguments[i].usage =
            added_usage(l, arguments[i].usage, i < declared.count ? declared.arguments[i].usage : NULL);
        needs_views |= arguments[i].usage != NULL;
    }
    if (!may_promise_more(&added))
        return NULL;
    for (uint32_t i = 0; needs_views && i < site->count; i++) {
        if (!has_pointer(arguments[i].shape))
            continue;
        arguments[i].at = new_registers(l, arguments[i].shape->slots);
        emit_move(l, arguments[i].at, site->arguments[i].at, arguments[i].shape->slots);
        ((struct argument *)site->arguments)[i].at = arguments[i].at;
    }
    const struct call_site *scope =
        arena_copy(l->arena, &(struct call_site){.signature = added}, sizeof *scope);
    struct op *op = emit_op(l, DO_OPEN_SCOPE, NO_REG, NO_REG, NO_REG);
    op->call = scope;
    op->kind = denies_effect(call, &added);
    return scope;
}
