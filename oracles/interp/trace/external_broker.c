/*
 * Brokers: declarations with `!callback`, such as pthread_create. A broker promises to hand some of its
 * arguments to a function, and not to look at them itself. Here it calls that function up to twice, and then
 * acts as an unknown function that gets zeros in their place, and the function's result as a further
 * argument.
 */
#include "oracles/interp/trace/external_model.h"

typedef VEC(int64_t) payload_vec;

static payload_vec whole_payload(struct machine *m, const struct signature *site,
                                 const struct brokered_call *brokered)
{
    payload_vec payload = {0};
    VEC_FOR_EACH(index, &brokered->payload)
        VEC_PUSH(&m->arena, &payload, *index);
    for (uint32_t i = site->fixed_count; brokered->passes_varargs && i < site->count; i++)
        VEC_PUSH(&m->arena, &payload, i);
    return payload;
}

/* The broker makes up the arguments that it does not pass on, to fit the function. */
static const struct call_site *site_of_callback(struct machine *m, const struct signature *broker,
                                                const struct function *callee, const payload_vec *payload)
{
    struct argument *arguments = ARENA_NEW(&m->arena, struct argument, payload->count);
    for (uint32_t i = 0; i < payload->count; i++) {
        if (payload->items[i] >= 0)
            arguments[i].shape = broker->arguments[payload->items[i]].shape;
        else
            arguments[i].shape = callee && i < callee->signature.count ? callee->signature.arguments[i].shape
                                                                       : scalar_shape(m, 0);
    }
    return call_site_new(m, arguments, payload->count,
                         callee ? callee->signature.result.shape : scalar_shape(m, 4));
}

static bool call_with_payload(struct machine *m, const struct call *broker, const struct slot *pointer,
                              const payload_vec *payload, struct call *seen)
{
    const struct call_site *site =
        site_of_callback(m, &broker->site->signature, function_at(m, pointer), payload);
    const struct signature *signature = &site->signature;
    uint64_t slots = signature->result.shape->slots + argument_slots(signature) + 1;
    struct slot *result = block_new(m, slots * SLOT), *row = result + signature->result.shape->slots,
                *next = row;
    world_arguments(m, signature, NULL, row);
    for (uint32_t i = 0; i < payload->count; next += signature->arguments[i++].shape->slots)
        if (payload->items[i] >= 0)
            memcpy(next, broker->arguments[payload->items[i]],
                   (size_t)signature->arguments[i].shape->slots * SLOT);
    bool returns = call_through(m, pointer, site, row, result);
    if (returns && signature->result.shape->slots)
        call_add_arguments(m, seen, &signature->result, &result, 1);
    block_free(m, result, slots * SLOT);
    return returns;
}

static void hide_argument(const struct call *seen, int64_t index)
{
    if (index >= 0)
        memset(seen->arguments[index], 0, (size_t)seen->site->signature.arguments[index].shape->slots * SLOT);
}

bool make_brokered_calls(struct machine *m, struct call *call, const struct function *contract)
{
    static const uint8_t counts[] = {1, 0, 2};
    unsigned count = counts[m->setup.input->world.seed % G_N_ELEMENTS(counts)];
    const struct call broker = *call;
    call_add_arguments(m, call, NULL, NULL, 0);
    VEC_FOR_EACH(brokered, &contract->brokered) {
        payload_vec payload = whole_payload(m, &broker.site->signature, brokered);
        const struct slot *pointer = broker.arguments[brokered->callee];
        for (unsigned left = count; left && (pointer->bits || pointer->tag & TAG_STATE); left--)
            if (!call_with_payload(m, &broker, pointer, &payload, call))
                return false;
        hide_argument(call, brokered->callee);
        VEC_FOR_EACH(index, &payload)
            hide_argument(call, *index);
    }
    return true;
}
