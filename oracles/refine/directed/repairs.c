#include "oracles/refine/directed/repairs.h"

#include "oracles/interp/memory/memory.h"

enum { MAX_UNDERRUN_BYTES = 4096, SPARE_BYTES_AFTER_ACCESS = 16 };

#define FOR_EACH_LOCATION(item, taint) \
    for (const struct location *item = (taint).from; item < (taint).from + MAX_TAINTS && item->width; item++)

static bool is_valid_pointer(const struct machine *m, reg at)
{
    return object_of(m, register_at(m, at)->tag)->kind != OBJECT_NOTHING;
}

/* Pointers that are no good come first, so that they are not crowded out. */
static struct taint taint_of_operands(const struct machine *m, const struct tracked_run *run)
{
    const struct op *op = m->op;
    reg operands[16] = {op->a};
    uint32_t count = 1;
    if (op->action == DO_INTEGER || op->action == DO_COPY_MEMORY || op->action == DO_ASSUME_DEREFERENCEABLE)
        operands[count++] = op->b;
    if (op->action == DO_COPY_MEMORY || op->action == DO_SET_MEMORY)
        operands[count++] = op->c;
    for (uint32_t i = 0;
         op->action == DO_CALL && i < op->call->signature.count && count < G_N_ELEMENTS(operands); i++)
        if (op->call->signature.arguments[i].shape->slots)
            operands[count++] = op->call->signature.arguments[i].at;
    struct taint taint = {0};
    for (int is_valid = 0; is_valid < 2; is_valid++)
        for (uint32_t i = 0; i < count; i++)
            if (is_valid_pointer(m, operands[i]) == is_valid)
                taint = taint_merge(taint, tracker_taint_at(run, operands[i]));
    return taint;
}

static bool give_pointer_an_object(struct draft draft, struct taint taint)
{
    FOR_EACH_LOCATION(location, taint)
    if (location->is_pointer && location_read(draft, *location).kind <= DATUM_UNDEF &&
        location_give_object(draft, *location))
        return true;
    return false;
}

/* A length that is the difference of pointers into two objects is huge. */
static bool link_pointers(struct draft draft, struct taint taint)
{
    FOR_EACH_LOCATION(first, taint)
    FOR_EACH_LOCATION(second, taint)
    if (first < second && first->is_pointer && second->is_pointer &&
        locations_link(draft, *first, *second, 0))
        return true;
    return false;
}

static bool make_room(struct draft draft, struct overrun overrun)
{
    if (!overrun.object)
        return false;
    if (overrun.offset >= 0)
        return object_grow(draft.input, overrun.object - 1,
                           (uint64_t)overrun.offset + SPARE_BYTES_AFTER_ACCESS);
    uint64_t shift = align_up(-(uint64_t)overrun.offset, 32);
    FOR_EACH_LOCATION(location, overrun.taint)
    {
        struct datum pointer = location_read(draft, *location);
        if (shift > MAX_UNDERRUN_BYTES || pointer.kind != DATUM_OBJECT ||
            pointer.target != overrun.object - 1)
            continue;
        pointer.bits += shift;
        object_grow(draft.input, pointer.target, draft.input->objects[pointer.target].size_bytes + shift);
        return location_write(draft, *location, pointer);
    }
    return false;
}

/* Zero may be a divisor or one more than an index, and anything else may be too large. */
static bool change_a_number(struct draft draft, struct taint taint, struct random *random)
{
    for (uint32_t i = 0, first = random_below(random, MAX_TAINTS); i < MAX_TAINTS; i++) {
        struct location location = taint.from[(first + i) % MAX_TAINTS];
        if (location.width && !location.is_pointer &&
            location_write(draft, location,
                           (struct datum){.bits = location_read(draft, location).bits == 1
                                                      ? 2 * random_below(random, 3)
                                                      : 1}))
            return true;
    }
    return false;
}

bool repair_tracked_input(struct draft draft, const struct machine *m, const struct tracked_run *run,
                          struct random *random)
{
    if (!tracker_saw_the_end(run, m))
        return false;
    struct taint callee = m->op->action == DO_CALL ? tracker_taint_at(run, m->op->a) : (struct taint){0};
    if (callee.from->is_pointer &&
        location_write(draft, *callee.from, (struct datum){.kind = DATUM_FUNCTION}))
        return true;
    struct taint taint = taint_of_operands(m, run);
    struct overrun overrun = m->stopping_poison ? run->overrun : (struct overrun){0};
    if (m->hints.short_object) {
        int64_t end = (int64_t)m->hints.needed_bytes;
        overrun = (struct overrun){
            m->hints.short_object,
            end > draft.input->objects[m->hints.short_object - 1].size_bytes ? end : MIN(end, 0) - 8, taint};
    }
    taint = taint_merge(taint, overrun.taint);
    if (!overrun.object && give_pointer_an_object(draft, taint))
        return true;
    return make_room(draft, overrun) || link_pointers(draft, taint) || change_a_number(draft, taint, random);
}
