/* Intrinsics that access memory in some lanes only. Each lane becomes a load or a store with a condition. */
#include "oracles/interp/lower/intrinsic.h"

enum masked_trait {
    MASKED_STORES = 1 << 0,
    MASKED_SCATTERED = 1 << 1,   /* each lane has its own pointer */
    MASKED_PACKED = 1 << 2,      /* the lanes that are switched on are neighbours in memory */
    MASKED_STRIDED = 1 << 3,     /* a stride in bytes follows the pointer */
    MASKED_LENGTH = 1 << 4,      /* an explicit vector length follows the mask */
    MASKED_FIRST_FAULT = 1 << 5, /* lanes past the end of the object are left out */
};

struct masked_access {
    const struct intrinsic_call *c;
    unsigned pointer, mask; /* numbers of arguments */
    LLVMTypeRef vector;
    const struct shape *shape;
    reg base;
    reg position; /* of the next lane, where that is counted up */
    reg stride;
};

static uint64_t stated_alignment(const struct intrinsic_call *c, unsigned index, uint64_t otherwise)
{
    LLVMAttributeRef attribute = attr_get(c->call, attrs_of_param(index), "align");
    return attribute ? LLVMGetEnumAttributeValue(attribute) : otherwise;
}

/* The same pointer, or poison if it is misaligned. */
static reg aligned_pointer(const struct intrinsic_call *c, unsigned argument, reg pointer,
                           struct claims claims)
{
    struct lowering *l = c->l;
    LLVMTypeRef type = LLVMTypeOf(operand(c->call, argument));
    const struct shape *shape =
        lower_type(l, argument_shape(c, argument)->is_vector ? LLVMGetElementType(type) : type);
    reg checked = new_registers(l, shape->slots);
    hash_into_function(l, claims.alignment);
    emit_claims(l, arena_copy(l->arena, &claims, sizeof claims), shape, checked, pointer);
    return checked;
}

/* Passes take such a lane to be aligned as its element is, though the LangRef does not clearly say so. */
static reg aligned_lane(const struct intrinsic_call *c, unsigned argument, reg pointer, LLVMTypeRef element)
{
    uint64_t alignment = stated_alignment(c, argument, LLVMABIAlignmentOfType(c->l->layout, element));
    return aligned_pointer(c, argument, pointer,
                           (struct claims){.alignment = alignment, .binds_only_source = true});
}

static reg lane_address(const struct masked_access *access, uint32_t lane, reg enabled)
{
    const struct intrinsic_call *c = access->c;
    struct lowering *l = c->l;
    reg address;
    if (c->kind & MASKED_SCATTERED)
        address = argument_lane(c, access->pointer, lane);
    else if (c->kind & MASKED_STRIDED)
        address = emit_element_address(c, access->base, access->stride, lane);
    else
        address = emit_element_address(
            c, access->base, c->kind & MASKED_PACKED ? access->position : constant_register(l, lane),
            (c->kind & MASKED_PACKED ? allocated_bytes_of
                                     : stored_bytes_of)(l, LLVMGetElementType(access->vector)));
    if (c->kind & MASKED_PACKED) {
        emit_resize(l, INT_ZEXT, 0, 1, 64, access->stride, enabled);
        emit_integer(l, INT_ADD, 0, 64, access->position, access->position, access->stride);
    }
    return c->kind & MASKED_LENGTH && c->kind & (MASKED_SCATTERED | MASKED_STRIDED)
               ? aligned_lane(c, access->pointer, address, LLVMGetElementType(access->vector))
               : address;
}

/* Gives the number of lanes that were read as the second result, and switches the others off. */
static reg *first_fault_lanes(const struct masked_access *access, reg length)
{
    const struct intrinsic_call *c = access->c;
    struct lowering *l = c->l;
    reg readable = new_registers(l, 1), loaded = result_leaf(c, access->shape->leaf_count);
    emit_op(l, DO_READABLE_LANES, readable, access->base, NO_REG)->number =
        (access->shape->leaves->width + 7) / 8;
    emit_op(l, DO_LOADED_LANES, loaded, length, readable);
    reg first_or_readable = integer_result(l, INT_UMAX, 32, readable, constant_register(l, 1));
    return enabled_lanes(c, access->mask, integer_result(l, INT_UMIN, 32, loaded, first_or_readable));
}

static struct masked_access begin_access(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    bool stores = c->kind & MASKED_STORES;
    LLVMTypeRef type = LLVMTypeOf(stores ? operand(c->call, 0) : c->call);
    struct masked_access access = {.c = c,
                                   .pointer = stores,
                                   .mask = stores + (c->kind & MASKED_STRIDED ? 2 : 1),
                                   .vector = c->kind & MASKED_FIRST_FAULT ? member_type(type, 0) : type,
                                   .base = c->arguments[stores],
                                   .position = new_registers(l, 1),
                                   .stride = new_registers(l, 1)};
    access.shape = lower_type(l, access.vector);
    if (c->kind & MASKED_PACKED)
        emit_move(l, access.position, NO_REG, 1);
    if (c->kind & MASKED_STRIDED)
        emit_resize(l, INT_SEXT, 0, argument_shape(c, access.pointer + 1)->leaves->width, 64, access.stride,
                    c->arguments[access.pointer + 1]);
    else if (c->kind & MASKED_LENGTH && !(c->kind & MASKED_SCATTERED) &&
             !stated_alignment(c, access.pointer, 0))
        access.base =
            aligned_pointer(c, access.pointer, access.base,
                            (struct claims){.alignment = LLVMABIAlignmentOfType(l->layout, access.vector)});
    /* With no lane switched on, the LangRef can be read as allowing such a pointer or as not. */
    if (!(c->kind & MASKED_SCATTERED))
        require_in_source(l, argument_shape(c, access.pointer), access.base);
    return access;
}

