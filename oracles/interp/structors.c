/*
 * Global constructors and destructors. Those of one priority may run in any order. Both sides take the order
 * of the list, unless a pass has changed the list: then the source may choose.
 */
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/external_model.h"

enum { MAIN_ARGUMENTS = 3 };

struct structor_queue {
    struct structor *next, *end;
    struct structor *end_of_priority; /* of the run of equal priorities that was last begun */
    struct map kept;                  /* the shared symbols in the target's list */
    bool may_reorder;
};

static struct structor_queue *queue_new(struct machine *m, const structor_vec *source,
                                        const structor_vec *target)
{
    const structor_vec *own = m->setup.side == SIDE_SOURCE ? source : target;
    struct structor_queue *queue = ARENA_NEW(&m->arena, struct structor_queue, 1);
    queue->next = queue->end_of_priority = ARENA_NEW(&m->arena, struct structor, own->count + 1);
    queue->end = queue->next;
    VEC_FOR_EACH(structor, own)
        *queue->end++ = *structor;
    queue->kept.arena = &m->arena;
    queue->may_reorder = m->setup.is_source && !structors_are_alike(m->setup.symbol_map, source, target);
    for (uint32_t i = 0; queue->may_reorder && i < target->count; i++)
        map_add(&queue->kept,
                symbol_map_find(m->setup.symbol_map, SIDE_TARGET, target->items[i].function->symbol));
    return queue;
}

static void move_back(struct structor *to, struct structor *from)
{
    struct structor moved = *from;
    memmove(to + 1, to, (size_t)(from - to) * sizeof moved);
    *to = moved;
}

/* A pass that evaluates a constructor makes it the first, so that is the most natural order. */
static void begin_priority(struct machine *m, struct structor_queue *queue)
{
    struct structor *front = queue->next, *each = front;
    for (uint64_t priority = front->priority; each < queue->end && each->priority == priority; each++)
        if (!map_has(&queue->kept, symbol_map_find(m->setup.symbol_map, SIDE_SOURCE, each->function->symbol)))
            move_back(front++, each);
    queue->end_of_priority = each;
}

static const struct function *take_next(struct machine *m, struct structor_queue *queue)
{
    if (queue->may_reorder && queue->next == queue->end_of_priority)
        begin_priority(m, queue);
    if (queue->may_reorder)
        move_back(queue->next, queue->next + choose(m, (uint32_t)(queue->end_of_priority - queue->next)));
    return queue->next++->function;
}

bool takes_arguments_of_main(const struct signature *signature)
{
    bool does = signature->count <= MAIN_ARGUMENTS;
    for (uint32_t i = 0; does && i < signature->count; i++)
        does = signature->arguments[i].shape->slots == 1 &&
               signature->arguments[i].shape->leaves->kind == (i ? LEAF_POINTER : LEAF_INTEGER);
    return does;
}

/* Nothing catches an exception that leaves it, so that ends the program. */
static void call_structor(struct machine *m, const struct function *function,
                          const struct slot *main_arguments)
{
    const struct signature *signature = &function->signature;
    if (function->symbol->unmodelled)
        stop_unmodelled(m, function->symbol->unmodelled);
    uint64_t slots = signature->result.shape->slots + argument_slots(signature) + 1;
    struct slot *result = block_new(m, slots * SLOT), *arguments = result + signature->result.shape->slots;
    if (main_arguments && takes_arguments_of_main(signature))
        memcpy(arguments, main_arguments, (size_t)signature->count * SLOT);
    else
        world_arguments(m, signature, NULL, arguments);
    if (!call_back(m, function, arguments, result))
        trace_exit(m, EXIT_BY_TRAP);
    block_free(m, result, slots * SLOT);
}

void run_constructors(struct machine *m, const struct slot *main_arguments)
{
    const struct program *const *programs = m->setup.symbol_map->programs;
    if (!m->program->constructors.count)
        return;
    struct structor_queue *queue =
        queue_new(m, &programs[SIDE_SOURCE]->constructors, &programs[SIDE_TARGET]->constructors);
    while (queue->next < queue->end)
        call_structor(m, take_next(m, queue), main_arguments);
}

/* The handlers of atexit come first. A pass may turn destructors into such handlers, which mixes the two. */
void run_destructors(struct machine *m)
{
    const struct program *const *programs = m->setup.symbol_map->programs;
    if (!m->destructors)
        m->destructors =
            queue_new(m, &programs[SIDE_SOURCE]->destructors, &programs[SIDE_TARGET]->destructors);
    for (struct structor_queue *queue = m->destructors; !m->has_unloaded;) {
        bool has_handler = m->library && m->library->exit_handlers.count,
             has_destructor = queue->next < queue->end;
        if (has_destructor && (!has_handler || (queue->may_reorder && choose(m, 2))))
            call_structor(m, take_next(m, queue), NULL);
        else if (has_handler)
            run_exit_handler(m);
        else
            m->has_unloaded = true;
    }
}
