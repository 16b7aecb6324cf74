#include "oracles/interp/trace/external_model.h"

#include "oracles/interp/value/softfloat.h"

uint64_t world_assorted(uint64_t seed)
{
    uint64_t hash = hash_finish(seed);
    return hash % 8 < 5 ? (hash >> 8) % 5 - 1 : hash % 8 == 5 ? (hash >> 8) % 100 : hash_finish(hash);
}

void world_fill(struct object *object, uint64_t offset, uint64_t count, uint64_t seed)
{
    object_fill(object, offset, count, 0, 0);
    for (uint64_t i = 0; i < count; i += 4) {
        uint32_t word = (uint32_t)(hash_finish(seed + i) >> (seed & 1 ? 32 : 60)) + (i == 0);
        memcpy(object->bytes + offset + i, &word, MIN(count - i, 4));
    }
}

/* In some worlds it is full of pointers to itself, for code that follows them. */
struct object *world_object(struct machine *m, uint64_t size_bytes, uint64_t alignment, uint64_t seed)
{
    const struct shape *shape = scalar_shape(m, 0);
    m->next_address[REGION_WORLD] =
        MAX(m->next_address[REGION_WORLD], region_start(m, REGION_WORLD) + WORLD_RESERVED_BYTES);
    uint64_t address = region_take(m, REGION_WORLD, alignment + size_bytes + 1, 2 * alignment) + alignment;
    struct object *object = object_new(m, OBJECT_INPUT, address, size_bytes, 0);
    struct slot self = pointer_to(object, 0);
    world_fill(object, 0, size_bytes, seed);
    for (uint64_t at = 0; seed % 3 == 0 && at + shape->store_bytes <= MIN(size_bytes, SPARE_BYTES);
         at += shape->store_bytes)
        place_write(m, (struct place){.object = object, .offset = at}, shape, &self);
    return object;
}

struct object *world_spare(struct machine *m)
{
    if (!m->spare) {
        m->spare = object_new(m, OBJECT_INPUT, region_start(m, REGION_WORLD), SPARE_BYTES, 0);
        m->spare->birth = 0;
        world_fill(m->spare, 0, SPARE_BYTES, m->setup.input->world.seed);
    }
    return m->spare;
}

void world_number(struct slot *scalar, const struct leaf *leaf, uint64_t number,
                  const struct claims *const claims[2])
{
    scalar_fill(scalar, leaf->width, 0);
    if (leaf->kind > LEAF_POINTER) {
        mpz_t integer;
        mpz_init_set_si(integer, (int16_t)number);
        uint128 bits =
            float_arithmetic(FP_FROM_SIGNED, NULL, float_format(leaf->kind), (uint128[3]){0}, integer);
        mpz_clear(integer);
        for (uint32_t i = 0; i < slots_for(leaf->width); i++)
            scalar[i].bits = (uint64_t)(bits >> i * 64);
        return;
    }
    uint64_t all = low_bits(leaf->width);
    for (int i = 0; i < 2 && leaf->width <= 64; i++) {
        const uint64_t *range = claims[i] && claims[i]->range_count ? claims[i]->ranges : NULL,
                       extent = range ? (range[1] - range[0]) & all : 0;
        if (extent && ((number - range[0]) & all) >= extent)
            number = range[0] + number % extent;
    }
    scalar->bits = leaf->kind == LEAF_POINTER ? 0 : number & all;
}

void world_arguments(struct machine *m, const struct signature *signature, const struct slot *data,
                     struct slot *row)
{
    uint64_t seed = hash_add(m->setup.input->world.seed, m->callbacks);
    for (const struct argument *argument = signature->arguments;
         argument < signature->arguments + signature->count; row += argument++->shape->slots)
        for (const struct leaf *leaf = argument->shape->leaves;
             leaf < argument->shape->leaves + argument->shape->leaf_count; leaf++) {
            world_number(row + leaf->slot, leaf, world_assorted(++seed),
                         (const struct claims *[]){argument->claims, NULL});
            if (leaf->kind == LEAF_POINTER && leaf->width == m->program->pointer_width)
                row[leaf->slot] = data ? *data : pointer_to(world_spare(m), 0);
        }
}

bool world_throw(struct machine *m)
{
    struct object *object = world_object(m, 32, 16, m->setup.input->world.seed);
    object->thrown = ARENA_NEW(&m->arena, struct thrown, 1);
    m->exception = (struct exception){.pointer = pointer_to(object, 0)};
    return false;
}

int returned_argument(const struct signature *signature, const struct shape *result)
{
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->arguments[i].usage && signature->arguments[i].usage->is_returned &&
            signature->arguments[i].shape->hash == result->hash)
            return (int)i;
    return -1;
}

struct slot world_function(struct machine *m)
{
    if (!m->opaque_function) {
        m->opaque_function =
            object_new(m, OBJECT_SYMBOL, region_start(m, REGION_WORLD) + OPAQUE_FUNCTION_OFFSET, 0, 0);
        m->opaque_function->is_constant = true;
    }
    return pointer_to(m->opaque_function, 0);
}
