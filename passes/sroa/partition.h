/* Cutting an alloca into pieces that each access touches either wholly or not at all. */
#pragma once

#include "passes/analysis/pointers.h"

/* The bytes from `begin` up to, but without, `end`. */
struct byte_range {
    uint64_t begin, end;
};

/* One access to the alloca. A copy from one part of it to another is two. */
struct slice {
    enum pointer_use_kind kind;
    LLVMValueRef inst;
    struct byte_range bytes;
    LLVMTypeRef type; /* of a load or store; else NULL */
    bool is_pinned;   /* it must stay an access to memory */
    bool is_whole;    /* a vector or aggregate that need not be taken apart */
};

enum fate {
    FATE_UNREAD, /* what is written to it can be dropped */
    FATE_LIFTED, /* it becomes an SSA variable */
    FATE_KEPT,   /* it stays in the alloca */
};

struct piece {
    struct byte_range bytes;
    enum fate fate;
    LLVMTypeRef type; /* the first one that covers it exactly; once it is lifted, that of its variable */
    LLVMTypeRef pointer_type; /* NULL, or that of the pointers that it holds */
    bool is_mixed;            /* some access has another type, or covers more */
    bool is_opaque;           /* some type in it does not convert to an integer of its size */
    bool is_loaded, is_filled, is_copied_in, is_copied_out, is_pinned;
    bool joins_next;       /* one load or store covers it and the next piece */
    LLVMValueRef variable; /* an alloca of its own, for the rewriting to fill in */
};

struct partition {
    LLVMTargetDataRef layout;
    LLVMValueRef alloca;
    VEC(struct slice) slices;
    VEC(struct piece) pieces; /* adjacent and in order */
};

/* Declares `piece` as each piece of `range`, whose ends must be ends of pieces. */
#define FOR_EACH_PIECE(piece, partition, range)                                \
    for (struct piece *piece = partition_find((partition), (range).begin),     \
                      *piece##_end = partition_find((partition), (range).end); \
         piece < piece##_end; piece++)

/* False if the alloca escapes, is accessed at an unknown offset, or would fall into too many pieces. */
bool partition_build(struct partition *partition, struct arena *arena, LLVMTargetDataRef layout,
                     LLVMValueRef alloca);
/* The first piece that begins at or after `offset_bytes`, which may be one past the last. */
struct piece *partition_find(const struct partition *partition, uint64_t offset_bytes);

static inline uint64_t range_size(struct byte_range range)
{
    return range.end - range.begin;
}

/* A member of a struct or array, or a lane of a vector. */
struct member {
    LLVMTypeRef type;
    struct byte_range bytes;
};

/* Whether a value of this type can be accessed member by member. */
bool type_has_members(LLVMTargetDataRef layout, LLVMTypeRef type);
uint64_t member_count(LLVMTypeRef type);
struct member member_at(LLVMTargetDataRef layout, struct member whole, unsigned index);

/* Replaces the accesses to lifted and unread pieces. Returns whether there was one. */
bool partition_rewrite(struct partition *partition, struct arena *arena);
