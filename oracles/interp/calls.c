#include "oracles/interp/calls.h"

#include "ir/attributes.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"

enum { MAX_CALLBACK_DEPTH = 200, NEW_FRAME_FUEL = 64 };

static const struct signature unknown = {.effects = MEMORY_ANY_EFFECT};

static struct frame *frame_new(struct machine *m, const struct function *function)
{
    spend_fuel(m, NEW_FRAME_FUEL + function->frame_slots / 4);
    struct frame *frame = block_new(m, sizeof *frame + (uint64_t)function->frame_slots * SLOT);
    frame->function = function;
    memcpy(frame->slots, function->frame, (size_t)function->frame_slots * SLOT);
    for (uint32_t i = 0; m->setup.relaxations & RELAX_UNDEF && i < function->frame_slots; i++)
        if (frame->slots[i].tag & TAG_UNDEF)
            frame->slots[i].tag = TAG_POISON;
    if (!m->pools[function->index].was_used && function->symbol)
        VEC_PUSH(&m->arena, &m->coverage.entered_functions, function);
    m->pools[function->index].was_used = true;
    if (!m->unenforced)
        m->unenforced = function->unenforced || m->access_log ? function->unenforced : function->annotation;
    return frame;
}

static bool needs_scope(const struct signature *signature, bool has_stack_objects)
{
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->arguments[i].usage)
            return true;
    return signature->effects != MEMORY_ANY_EFFECT ||
           (signature->promises & PROMISE_TAIL && has_stack_objects);
}

/* Every call between a function and its recursive call is part of the cycle. */
static void check_cycle(struct machine *m, const struct function *function)
{
    for (const struct frame *frame = m->frame; frame->function != function; frame = frame->caller, m->fuel--)
        if (frame_promises(frame) & PROMISE_NORECURSE)
            undefined(m, "is part of a recursion despite norecurse");
}

static const struct op *frame_enter(struct machine *m, const struct call *call, const struct op *op)
{
    const struct function *function = call->callee;
    const struct signature *site = &call->site->signature, *signature = &function->signature;
    struct frame_pool *pool = &m->pools[function->index];
    if (pool->active && (signature->promises | site->promises) & PROMISE_NORECURSE)
        undefined(m, "calls a norecurse function that is already running");
    if (pool->active && m->setup.is_source && m->is_in_callback)
        check_cycle(m, function);
    bool is_new = !pool->idle;
    struct frame *frame = is_new ? frame_new(m, function) : pool->idle;
    pool->idle = is_new ? NULL : frame->caller;
    pool->active++;
    *frame = (struct frame){.caller = m->frame,
                            .function = function,
                            .call = op,
                            .result = call->result,
                            .birth = m->births,
                            .stack_mark = m->stack.count,
                            .has_scope = needs_scope(site, op && m->stack.count > m->frame->stack_mark) ||
                                         needs_scope(signature, false)};
    frame->is_plain = op && !frame->has_scope && !site->result.usage && !signature->result.usage &&
                      site->result.shape->slots <= 1 &&
                      !((signature->promises | site->promises) & PROMISE_NORETURN) &&
                      site->pointer_hash == signature->pointer_hash;
    if (frame->has_scope)
        scope_open(m, site, signature, call->arguments);
    if (signature->is_variadic)
        frame->variable_arguments = varargs_pack(m, call);
    for (uint32_t i = 0; i < signature->count; i++)
        memcpy((char *)frame->slots + signature->arguments[i].at, call->arguments[i],
               (size_t)signature->arguments[i].shape->slots * SLOT);
    m->frame = frame;
    return function->ops + (is_new ? function->prologue : 0);
}

void frame_leave(struct machine *m, struct slot *result)
{
    struct frame *frame = m->frame;
    struct frame_pool *pool = &m->pools[frame->function->index];
    if (frame->has_scope)
        scope_close(m, result);
    if (m->stack.count != frame->stack_mark)
        stack_release_from(m, frame->stack_mark);
    if (frame == m->cycle.frame)
        m->cycle.frame = NULL;
    if (frame == m->jump_point.frame)
        m->jump_point.frame = NULL;
    m->frame = frame->caller;
    frame->caller = pool->idle;
    pool->idle = frame;
    pool->active--;
}

/* Where a pass lets integers and pointers of one width stand for each other, as the ABI does. */
static void convert(struct slot *value, const struct shape *from, const struct shape *to)
{
    for (uint32_t i = 0; i < to->leaf_count; i++) {
        struct slot *slot = &value[to->leaves[i].slot];
        if (from->leaves[i].kind != to->leaves[i].kind && !(slot->tag & TAG_POISON))
            slot->tag = (slot->tag & TAG_STATE) |
                        (to->leaves[i].kind == LEAF_POINTER ? tag_of(PROVENANCE_UNKNOWN) : 0);
    }
}