/* Accesses `width` bits from bit `shift` of a vector whose lanes share bytes, and touches no other bytes. */
static void emit_bit_field(const struct masked_access *access, uint32_t shift, uint32_t width, reg value,
                           reg enabled)
{
    struct lowering *l = access->c->l;
    uint32_t bytes = (shift % 8 + width + 7) / 8,
             offset =
                 l->program->is_big_endian ? access->shape->leaves->bytes - shift / 8 - bytes : shift / 8;
    struct leaf leaf = {.width = width, .bytes = bytes, .shift = shift % 8, .shares_bytes = true};
    struct shape shape = {.leaves = arena_copy(l->arena, &leaf, sizeof leaf),
                          .leaf_count = 1,
                          .slots = slots_for(width),
                          .store_bytes = bytes,
                          .is_bit_field = true};
    struct access field = {.shape = arena_copy(l->arena, &shape, sizeof shape), .alignment = 1};
    reg address = emit_element_address(access->c, access->base, constant_register(l, offset), 1);
    emit_access(l, access->c->kind & MASKED_STORES ? DO_STORE : DO_LOAD,
                LLVMIntTypeInContext(l->context, width), 1, false, address, value, enabled)
        ->access = arena_copy(l->arena, &field, sizeof field);
}

/* As in a plain store, the bits above the last lane become undef when their byte is written. */
static void emit_shared_lane(const struct masked_access *access, const struct leaf *leaf, reg value,
                             reg enabled)
{
    struct lowering *l = access->c->l;
    uint32_t used = access->shape->leaf_count * leaf->width, padding = 8 * leaf->bytes - used;
    emit_bit_field(access, leaf->shift, leaf->width, value, enabled);
    if (access->c->kind & MASKED_STORES && padding && leaf->shift + leaf->width > used - used % 8)
        emit_bit_field(access, used, padding,
                       register_of(l, LLVMGetUndef(LLVMIntTypeInContext(l->context, padding))), enabled);
}

/* The alignment of a contiguous access holds only for its base, so a lane asks for none. */
static void lower_masked(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    struct masked_access access = begin_access(c);
    bool stores = c->kind & MASKED_STORES;
    const reg *within_length = NULL;
    if (c->kind & MASKED_LENGTH) {
        reg length = explicit_length(c, access.mask + 1, access.mask);
        within_length = c->kind & MASKED_FIRST_FAULT ? first_fault_lanes(&access, length)
                                                     : enabled_lanes(c, access.mask, length);
    }
    if (!stores)
        emit_move(l, c->dst, within_length ? register_of(l, LLVMGetPoison(access.vector)) : c->arguments[2],
                  access.shape->slots);
    uint64_t alignment = c->kind & MASKED_SCATTERED ? stated_alignment(c, access.pointer, 1) : 1;
    for (uint32_t i = 0; i < access.shape->leaf_count; i++) {
        reg enabled = within_length ? within_length[i] : argument_lane(c, access.mask, i);
        reg value = stores ? argument_lane(c, 0, i) : result_leaf(c, i);
        if (access.shape->leaves->shares_bytes &&
            !(c->kind & (MASKED_SCATTERED | MASKED_STRIDED | MASKED_PACKED)))
            emit_shared_lane(&access, &access.shape->leaves[i], value, enabled);
        else
            emit_access(l, stores ? DO_STORE : DO_LOAD, LLVMGetElementType(access.vector), alignment, false,
                        lane_address(&access, i, enabled), value, enabled);
    }
    emit_result_flags(c->l, c->call);
}

/* Lanes with one address each update it in turn. */
static void lower_histogram(const struct intrinsic_call *c)
{
    struct lowering *l = c->l;
    LLVMTypeRef type = LLVMTypeOf(operand(c->call, 1));
    const struct shape *shape = argument_shape(c, 1);
    reg bucket = new_registers(l, shape->slots);
    for (uint32_t i = 0; i < argument_shape(c, 0)->leaf_count; i++) {
        reg address = aligned_lane(c, 0, argument_lane(c, 0, i), type), enabled = argument_lane(c, 2, i);
        emit_access(l, DO_LOAD, type, 1, false, address, bucket, enabled);
        reg updated = integer_result(l, c->kind, shape->leaves->width, bucket, c->arguments[1]);
        emit_access(l, DO_STORE, type, 1, false, address, updated, enabled);
    }
}

/* clang-format off */
const struct intrinsic masked_intrinsics[] = {
#define MASKED(name, traits) {"llvm.masked." name, lower_masked, traits}
    MASKED("load", 0), MASKED("store", MASKED_STORES), MASKED("gather", MASKED_SCATTERED),
    MASKED("scatter", MASKED_STORES | MASKED_SCATTERED), MASKED("expandload", MASKED_PACKED),
    MASKED("compressstore", MASKED_STORES | MASKED_PACKED),
#define VP(name, traits) {"llvm." name, lower_masked, MASKED_LENGTH | (traits)}
    VP("vp.load", 0), VP("vp.store", MASKED_STORES), VP("vp.load.ff", MASKED_FIRST_FAULT),
    VP("vp.gather", MASKED_SCATTERED), VP("vp.scatter", MASKED_STORES | MASKED_SCATTERED),
    VP("experimental.vp.strided.load", MASKED_STRIDED),
    VP("experimental.vp.strided.store", MASKED_STORES | MASKED_STRIDED),
#define HISTOGRAM(name, kind) {"llvm.experimental.vector.histogram." name, lower_histogram, INT_##kind}
    HISTOGRAM("add", ADD), HISTOGRAM("uadd.sat", UADD_SAT), HISTOGRAM("umin", UMIN), HISTOGRAM("umax", UMAX),
    {0},
};
/* clang-format on */
