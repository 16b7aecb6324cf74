/*
 * Variable arguments. They all lie in one stack object. va_start fills in a va_list of the target's layout
 * that says that the registers are used up, so the code that a front end emits for va_arg finds them there
 * too.
 */
#include "oracles/interp/trace/external_model.h"

enum {
    X86_64_INTEGER_REGISTER_BYTES = 48,
    X86_64_REGISTER_BYTES = 176,
    WIDE_ALIGNMENT = 16,
    OUTSIDE_ARGUMENT_BYTES = 64
};

static uint64_t list_bytes(const struct machine *m)
{
    return m->program->va_list_layout == VA_LIST_X86_64    ? 24
           : m->program->va_list_layout == VA_LIST_AARCH64 ? 32
                                                           : scalar_shape(m, 0)->store_bytes;
}

static struct slot field(const struct slot *list, uint64_t offset)
{
    struct slot pointer = *list;
    pointer.bits += offset;
    return pointer;
}

static struct slot cursor_of(const struct machine *m, const struct slot *list)
{
    return field(list, m->program->va_list_layout == VA_LIST_X86_64 ? 8 : 0);
}

static uint64_t alignment_of(const struct machine *m, const struct shape *shape)
{
    return shape->store_bytes > 8 && (shape->is_scalar || shape->is_vector) ? WIDE_ALIGNMENT
                                                                            : scalar_shape(m, 0)->store_bytes;
}

static const struct usage *byval_of(const struct argument *argument)
{
    return argument->usage && argument->usage->is_byval ? argument->usage : NULL;
}

/* Returns where the argument lies, and moves `*end` past it. */
static uint64_t place_argument(const struct machine *m, const struct argument *argument, uint64_t *end)
{
    const struct usage *copied = byval_of(argument);
    uint64_t word_bytes = scalar_shape(m, 0)->store_bytes,
             offset = align_up(*end, copied ? MAX(copied->byval_alignment, word_bytes)
                                            : alignment_of(m, argument->shape));
    *end = align_up(offset + (copied ? copied->byval_bytes : argument->shape->store_bytes), word_bytes);
    return offset;
}

/* With no area, it only measures. */
static uint64_t lay_out(struct machine *m, const struct call *call, struct object *area)
{
    const struct signature *site = &call->site->signature;
    uint64_t end = 0;
    for (uint32_t i = call->callee->signature.count; i < site->count; i++) {
        const struct argument *argument = &site->arguments[i];
        const struct usage *copied = byval_of(argument);
        struct place place = {.object = area, .offset = place_argument(m, argument, &end)};
        if (area && copied)
            place_copy(place, (struct place){.object = object_of(m, call->arguments[i]->tag)->root},
                       copied->byval_bytes);
        else if (area)
            place_write(m, place, argument->shape, call->arguments[i]);
    }
    return end;
}

/* The caller of the module passes a few numbers. */
uint32_t varargs_pack(struct machine *m, const struct call *call)
{
    if (!m->frame) {
        struct object *area =
            object_new_movable(m, OBJECT_STACK, OUTSIDE_ARGUMENT_BYTES, OUTSIDE_ARGUMENT_BYTES);
        world_fill(area, 0, OUTSIDE_ARGUMENT_BYTES, m->setup.input->world.seed);
        return area->provenance;
    }
    struct object *area =
        object_new_movable(m, OBJECT_STACK, lay_out(m, call, NULL), (uint64_t)4 * WIDE_ALIGNMENT);
    lay_out(m, call, area);
    area->passed = &call->site->signature;
    return area->provenance;
}

/* The attributes of the first call still hold, since the pointers have kept their views. */
void varargs_forward(struct machine *m, struct call *call)
{
    struct object *area = m->objects.items[m->frame->variable_arguments];
    const struct signature *passed = area->passed;
    uint32_t count = passed ? passed->count - passed->fixed_count : OUTSIDE_ARGUMENT_BYTES / 8;
    spend_fuel(m, 8 * (uint64_t)count);
    count_memory(m, count * (sizeof(struct argument) + sizeof(struct slot *)) + area->size_bytes * SLOT);
    struct argument *arguments = ARENA_NEW(&m->arena, struct argument, count);
    struct slot **values = ARENA_NEW(&m->arena, struct slot *, count);
    uint64_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct argument *given = passed ? &passed->arguments[passed->fixed_count + i]
                                              : &(struct argument){.shape = scalar_shape(m, 8)};
        arguments[i] = (struct argument){.shape = given->shape, .usage = byval_of(given), .abi = given->abi};
        struct place place = {.object = area, .offset = place_argument(m, given, &end)};
        values[i] = ARENA_NEW(&m->arena, struct slot, given->shape->slots);
        if (arguments[i].usage)
            *values[i] = pointer_to(area, place.offset);
        else
            place_read(m, place, given->shape, values[i]);
    }
    call_add_arguments(m, call, arguments, values, count);
}

static void store_field(struct machine *m, const struct slot *list, uint64_t offset, uint32_t number)
{
    struct slot pointer = field(list, offset), value = slot_of(number);
    memory_store(m, &pointer, scalar_shape(m, 4), 1, &value);
}

static void start_list(struct machine *m, const struct slot *list)
{
    struct slot cursor = cursor_of(m, list),
                first = pointer_to(m->objects.items[m->frame->variable_arguments], 0), zero = {0};
    memory_set(m, list, &zero, list_bytes(m));
    memory_store(m, &cursor, scalar_shape(m, 0), 1, &first);
    if (m->program->va_list_layout == VA_LIST_X86_64) {
        store_field(m, list, 0, X86_64_INTEGER_REGISTER_BYTES);
        store_field(m, list, 4, X86_64_REGISTER_BYTES);
    }
}

void do_va_list(struct machine *m, const struct op *op)
{
    const struct slot *list = register_at(m, op->a);
    if (op->action == DO_VA_START)
        start_list(m, list);
    else if (op->action == DO_VA_COPY)
        memory_copy(m, list, register_at(m, op->b), list_bytes(m), true);
    else if (op->action == DO_VA_ARG)
        varargs_next(m, list, op->access->shape, register_at(m, op->dst));
    else if (m->setup.is_source)
        memory_set(m, list, &(struct slot){.tag = TAG_POISON}, list_bytes(m));
}

void varargs_next(struct machine *m, const struct slot *list, const struct shape *shape, struct slot *value)
{
    struct slot cursor = cursor_of(m, list), next;
    memory_load(m, &cursor, scalar_shape(m, 0), 1, &next);
    next.bits = align_up(next.bits, alignment_of(m, shape));
    memory_load(m, &next, shape, 1, value);
    next.bits = align_up(next.bits + shape->store_bytes, scalar_shape(m, 0)->store_bytes);
    memory_store(m, &cursor, scalar_shape(m, 0), 1, &next);
}