void convert_arguments(struct slot *row, const struct signature *from, const struct signature *to)
{
    for (uint32_t i = 0; i < to->count; row += to->arguments[i++].shape->slots)
        convert(row, from->arguments[i].shape, to->arguments[i].shape);
}

static void check_new_result(struct machine *m, const struct shape *shape, const struct slot *result,
                             uint64_t births)
{
    const struct object *object = object_of(m, result->tag)->root;
    if (shape_is_pointer(shape) && !(result->tag & TAG_STATE) && result->bits &&
        object->kind != OBJECT_NOTHING && object->birth <= births)
        undefined(m, "returns what is not a new object despite noalias");
}

const struct op *do_return(struct machine *m, const struct op *op)
{
    struct frame *frame = m->frame;
    const struct op *call = frame->call;
    if ((frame->function->signature.promises | (call ? call->kind : 0)) & PROMISE_NORETURN)
        undefined(m, "returns despite noreturn");
    m->fuel -= op->fuel;
    struct slot *result =
        op->c ? memcpy(frame->result, register_at(m, op->a), (size_t)op->c * SLOT) : register_at(m, NO_REG);
    if (call)
        convert(result, frame->function->signature.result.shape, call->call->signature.result.shape);
    if (frame->function->signature.result.usage || (call && call->call->signature.result.usage))
        check_new_result(m, frame->function->signature.result.shape, result, frame->birth);
    frame_leave(m, result);
    /* Its own stack objects are gone by now. */
    const struct argument *declared = &frame->function->signature.result;
    if (m->setup.is_source && declared->claims && declared->claims->dereferenceable_bytes)
        check_value_claims(m, declared->claims, declared->shape, result);
    m->is_unwinding = false;
    return call ? call + 1 : NULL;
}

const struct function *function_at(struct machine *m, const struct slot *pointer)
{
    struct slot chosen = *pointer;
    definite(m, &chosen, "calls");
    const struct object *object = pointer_object(m, &chosen);
    if (!object && m->setup.is_source && chosen.tag)
        stop_unmodelled(m, UNMODELLED_CALL_PROVENANCE);
    const struct object *root = object ? object->root : NULL;
    bool is_function =
        root && (root == m->opaque_function || (root->symbol && root->symbol->kind == SYMBOL_FUNCTION));
    m->hints.called_object = root ? root->number : 0;
    if (!is_function || chosen.bits != root->address)
        undefined(m, "calls what is not a function");
    if (root->symbol && root->symbol->unmodelled)
        stop_unmodelled(m, root->symbol->unmodelled);
    return root->symbol ? root->symbol->function : NULL;
}

static void check_signature(struct machine *m, const struct call *call)
{
    const struct signature *site = &call->site->signature, *callee = &call->callee->signature;
    if (site->convention != callee->convention)
        undefined(m, "calls a function with the wrong calling convention");
    if (site->type_hash != callee->type_hash ||
        (m->setup.is_source && site->pointer_hash != callee->pointer_hash))
        undefined(m, "calls a function with the wrong type");
    for (uint32_t i = 0; site->pointer_hash != callee->pointer_hash && i < callee->count; i++)
        convert(call->arguments[i], site->arguments[i].shape, callee->arguments[i].shape);
}

/* Lowering has done the same for a direct call, which need not come this way. */
static void check_joint_arguments(struct machine *m, const struct call *call)
{
    const struct signature *site = &call->site->signature, *callee = &call->callee->signature;
    for (uint32_t i = 0; i < callee->count; i++) {
        if (!is_noundef(site->arguments[i].claims) || !callee->arguments[i].claims)
            continue;
        struct claims joint = joint_claims(callee->arguments[i].claims);
        check_value_claims(m, &joint, callee->arguments[i].shape, call->arguments[i]);
    }
}

void do_joint_result(struct machine *m, const struct op *op)
{
    const struct object *object = pointer_object(m, register_at(m, op->a));
    const struct symbol *callee = object ? object->root->symbol : NULL;
    struct claims joint = joint_claims(NULL);
    if (callee && callee->kind == SYMBOL_FUNCTION && is_noundef(callee->function->signature.result.claims))
        check_value_claims(m, &joint, op->shape, register_at(m, op->b));
}

