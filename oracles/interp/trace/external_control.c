/*
 * The other ways in which an unknown function gets back into the module: it calls a function that it can
 * reach, or it makes an earlier call of a returns_twice function return again, as longjmp does.
 */
#include "ir/attributes.h"
#include "oracles/interp/trace/external_model.h"

enum { MAX_CALLBACKS = 4, MAX_CALLBACK_SLOTS = 64 };

static bool may_enter_module(const struct machine *m, unsigned effects)
{
    return effects == MEMORY_ANY_EFFECT && !(VEC_LAST(&m->scopes).promises & PROMISE_NOCALLBACK);
}

static bool can_be_called_back(const struct machine *m, const struct symbol *symbol)
{
    if (!symbol || symbol->kind != SYMBOL_FUNCTION || !symbol->is_defined || symbol->unmodelled ||
        symbol_is_interposed(m, symbol))
        return false;
    return argument_slots(&symbol->function->signature) <= MAX_CALLBACK_SLOTS &&
           !symbol->function->is_library_name;
}

/* The function that the input names, or else the last that it calls. NULL if this side has none. */
static const struct symbol *exported_callback(const struct machine *m, enum side side)
{
    const struct input *input = m->setup.input;
    const struct symbol_map *map = m->setup.symbol_map;
    if (input->world.callback)
        return map->symbols.items[input->world.callback - 1].sides[side];
    return input->call_count
               ? map->entries.items[input->calls[input->call_count - 1].entry].sides[side]->symbol
               : NULL;
}

static bool can_call_export(const struct machine *m)
{
    const struct symbol *source = exported_callback(m, SIDE_SOURCE),
                        *target = exported_callback(m, SIDE_TARGET);
    return can_be_called_back(m, source) && source->is_visible && target && target->is_visible &&
           target->is_defined &&
           source->function->signature.type_hash == target->function->signature.type_hash;
}

static bool points_to_callback(const struct machine *m, const struct slot *recorded)
{
    const struct handle *handle = has_handle(recorded) ? &m->trace->handles.items[handle_in(recorded)] : NULL;
    return handle && handle->address == recorded->bits && can_be_called_back(m, handle->symbol);
}

struct callback plan_callback(struct machine *m, const struct call *call, const struct event *event)
{
    struct callback callback = {.data_argument = -1}, none = {0};
    /* Whatever calls a running function again is part of a recursion. */
    if (!world_has(m, WORLD_CALLS_BACK) || m->is_in_callback || m->callbacks == MAX_CALLBACKS ||
        !may_enter_module(m, event->effects) ||
        VEC_LAST(&m->scopes).promises & (PROMISE_NORECURSE | PROMISE_RETURNS_TWICE))
        return none;
    for (uint32_t i = 0; i < event->site->count; i++) {
        if (!shape_is_pointer(event->site->arguments[i].shape) || !has_handle(event->values[i]))
            continue;
        const struct object *through = object_of(m, call->arguments[i]->tag);
        bool is_function = points_to_callback(m, event->values[i]);
        /* The callback's own external calls would know nothing of the attributes of this argument. */
        if (!is_function && through->kind == OBJECT_VIEW && through->scope == m->scopes.count)
            return none;
        if (is_function && scopes_allow(m, through, ACCESS_READ))
            callback = (struct callback){CALLBACK_ARGUMENT, i, callback.data_argument};
        else if (!is_function && through->size_bytes &&
                 !m->trace->handles.items[handle_in(event->values[i])].is_loose)
            callback.data_argument = (int)i;
    }
    VEC_FOR_EACH(index, &m->trace->exposed) {
        const struct handle *handle = &m->trace->handles.items[*index];
        if (!callback.kind && handle->may_be_written && handle->passed_in_event != m->trace->events.count &&
            can_be_called_back(m, handle->symbol))
            callback = (struct callback){CALLBACK_HANDLE, *index, callback.data_argument};
    }
    if ((m->setup.input->world.callback || !callback.kind) && can_call_export(m))
        callback.kind = CALLBACK_EXPORT;
    return callback;
}

static const struct function *find_callback(struct machine *m, const struct call *call,
                                            struct callback callback)
{
    if (callback.kind == CALLBACK_EXPORT)
        return exported_callback(m, m->setup.side)->function;
    if (callback.kind == CALLBACK_ARGUMENT)
        return function_at(m, call->arguments[callback.index]);
    struct slot pointer = own_start(m, callback.index);
    return function_at(m, &pointer);
}

