/*
 * Calls of unknown functions that are not events. Both sides run one implementation that obeys the source's
 * declaration: it hashes its name, its arguments and a few of the bytes that it may read. Refining those
 * inputs must not change the result, so in the source any uncertain input makes the result free.
 */
#include "ir/attributes.h"
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/operations.h"
#include "oracles/interp/trace/external_model.h"

enum { MAX_TOUCHED_VARIABLES = 4 };

struct digest {
    struct machine *m;
    const struct call *call;
    const struct function *contract;
    unsigned effects;
    uint64_t hash;
    uint32_t state;
};

static void absorb(struct digest *digest, struct slot slot, uint32_t width)
{
    settle_address(digest->m, &slot, width);
    digest->hash = hash_add(digest->hash, slot.tag & TAG_POISON ? UINT32_MAX : slot.bits);
    if (digest->m->setup.is_source)
        digest->state |= slot.tag & TAG_POISON ? TAG_UNDEF : slot.tag & TAG_UNCERTAIN;
}

static bool has_a_byte(struct machine *m, const struct slot *pointer)
{
    const struct object *object = pointer->tag & TAG_STATE ? NULL : pointer_object(m, pointer);
    return object && object->root->is_alive && pointer->bits &&
           pointer->bits - object->address < object->size_bytes;
}

static void touch(struct digest *digest, const struct slot *pointer, enum access_mode mode)
{
    struct machine *m = digest->m;
    struct slot byte = slot_of(hash_finish(digest->hash) & UINT8_MAX);
    if (!has_a_byte(m, pointer)) {
        if (!m->setup.is_source || (!pointer->bits && !pointer->tag))
            return;
        /* Only a pointer that the code has made itself is invalid on every input. */
        const struct object *object = object_of(m, pointer->tag)->root;
        if (object->symbol ? object->symbol->is_visible : object->kind != OBJECT_STACK)
            stop_run(m, STOP_UNMODELLED, unmodelled_reason(UNMODELLED_INVALID_ARGUMENT));
        stop_unmodelled(m, UNMODELLED_INVALID_ARGUMENT);
    } else if (mode == ACCESS_READ) {
        memory_load(m, pointer, scalar_shape(m, 1), 1, &byte);
        absorb(digest, byte, 8);
    } else {
        if (digest->state)
            scalar_forget(&byte, 8, digest->state);
        memory_store(m, pointer, scalar_shape(m, 1), 1, &byte);
    }
}

static bool argument_allows(const struct digest *digest, uint32_t index, enum access_mode mode)
{
    const struct signature *signature = digest->contract ? &digest->contract->signature : NULL;
    const struct usage *usage =
        signature && index < signature->count ? signature->arguments[index].usage : NULL;
    const struct shape *shape = digest->call->site->signature.arguments[index].shape;
    if (!shape->is_scalar || shape->leaves->kind != LEAF_POINTER ||
        !(memory_effect_on(digest->effects, MEMORY_ARGUMENTS) & mode))
        return false;
    return !usage || !(mode == ACCESS_READ
                           ? usage->rules & (USAGE_NO_READ | USAGE_READ_IS_POISON) || usage->initialized_count
                           : usage->rules & USAGE_NO_WRITE);
}

static void touch_memory(struct digest *digest, enum access_mode mode)
{
    struct machine *m = digest->m;
    for (uint32_t i = 0; i < digest->call->site->signature.count; i++)
        if (argument_allows(digest, i, mode))
            touch(digest, digest->call->arguments[i], mode);
    for (uint32_t i = 0, touched = 0; memory_effect_on(digest->effects, MEMORY_OTHER) & mode &&
                                      i < m->setup.exposed->count && touched < MAX_TOUCHED_VARIABLES;
         i++) {
        const struct symbol *variable =
            shared_either(&m->setup.symbol_map->symbols.items[m->setup.exposed->items[i]]);
        struct slot pointer = shared_symbol_pointer(m, m->setup.exposed->items[i]);
        if (!variable->is_constant && variable->size_bytes && ++touched)
            touch(digest, &pointer, mode);
    }
}

bool writes_errno_apart(unsigned effects)
{
    return memory_effect_on(effects, MEMORY_ERRNO) & ~memory_effect_on(effects, MEMORY_OTHER) & MEMORY_WRITE;
}