static bool has_undefined_scalar(const struct shape *shape, const struct slot *value)
{
    for (uint32_t i = 0; i < shape->slots; i++)
        if (value[i].tag & (TAG_POISON | TAG_UNDEF))
            return true;
    return false;
}

/* The model of an unknown function knows nothing of these promises, so a run in which it breaks one is void.
 */
static void check_outside_result(struct machine *m, const struct call *call, unsigned promises,
                                 uint64_t births)
{
    const struct signature *site = &call->site->signature;
    bool had_undefined = false;
    for (uint32_t i = 0; promises & PROMISE_NO_NEW_POISON && i < site->count; i++)
        had_undefined |= has_undefined_scalar(site->arguments[i].shape, call->arguments[i]);
    if (promises & PROMISE_NO_NEW_POISON && !had_undefined &&
        has_undefined_scalar(site->result.shape, call->result))
        undefined(m, "returns poison or undef despite nocreateundeforpoison");
    if (site->result.usage || (call->callee && call->callee->signature.result.usage))
        check_new_result(m, site->result.shape, call->result, births);
    if (call->callee && call->callee->aligning_parameter >= 0 && site->result.shape->is_scalar) {
        uint64_t alignment = call->arguments[call->callee->aligning_parameter]->bits;
        if (call->result->bits & (alignment - 1) || (call->result->bits && alignment & (alignment - 1)))
            undefined(m, "returns what is not aligned as allocalign says");
    }
}

/* Whether the input has put a function of its own in place of the library's. */
static bool is_replaced(const struct machine *m, const struct function *callee)
{
    const struct symbol *source =
        symbol_map_find(m->setup.symbol_map, m->setup.side, callee->symbol)->sides[SIDE_SOURCE];
    return world_has(m, WORLD_INTERPOSES) && source && source->function->is_nobuiltin;
}

/* A definition checks its own claims. Those of a declaration are checked here. */
static bool call_declaration(struct machine *m, const struct call *call)
{
    const struct signature *site = &call->site->signature,
                           *callee = call->callee ? &call->callee->signature : &unknown;
    uint32_t stack_mark = m->stack.count;
    uint64_t births = m->births;
    if (call->callee && call->callee->unkept_promise)
        mark_unmodelled(m, call->callee->unkept_promise);
    for (uint32_t i = 0; i < callee->count; i++)
        check_value_claims(m, callee->arguments[i].claims, callee->arguments[i].shape, call->arguments[i]);
    scope_open(m, site, callee, call->arguments);
    bool returns = libc_model(m, call) && !(call->callee && is_replaced(m, call->callee))
                       ? libc_call(m, call)
                       : call_outside(m, call);
    if (returns && call->callee && call->callee->hosted == &hosted_barrier)
        hosted_barrier.run(m, call); /* an unknown function in all but its result */
    if (!m->is_jumping &&
        (site->promises | callee->promises) & (returns ? PROMISE_NORETURN : PROMISE_NOUNWIND))
        undefined(m, returns ? "returns despite noreturn" : "unwinds despite nounwind");
    scope_close(m, returns ? call->result : NULL);
    stack_release_from(m, stack_mark);
    if (returns)
        check_value_claims(m, callee->result.claims, site->result.shape, call->result);
    if (returns && m->setup.is_source)
        check_outside_result(m, call, site->promises | callee->promises, births);
    return returns;
}

static uint64_t arguments_bytes(const struct signature *signature)
{
    return signature->count * sizeof(struct slot *) + argument_slots(signature) * SLOT;
}

/* Copies the arguments from `row`, or where that is NULL from the registers that the signature names. */
static struct slot **copy_arguments(struct machine *m, const struct signature *signature,
                                    const struct slot *row)
{
    struct slot **arguments = block_new(m, arguments_bytes(signature)),
                *first = (struct slot *)(arguments + signature->count), *next = first;
    for (uint32_t i = 0; i < signature->count; i++) {
        uint32_t slots = signature->arguments[i].shape->slots;
        arguments[i] = memcpy(next, row ? row + (next - first) : register_at(m, signature->arguments[i].at),
                              (size_t)slots * SLOT);
        next += slots;
    }
    return arguments;
}

static void check_callees(struct machine *m, const struct call *call)
{
    bool is_listed = !call->site->callees.count;
    VEC_FOR_EACH(symbol, &call->site->callees)
        is_listed |= (*symbol)->function == call->callee;

    if (!is_listed)
        undefined(m, "calls a function that its !callees does not list");
}