/* What the source's function takes. The target's may have an integer in place of a pointer, or other claims.
 */
static const struct signature *source_signature(const struct machine *m, const struct event *event,
                                                struct callback callback)
{
    const struct trace *trace = m->trace ? m->trace : m->setup.source_trace;
    if (callback.kind == CALLBACK_EXPORT)
        return &exported_callback(m, SIDE_SOURCE)->function->signature;
    uint32_t handle =
        callback.kind == CALLBACK_HANDLE ? callback.index : handle_in(event->values[callback.index]);
    return &trace->handles.items[handle].symbol->function->signature;
}

void play_callback(struct machine *m, const struct call *call, const struct event *event)
{
    struct callback callback = event->callback;
    if (!callback.kind)
        return;
    if (VEC_LAST(&m->scopes).promises & PROMISE_NOCALLBACK)
        undefined(m, "calls back despite nocallback");
    const struct function *function = find_callback(m, call, callback);
    const struct signature *expected = source_signature(m, event, callback);
    if (!function || function->signature.type_hash != expected->type_hash ||
        function->signature.convention != expected->convention)
        undefined(m, "hands out a function of the wrong type");
    struct slot arguments[MAX_CALLBACK_SLOTS],
        *result = ARENA_NEW(&m->arena, struct slot, expected->result.shape->slots + 1);
    m->callbacks++;
    world_arguments(m, expected, callback.data_argument < 0 ? NULL : call->arguments[callback.data_argument],
                    arguments);
    convert_arguments(arguments, expected, &function->signature);
    /* With no idle frame, a second call of a running function takes the path that checks norecurse. */
    for (const struct frame *frame = m->frame; frame; frame = frame->caller, m->fuel--)
        m->pools[frame->function->index].idle = NULL;
    m->is_in_callback = true;
    m->outside_promises =
        VEC_LAST(&m->scopes).promises & (PROMISE_WILLRETURN | PROMISE_NOFREE | PROMISE_NOSYNC);
    if (m->checker)
        m->checker->is_in_event = false;
    trace_return(m, function->signature.result.shape,
                 call_back(m, function, arguments, result) ? result : NULL);
    m->outside_promises = 0;
    m->is_in_callback = false;
}

bool may_return_twice(const struct machine *m, const struct call *call, unsigned effects)
{
    return world_has(m, WORLD_JUMPS) && call->site->signature.promises & PROMISE_RETURNS_TWICE &&
           m->depth == 1 && may_enter_module(m, effects) && call->site->signature.result.shape->slots <= 1 &&
           !call->callee->signature.result.claims &&
           returned_argument(&call->callee->signature, call->site->signature.result.shape) < 0 &&
           returned_argument(&call->site->signature, call->site->signature.result.shape) < 0;
}

static bool is_local(const struct object *object)
{
    return (object->kind == OBJECT_STACK || object->kind == OBJECT_HEAP) && object->is_alive;
}

void set_jump_point(struct machine *m)
{
    m->frame->is_plain = false;
    m->jump_point = (struct jump_point){m->frame, m->op, ++m->births};
    spend_fuel(m, m->objects.count);
    VEC_FOR_EACH(object, &m->objects)
        if (is_local(*object))
            object_note_next_write(*object);
}

bool may_jump_back(struct machine *m, unsigned effects)
{
    return m->jump_point.frame && m->depth == 1 && !m->views.count && may_enter_module(m, effects) &&
           !(active_promises(m, 0) & (PROMISE_WILLRETURN | PROMISE_NOCALLBACK));
}

/* As in C, a local variable that has changed since the first return holds nothing after the second. */
const struct op *jump_back(struct machine *m)
{
    struct jump_point point = m->jump_point;
    m->is_jumping = false;
    if (!point.frame)
        undefined(m, "jumps back into a function that has returned");
    while (m->frame != point.frame)
        frame_leave(m, NULL);
    m->jump_point.frame = NULL;
    VEC_FOR_EACH(each, &m->objects) {
        struct object *object = *each;
        if (m->setup.is_source && is_local(object) &&
            (object->written_at >= point.birth || object->birth > point.birth)) {
            object_fill(object, 0, object->size_bytes, 0, new_poison(m, "it changed before a longjmp"));
            object->is_clean = false;
        }
    }
    const struct shape *result = point.call->call->signature.result.shape;
    if (result->slots)
        *register_at(m, point.call->dst) = slot_of(result->leaves->kind == LEAF_INTEGER);
    return point.call + 1;
}
