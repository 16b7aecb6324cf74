/* Where a pointer comes from, and where it goes. Offsets are signed and wrap at the pointer's index width. */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

#define SIZE_UNKNOWN UINT64_MAX

/* The bytes that a load or store of `type` touches; SIZE_UNKNOWN for a scalable type. */
uint64_t type_store_bytes(LLVMTargetDataRef layout, LLVMTypeRef type);
/* SIZE_UNKNOWN unless the size is a constant. */
uint64_t alloca_bytes(LLVMTargetDataRef layout, LLVMValueRef alloca);
/* The length of a memset, memcpy or memmove, or SIZE_UNKNOWN. */
uint64_t memory_intrinsic_bytes(LLVMValueRef call);
/* The alignment of an address `offset_bytes` past one that has `alignment`. */
unsigned alignment_at_offset(unsigned alignment, uint64_t offset_bytes);

/* A getelementptr instruction or constant expression. */
bool value_is_gep(LLVMValueRef value);
/* Adds what a scalar getelementptr adds to `*offset_bytes`. False if that is not a constant. */
bool gep_add_offset(LLVMTargetDataRef layout, LLVMValueRef gep, int64_t *offset_bytes);
/* The same, but while `*scale_bytes` is 0, one index may be a variable, whose stride then goes there. */
bool gep_add_scaled(LLVMTargetDataRef layout, LLVMValueRef gep, int64_t *offset_bytes, uint64_t *scale_bytes);

/* Both look through a bounded number of steps, since unreachable code may refer to itself. */
LLVMValueRef pointer_strip_offsets(LLVMTargetDataRef layout, LLVMValueRef pointer, int64_t *offset_bytes);
LLVMValueRef pointer_underlying_object(LLVMValueRef pointer);

enum pointer_use_kind {
    POINTER_LOADED,      /* the address of a load */
    POINTER_STORED_TO,   /* the address of a store */
    POINTER_FILLED,      /* the destination of a memset */
    POINTER_COPIED_FROM, /* the source of a memcpy or memmove */
    POINTER_COPIED_TO,
    POINTER_MARKED,   /* by the start or end of its lifetime */
    POINTER_DERIVED,  /* by a getelementptr or cast, whose uses are visited later */
    POINTER_MERGED,   /* by a phi or select, whose uses are visited later, once and with no known offset */
    POINTER_COMPARED, /* which shows its address, but lets nobody access it */
    POINTER_BORROWED, /* by an atomic operation, or by a call that does not capture it */
    POINTER_ESCAPES,
};

struct pointer_use {
    enum pointer_use_kind kind;
    LLVMUseRef use;
    LLVMValueRef user;
    bool offset_known;
    int64_t offset_bytes; /* of the used value, from the pointer at which the visit began */
};

/* Returns false to stop the visit. It must not edit the IR. */
typedef bool pointer_visitor(void *context, const struct pointer_use *use);

/* Visits each use of `pointer` and of what is derived from it. False if it was stopped. */
bool pointer_visit_uses(struct arena *arena, LLVMTargetDataRef layout, LLVMValueRef pointer,
                        pointer_visitor *visit, void *context);
/* Whether memory could be accessed through a copy of `pointer` that its uses do not lead to. */
bool pointer_escapes(struct arena *arena, LLVMTargetDataRef layout, LLVMValueRef pointer);
