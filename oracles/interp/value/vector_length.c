/*
 * Explicit vector lengths. Where the hardware may answer with any of several, a concrete machine goes by the
 * input's policy, so that one question always gets one answer. The source tries that answer first, and then
 * all others.
 */
#include "oracles/interp/operations.h"

void do_check_length(struct machine *m, const struct op *op)
{
    static const char *const why = "uses a vector length that is out of range";
    struct slot *dst = register_at(m, op->dst), *given = register_at(m, op->a);
    enum length_rule rule = m->setup.is_source ? LENGTH_UNDEFINED : op->kind;
    *dst = *given;
    settle_address(m, dst, op->width);
    if (!m->setup.is_source)
        pick_value(m, dst, op->width);
    if (dst->tag & TAG_POISON && rule != LENGTH_UNDEFINED)
        return;
    *dst = slot_of(definite(m, given->tag == TAG_FREE ? given : dst, "uses a vector length that is"));
    if ((dst->bits >= op->c && dst->bits <= op->number) || rule == LENGTH_ALLOWED)
        return;
    if (rule == LENGTH_UNDEFINED)
        undefined(m, why);
    scalar_fill(dst, op->width, new_poison(m, "the vector length is out of range"));
}

static uint64_t choose_length(struct machine *m, uint64_t least, uint64_t most, uint64_t natural)
{
    uint32_t count = (uint32_t)(most - least + 1);
    m->has_picked |= count > 1;
    return m->setup.is_source ? least + (natural - least + choose(m, count)) % count : natural;
}

static uint64_t divide_up(uint64_t dividend, uint64_t divisor)
{
    return dividend / divisor + (dividend % divisor != 0);
}

/* The policies: all lanes; equal rounds; and, as RISC-V allows, only the last two rounds equal. */
void do_vector_length(struct machine *m, const struct op *op)
{
    struct slot *dst = register_at(m, op->dst), count = *register_at(m, op->a);
    settle_address(m, &count, 64);
    if (!m->setup.is_source)
        pick_value(m, &count, 64);
    if (count.tag & TAG_STATE) {
        scalar_fill(dst, op->width, count.tag & TAG_POISON ? count.tag : count.tag & TAG_UNCERTAIN);
        return;
    }
    uint64_t rounds = divide_up(count.bits, op->number), most = MIN(count.bits, op->number),
             least = rounds ? divide_up(count.bits, rounds) : 0;
    enum policy policy = m->setup.input->world.policy;
    if (most > INT32_MAX)
        scalar_fill(dst, op->width, new_poison(m, "the vector length does not fit"));
    else
        *dst = slot_of(choose_length(
            m, least, most, policy == POLICY_ZERO || (policy == POLICY_SIGN && rounds > 2) ? most : least));
}

void do_readable_lanes(struct machine *m, const struct op *op)
{
    const struct slot *pointer = register_at(m, op->a);
    bool is_defined = !(pointer->tag & TAG_STATE);
    const struct object *object = is_defined ? pointer_object(m, pointer) : NULL;
    uint64_t offset = object ? pointer->bits - object->address : 0;
    bool is_inside = object && object->root->is_alive && offset <= object->size_bytes;
    *register_at(m, op->dst) =
        slot_of(is_inside ? MIN((object->size_bytes - offset) / op->number, INT32_MAX) : 0);
}

/* The policies: up to the end of the object; all lanes; and only the first. */
void do_loaded_lanes(struct machine *m, const struct op *op)
{
    uint64_t most = register_at(m, op->a)->bits, least = MIN(most, 1), readable = register_at(m, op->b)->bits;
    enum policy policy = m->setup.input->world.policy;
    uint64_t natural = policy == POLICY_ZERO   ? CLAMP(readable, least, most)
                       : policy == POLICY_SIGN ? least
                                               : most;
    *register_at(m, op->dst) = slot_of(choose_length(m, least, most, natural));
}
