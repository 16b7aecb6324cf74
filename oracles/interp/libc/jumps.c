/* setjmp.h. A jmp_buf holds the number of a saved context. */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

struct saved_context {
    struct jump_point point;
    uint64_t number, buffer_address;
    uint32_t depth; /* of calls from the library */
};

/* Frames are reused, but a later call in the same frame is younger than the context. */
static bool is_live(struct machine *m, const struct saved_context *context)
{
    const struct frame *frame = m->frame;
    for (; frame && frame->birth >= context->point.birth; frame = frame->caller)
        m->fuel--;
    return frame == context->point.frame;
}

/* Whether passes may know all the uses of the object in that call, and so delete stores before a longjmp. */
static bool is_private(const struct object *object, const struct frame *frame)
{
    return object->is_alive && object->root == object && object->kind != OBJECT_NOTHING &&
           (object->watchers ||
            ((object->kind == OBJECT_STACK || object->kind == OBJECT_HEAP) && object->birth > frame->birth));
}

static void save_context(struct machine *m, const struct call *call)
{
    struct host *host = host_of(m);
    struct slot buffer = pointer_argument(m, call, 0);
    use_hidden_state(m);
    if (!m->op || m->op->action != DO_CALL || call->site != m->op->call)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    while (host->contexts.count && !is_live(m, &VEC_LAST(&host->contexts)))
        host->contexts.count--;
    /* A loop that saves into one buffer must not use more and more memory. */
    if (host->contexts.count && VEC_LAST(&host->contexts).point.frame == m->frame &&
        VEC_LAST(&host->contexts).buffer_address == buffer.bits)
        host->contexts.count--;
    if (host->contexts.count == host->contexts.capacity)
        count_memory(m, 2 * sizeof(struct saved_context) * host->contexts.count);
    VEC_PUSH(&m->arena, &host->contexts,
             (struct saved_context){.point = {m->frame, m->op, m->births + 1},
                                    .number = ++host->context_count,
                                    .buffer_address = buffer.bits,
                                    .depth = m->depth});
    store_number(m, buffer, 0, 8, host->context_count);
    m->births++; /* only later writes are changes */
    return_number(call, 0);
    if (!m->setup.is_source)
        return;
    spend_fuel(m, m->objects.count / 4);
    VEC_FOR_EACH(object, &m->objects)
        if ((*object)->root == *object && (*object)->is_alive)
            object_note_next_write(*object);
}

static void long_jump(struct machine *m, const struct call *call)
{
    struct host *host = host_of(m);
    uint64_t number = load_number(m, pointer_argument(m, call, 0), 0, 8),
             value = definite_argument(m, call, 1);
    uint32_t index = host->contexts.count;
    use_hidden_state(m);
    while (index && host->contexts.items[index - 1].number > number)
        index--;
    if (!index || host->contexts.items[index - 1].number != number ||
        !is_live(m, &host->contexts.items[index - 1]))
        undefined(m, "jumps to a setjmp that is no longer in force");
    if (host->contexts.items[index - 1].depth != m->depth)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    if (m->setup.is_source && active_promises(m, 0) & PROMISE_WILLRETURN)
        undefined(m, "jumps away despite willreturn");
    host->jump_index = index - 1;
    host->jump_value = slot_of(MAX(value, 1));
    m->is_jumping = true;
}

/* Adds the private allocations to which `object` points. `is_marked` says that they are not private after
 * all. */
static void mark_pointees(struct machine *m, const struct object *object, GPtrArray *escaped)
{
    m->fuel -= (int64_t)(object->size_bytes / 16);
    for (uint64_t i = 0; i < object->size_bytes; i++) {
        if (object->tags[i] & TAG_POISON)
            continue;
        struct object *pointee = object_of(m, object->tags[i])->root;
        if (pointee->kind == OBJECT_HEAP && is_private(pointee, m->frame) && !pointee->watchers &&
            !pointee->is_marked) {
            pointee->is_marked = true;
            g_ptr_array_add(escaped, pointee);
        }
    }
}

static void mark_escaped_objects(struct machine *m)
{
    g_autoptr(GPtrArray) escaped = g_ptr_array_new();
    VEC_FOR_EACH(each, &m->objects)
        if ((*each)->is_alive && (*each)->root == *each && !is_private(*each, m->frame))
            mark_pointees(m, *each, escaped);
    for (guint i = 0; i < escaped->len; i++)
        mark_pointees(m, escaped->pdata[i], escaped);
}

static void mark_volatile_variables(struct machine *m)
{
    const struct function *function = m->frame->function;
    for (const struct op *op = function->ops; op < function->ops + function->op_count; op++) {
        if (op->action != DO_STORE || !op->access->is_volatile || register_at(m, op->a)->tag & TAG_STATE)
            continue;
        struct object *object = object_of(m, register_at(m, op->a)->tag);
        object->is_marked |=
            object->kind == OBJECT_STACK && object->size_bytes == op->access->shape->store_bytes;
    }
}

/* As in C, a local variable that has changed holds nothing, unless it is volatile. Passes treat an allocation
 * that has not escaped in the same way. */
static void forget_changed_locals(struct machine *m, uint64_t since)
{
    mark_escaped_objects(m);
    mark_volatile_variables(m);
    VEC_FOR_EACH(each, &m->objects) {
        struct object *object = *each;
        if (!object->is_marked && is_private(object, m->frame) &&
            (object->written_at >= since || object->birth > since)) {
            object_fill(object, 0, object->size_bytes, 0, new_poison(m, "it changed before a longjmp"));
            object->is_clean = false;
        }
        object->is_marked = false;
    }
}

const struct op *finish_long_jump(struct machine *m)
{
    struct host *host = host_of(m);
    struct jump_point point = host->contexts.items[host->jump_index].point;
    m->is_jumping = false;
    while (m->frame != point.frame)
        frame_leave(m, NULL);
    m->op = point.call;
    if (m->setup.is_source)
        forget_changed_locals(m, point.birth);
    *register_at(m, point.call->dst) = host->jump_value;
    return point.call + 1;
}

/* clang-format off */
const struct libc_function hosted_jumps[] = {
    {"setjmp", "i:p", save_context, 0}, {"_setjmp", "i:p", save_context, 0},
    {"sigsetjmp", "i:pi", save_context, 0}, {"__sigsetjmp", "i:pi", save_context, 0},
    {"longjmp", "v:pi", long_jump, 0}, {"_longjmp", "v:pi", long_jump, 0},
    {"siglongjmp", "v:pi", long_jump, 0}, {"__longjmp_chk", "v:pi", long_jump, 0},
    {0},
};
/* clang-format on */
