#include "oracles/interp/watch.h"

static void show(struct machine *m, const struct frame *frame, LLVMValueRef origin, value_watcher *see)
{
    const struct map_entry *at = map_find(&frame->function->registers, origin);
    const struct shape *shape = at ? map_get(&m->program->shapes, LLVMTypeOf(origin)) : NULL;
    bool has_value = shape && shape->slots;
    see(m, origin, has_value ? shape : NULL,
        has_value ? (const struct slot *)((const char *)frame->slots + at->number) : NULL);
}

static void show_if_done(struct machine *m, const struct frame *frame, const struct op *op, bool leaves,
                         value_watcher *see)
{
    const struct function *function = frame->function;
    uint32_t index = (uint32_t)(op - function->ops);
    LLVMValueRef origin = function->origins[index];
    if (origin && !LLVMIsAArgument(origin) &&
        (leaves || index + 1 == function->op_count || function->origins[index + 1] != origin))
        show(m, frame, origin, see);
}

void watch_step(struct machine *m, const struct frame *frame, const struct op *op, const struct op *next,
                value_watcher *see)
{
    const struct function *function = frame->function;
    if (!function->symbol || (function->prologue && op >= function->ops + function->prologue))
        return;
    for (uint32_t i = 0; op == function->ops && i < function->signature.count; i++)
        show(m, frame, function->parameters[i], see);
    if (op->action == DO_CALL && next != op + 1) {
        see(m, function->origins[op - function->ops], NULL, NULL);
        return;
    }
    /* The moves of an edge come between a jump's first operation and its last. */
    LLVMValueRef origin = function->origins[op - function->ops];
    bool is_edge = op->action == DO_MOVE && origin && LLVMIsATerminatorInst(origin);
    if (!is_edge)
        show_if_done(m, frame, op, op->action == DO_RETURN || next != op + 1, see);
    if (op->action == DO_RETURN && next && op->c)
        show_if_done(m, m->frame, next - 1, false, see);
}