static void touch_errno(struct digest *digest)
{
    struct machine *m = digest->m;
    const struct object *first = m->input_objects[0];
    struct slot pointer = errno_pointer(m);
    if (!pointer.tag && first && is_errno_argument(m, first))
        pointer = pointer_to(first, 0);
    if (pointer.tag)
        touch(digest, &pointer, ACCESS_WRITE);
}

/* Events change state that only other external functions can read. */
static void read_hidden_state(struct digest *digest)
{
    static const enum memory_location locations[] = {MEMORY_INACCESSIBLE, MEMORY_OTHER};
    for (int i = 0; i < 2; i++) {
        if (!(memory_effect_on(digest->effects, locations[i]) & MEMORY_READ))
            continue;
        if (digest->m->setup.is_source &&
            !(memory_effect_on(scopes_effects(digest->m), locations[i]) & MEMORY_READ))
            undefined(digest->m, "reads where its memory attribute forbids it");
        digest->hash = hash_add(digest->hash, digest->m->hidden_state[i]);
    }
}

static void absorb_arguments(struct digest *digest)
{
    const struct signature *site = &digest->call->site->signature;
    for (uint32_t i = 0; i < site->count; i++) {
        const struct shape *shape = site->arguments[i].shape;
        for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++)
            for (uint32_t word = 0; word < slots_for(leaf->width); word++) {
                struct slot slot = digest->call->arguments[i][leaf->slot + word];
                /* A pass may hand over a copy of the object, so only whether a pointer is null is hashed. */
                if (leaf->kind == LEAF_POINTER && !(slot.tag & TAG_STATE))
                    slot = slot_of(slot.bits != 0);
                absorb(digest, slot, MIN(leaf->width, 64));
            }
    }
}

static struct slot spare_pointer(struct machine *m, uint64_t hash, const struct claims *claims)
{

    return hash % 4 || claims ? pointer_to(world_spare(m), hash % 2 * 64) : slot_of(0);
}

static void make_result(struct digest *digest)
{
    const struct signature *site = &digest->call->site->signature;
    const struct argument *declared = digest->contract ? &digest->contract->signature.result : NULL;
    const struct shape *shape = site->result.shape;
    const struct claims *claims = declared ? declared->claims : NULL;
    int returned = digest->contract ? returned_argument(&digest->contract->signature, shape) : -1;
    if (returned >= 0) {
        memcpy(digest->call->result, digest->call->arguments[returned], (size_t)shape->slots * SLOT);
        return;
    }
    for (uint32_t i = 0; i < shape->leaf_count; i++) {
        const struct leaf *leaf = &shape->leaves[i];
        struct slot *scalar = digest->call->result + leaf->slot;
        world_number(scalar, leaf, world_assorted(digest->hash + i), (const struct claims *[]){claims, NULL});
        if (leaf->kind == LEAF_POINTER && ((declared && declared->usage) || site->result.usage))
            mark_unmodelled(digest->m, UNMODELLED_PURE_NOALIAS);
        if (leaf->kind == LEAF_POINTER)
            *scalar = spare_pointer(digest->m, hash_finish(digest->hash + i), claims);
        if (digest->state)
            scalar_forget(scalar, leaf->width, digest->state);
    }
}

bool call_without_event(struct machine *m, const struct call *call, const struct function *contract,
                        unsigned effects)
{
    const char *name = contract ? contract->symbol->name : "";
    struct digest digest = {.m = m,
                            .call = call,
                            .contract = contract,
                            .effects = effects,
                            .hash = hash_bytes(m->setup.input->world.seed, name, strlen(name))};
    unsigned promises = contract ? contract->signature.promises : 0;
    uint64_t temper = world_has(m, WORLD_STALLS) ? hash_finish(digest.hash) % 3 : 2;
    spend_fuel(m, 32);
    if (temper == 0 && !(promises & PROMISE_NOUNWIND))
        return world_throw(m);
    if (promises & PROMISE_NORETURN || (temper < 2 && !(promises & (PROMISE_WILLRETURN | PROMISE_PROGRESS))))
        never_return(m, STOP_DIVERGED);
    absorb_arguments(&digest);
    if (world_has(m, WORLD_READS)) {
        read_hidden_state(&digest);
        touch_memory(&digest, ACCESS_READ);
    }
    if (world_has(m, WORLD_WRITES))
        touch_memory(&digest, ACCESS_WRITE);
    if (world_has(m, WORLD_WRITES) && writes_errno_apart(effects))
        touch_errno(&digest);
    make_result(&digest);
    return true;
}