const struct op *do_call(struct machine *m, const struct op *op)
{
    const struct signature *site = &op->call->signature;
    memory_collect(m);
    spend_fuel(m, 8);
    struct slot **arguments = copy_arguments(m, site, NULL);
    struct call call = {.site = op->call,
                        .callee = function_at(m, register_at(m, op->a)),
                        .arguments = arguments,
                        .result = register_at(m, op->dst)};
    if (site->promises & PROMISE_FORWARDS)
        varargs_forward(m, &call);
    check_callees(m, &call);
    if (call.callee) {
        check_signature(m, &call);
        check_joint_arguments(m, &call);
        if (call.callee->is_library_name && !libc_model(m, &call) && !is_replaced(m, call.callee))
            mark_unmodelled(m, UNMODELLED_LIBRARY_FUNCTION);
    }
    bool has_body = call.callee && call.callee->ops && !symbol_is_interposed(m, call.callee->symbol);
    const struct op *next = has_body                     ? frame_enter(m, &call, op)
                            : call_declaration(m, &call) ? op + 1
                            : !m->is_jumping             ? unwind(m, op)
                            : call.callee && call.callee->hosted && libc_model(m, &call) ? finish_long_jump(m)
                                                                                         : jump_back(m);
    block_free(m, arguments, arguments_bytes(site));
    return next;
}

void do_check_allocation(struct machine *m, const struct op *op)
{
    struct call call = {.site = op->call,
                        .arguments = copy_arguments(m, &op->call->signature, NULL),
                        .result = register_at(m, op->a)};
    check_allocation(m, &call, op->call->allocator);
    block_free(m, call.arguments, arguments_bytes(&op->call->signature));
}

void do_open_scope(struct machine *m, const struct op *op)
{
    const struct signature *site = &op->call->signature;
    if (op->kind && m->setup.is_source)
        undefined(m, "calls an intrinsic whose effect the call denies");
    struct slot **arguments = block_new(m, site->count * sizeof *arguments);
    for (uint32_t i = 0; i < site->count; i++)
        arguments[i] = register_at(m, site->arguments[i].at);
    scope_open(m, site, &unknown, arguments);
    block_free(m, arguments, site->count * sizeof *arguments);
}

void do_close_scope(struct machine *m, const struct op *op)
{
    const struct signature *site = &op->call->signature;
    if (site->promises & PROMISE_NORETURN)
        undefined(m, "returns despite noreturn");
    scope_close(m, register_at(m, op->a));
    if (site->result.usage && m->setup.is_source)
        check_new_result(m, site->result.shape, register_at(m, op->a), m->births);
}

void call_add_arguments(struct machine *m, struct call *call, const struct argument *more,
                        struct slot *const *values, uint32_t count)
{
    uint32_t own = call->site->signature.count;
    count_memory(m, sizeof *call->site + (own + count) * (sizeof *more + sizeof *values + SLOT));
    struct call_site *site = arena_copy(&m->arena, call->site, sizeof *site);
    struct argument *arguments = ARENA_NEW(&m->arena, struct argument, own + count);
    struct slot **slots = ARENA_NEW(&m->arena, struct slot *, own + count);
    for (uint32_t i = 0; i < own + count; i++) {
        arguments[i] = i < own ? site->signature.arguments[i] : more[i - own];
        slots[i] = arena_copy(&m->arena, i < own ? call->arguments[i] : values[i - own],
                              (size_t)arguments[i].shape->slots * SLOT);
    }
    site->signature.arguments = arguments;
    site->signature.count += count;
    call->site = site;
    call->arguments = slots;
}

bool call_from_outside(struct machine *m, const struct call_site *site, const struct function *function,
                       const struct slot *arguments, struct slot *result)
{
    if (++m->depth > MAX_CALLBACK_DEPTH)
        stop_unmodelled(m, UNMODELLED_DEEP_CALLBACKS);
    struct call call = {.site = site,
                        .callee = function,
                        .arguments = copy_arguments(m, &site->signature, arguments),
                        .result = result};
    const struct op *outer = m->op;
    if (function && function->ops)
        execute(m, frame_enter(m, &call, NULL));
    else
        m->is_unwinding = !call_declaration(m, &call);
    block_free(m, call.arguments, arguments_bytes(&site->signature));
    m->op = outer;
    m->depth--;
    return !m->is_unwinding;
}

void never_return(struct machine *m, enum stop stop)
{
    unsigned promises = active_promises(m, 0);
    if (promises & PROMISE_WILLRETURN)
        undefined(m, "never returns, despite willreturn");
    if (stop == STOP_DIVERGED && promises & PROMISE_PROGRESS && m->setup.is_source &&
        !m->cycle.makes_progress)
        undefined(m, "never ends, despite mustprogress");
    stop_run(m, stop, "never returns");
}
