/* The Itanium C++ ABI's functions for throwing and catching. On an exception that the run has not seen, each
 * is an unknown function. */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

/* Which exception a function is about. */
enum { OF_ARGUMENT = 1, OF_HANDLER };

bool is_about_foreign_exception(struct machine *m, const struct call *call)
{
    const struct libc_function *row = libc_exceptions;
    while (row->name && !(call->callee && row == call->callee->libc))
        row++;
    if (!row->variant)
        return false;
    if (row->variant == OF_HANDLER)
        return !m->library->caught.count;
    const struct object *object = pointer_object(m, call->arguments[0]);
    return !(call->arguments[0]->tag & TAG_POISON) && !(object && object->root->thrown);
}

static struct object *exception_at(struct machine *m, const struct slot *pointer)
{
    struct slot chosen = *pointer;
    definite(m, &chosen, "throws or catches");
    struct object *object = pointer_object(m, &chosen);
    if (!object || !object->root->thrown || !object->root->is_alive)
        undefined(m, "uses an exception that no longer exists");
    return object->root;
}

static struct object *innermost_caught(struct machine *m)
{
    return exception_at(m, &VEC_LAST(&m->library->caught));
}

static struct slot new_exception(struct machine *m, uint64_t size_bytes)
{
    struct slot pointer = heap_allocate(m, size_bytes, 0, false);
    count_memory(m, sizeof(struct thrown));
    object_of(m, pointer.tag)->thrown = ARENA_NEW(&m->arena, struct thrown, 1);
    return pointer;
}

static void allocate_exception(struct machine *m, const struct call *call)
{
    *call->result = new_exception(m, definite_argument(m, call, 0));
}

static void free_exception(struct machine *m, const struct call *call)
{
    object_release(m, exception_at(m, call->arguments[0]));
}

static void raise_exception(struct machine *m, struct object *object)
{
    m->exception = (struct exception){.pointer = pointer_to(object, 0)};
    m->library->is_throwing = true;
}

struct slot throw_new(struct machine *m, uint64_t size_bytes, struct slot type)
{
    struct slot pointer = new_exception(m, size_bytes);
    object_of(m, pointer.tag)->thrown->type = type;
    raise_exception(m, object_of(m, pointer.tag));
    return pointer;
}

static void throw_exception(struct machine *m, const struct call *call)
{
    struct object *object = exception_at(m, call->arguments[0]);
    for (int i = 1; i < 3; i++) {
        definite(m, call->arguments[i], "throws with");
        call->arguments[i]->tag = tag_of(object_of(m, call->arguments[i]->tag)->root->provenance);
    }
    object->thrown->type = *call->arguments[1];
    object->thrown->destructor = *call->arguments[2];
    raise_exception(m, object);
}

static void rethrow_exception(struct machine *m, const struct call *call G_GNUC_UNUSED)
{
    struct object *object = innermost_caught(m);
    object->thrown->is_rethrown = true;
    raise_exception(m, object);
}

static bool is_pointer_type(const struct machine *m, const struct slot *type)
{
    const struct symbol *symbol = object_of(m, type->tag)->symbol;
    return symbol && g_str_has_prefix(symbol->name, "_ZTIP");
}

/* A handler of a pointer gets the pointer itself. */
static void get_exception(struct machine *m, const struct call *call)
{
    struct object *object = exception_at(m, call->arguments[0]);
    struct slot pointer = *call->result = pointer_to(object, object->thrown->base_offset);
    if (is_pointer_type(m, &object->thrown->type))
        memory_load(m, &pointer, scalar_shape(m, 0), 1, call->result);
}

static void begin_catch(struct machine *m, const struct call *call)
{
    struct object *object = exception_at(m, call->arguments[0]);
    object->thrown->handlers++;
    object->thrown->is_rethrown = false;
    m->activity++;
    VEC_PUSH(&m->arena, &m->library->caught, pointer_to(object, 0));
    get_exception(m, call);
}

static void end_catch(struct machine *m, const struct call *call G_GNUC_UNUSED)
{
    struct object *object = innermost_caught(m);
    struct slot pointer = VEC_POP(&m->library->caught), ignored;
    m->activity++;
    if (--object->thrown->handlers || object->thrown->is_rethrown)
        return;
    if (object->thrown->destructor.bits)
        m->library->is_throwing = !call_pointer(m, &object->thrown->destructor, &pointer, 1, &ignored);
    object_release(m, object);
}

const struct libc_function libc_exceptions[] = {
    {"__cxa_allocate_exception", "p:i", allocate_exception, 0},
    {"__cxa_free_exception", "v:p", free_exception, OF_ARGUMENT},
    {"__cxa_throw", "v:ppp", throw_exception, OF_ARGUMENT},
    {"__cxa_rethrow", "v:", rethrow_exception, OF_HANDLER},
    {"__cxa_get_exception_ptr", "p:p", get_exception, OF_ARGUMENT},
    {"__cxa_begin_catch", "p:p", begin_catch, OF_ARGUMENT},
    {"__cxa_end_catch", "v:", end_catch, OF_HANDLER},
    {0},
};
