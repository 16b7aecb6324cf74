/* The state of lowering, shared by the files of this folder. */
#pragma once

#include "base/random.h"
#include "ir/attributes.h"
#include "oracles/interp/input.h"

/* Operations, each with the instruction that it came from. */
struct code {
    VEC(struct op) ops;
    VEC(LLVMValueRef) origins;
};

struct lowering {
    struct arena *arena;
    struct arena *scratch; /* for what the program does not keep, so that a batch of them fits the caches */
    struct program *program;
    LLVMModuleRef module;
    LLVMContextRef context;
    LLVMTargetDataRef layout;
    uint32_t vscale;             /* read it through use_vscale */
    unsigned llvm_version;       /* as in lower_options */
    bool checks_vscale;          /* some function does not allow it */
    uint64_t function_alignment; /* the least */
    struct map symbols;          /* by global, and by block for a label */
    struct map accesses;         /* by type: the last struct access made for it */

    /* The function at hand. The vectors are reused from one to the next. */
    struct function *function;
    VEC(struct slot) frame;
    struct code body, prologue, *out;
    LLVMValueRef inst;
    enum unmodelled unmodelled;   /* the first thing in `inst` that is not modelled */
    const char *intrinsic_family; /* the reason to give for UNMODELLED_INTRINSIC */
    const char *opaque_reason;    /* NULL, or the intrinsic that `inst` runs as an unknown function */
    struct float_detail float_modes, other_modes;
    unsigned assumed_roundings; /* a bit for each enum rounding that its constrained intrinsics assume */
    unsigned fast_math_flags;   /* that the function's attributes give to its arithmetic */
    bool has_alias_scopes;      /* so far */
    uint32_t depth;             /* of the recursion over types and constants */
};

static inline void note_unmodelled(struct lowering *l, enum unmodelled what)
{
    if (!l->unmodelled)
        l->unmodelled = what;
}

/* The versions since which the LangRef says so. */
enum { METADATA_GIVES_POISON_SINCE = 16, SHUFFLE_GIVES_POISON_SINCE = 17, NSZ_IS_FOR_OPERANDS_SINCE = 23 };

static inline bool follows_rules_before(const struct lowering *l, unsigned version)
{
    return l->llvm_version && l->llvm_version < version;
}

static inline uint32_t use_vscale(struct lowering *l)
{
    return l->program->vscale = l->vscale;
}

/* type.c */
/* The data layout's answers, for scalable types too. */
uint64_t stored_bytes_of(struct lowering *l, LLVMTypeRef type);
uint64_t allocated_bytes_of(struct lowering *l, LLVMTypeRef type);
uint64_t member_offset_of(struct lowering *l, LLVMTypeRef type, unsigned member);
const struct shape *lower_new_type(struct lowering *l, LLVMTypeRef type);
/* Where member `index` of an aggregate type begins among its slots. */
uint32_t member_slot(struct lowering *l, LLVMTypeRef type, unsigned index);
LLVMTypeRef member_type(LLVMTypeRef type, unsigned index);

static inline const struct shape *lower_type(struct lowering *l, LLVMTypeRef type)
{
    const struct shape *shape = map_get(&l->program->shapes, type);
    if (!shape)
        shape = lower_new_type(l, type);
    if (shape->unmodelled)
        note_unmodelled(l, shape->unmodelled);
    return shape;
}

static inline const struct shape *shape_of(struct lowering *l, LLVMValueRef value)
{
    return lower_type(l, LLVMTypeOf(value));
}

/* value.c */
void code_begin(struct lowering *l, struct function *function);
void code_finish(struct lowering *l);
reg new_registers(struct lowering *l, uint32_t slots);
reg constant_register(struct lowering *l, uint64_t bits);
reg register_of_new(struct lowering *l, LLVMValueRef value);
/* The register of one lane; a scalar stands for all lanes. */
reg lane_of(struct lowering *l, LLVMValueRef value, uint32_t lane);
/* Valid until the next operation is emitted. It has no fast path unless the caller gives it one. */
struct op *emit_op(struct lowering *l, enum action action, reg dst, reg a, reg b);
/* The run goes on from here, but is weakened. */
void emit_unmodelled(struct lowering *l, enum unmodelled what);
void emit_move(struct lowering *l, reg dst, reg from, uint32_t slots);
struct symbol *new_symbol(struct lowering *l, const void *key, enum symbol_kind kind, const char *name);
struct symbol *label_symbol(struct lowering *l, LLVMBasicBlockRef block);
/* NULL unless the resolver of the ifunc does nothing but return one function. */
LLVMValueRef only_implementation(LLVMValueRef ifunc);

static inline reg register_of(struct lowering *l, LLVMValueRef value)
{
    const struct map_entry *known = map_find(&l->function->registers, value);
    return known ? (reg)known->number : register_of_new(l, value);
}

static inline void hash_into_function(struct lowering *l, uint64_t word)
{
    l->function->hash = hash_add(l->function->hash, word);
}

/* arithmetic.c */
struct op *emit_integer(struct lowering *l, enum int_kind kind, unsigned flags, uint32_t width, reg dst,
                        reg a, reg b);
void emit_resize(struct lowering *l, enum int_kind extension, unsigned flags, uint32_t from, uint32_t to,
                 reg dst, reg a);
struct op *emit_float(struct lowering *l, enum float_kind kind, unsigned flags, const struct leaf *from,
                      const struct leaf *to, reg dst, reg a, reg b);
void emit_choice(struct lowering *l, uint32_t width, reg dst, reg condition, reg a, reg b);
void emit_integer_compare(struct lowering *l, LLVMIntPredicate predicate, unsigned flags,
                          const struct leaf *leaf, reg dst, reg a, reg b);
/* One lane of the instruction `value`, or of a call that does what a cast of this opcode does. False unless
 * the lanes of that opcode are independent. */
bool lower_lane(struct lowering *l, LLVMValueRef value, LLVMOpcode opcode, const struct leaf *from,
                const struct leaf *to, reg dst, reg a, reg b);
/* Applies the fast-math flags of a phi, select or call to its result. */
void emit_result_flags(struct lowering *l, LLVMValueRef inst);
/* An instruction or constant expression that only computes a value. False for any other opcode. */
bool lower_arithmetic(struct lowering *l, LLVMValueRef value, LLVMOpcode opcode, reg dst);

/* fast_math.c */
/* Without flags, into a new register. */
reg float_result(struct lowering *l, enum float_kind kind, const struct leaf *leaf, reg a, reg b);
void emit_deviation(struct lowering *l, uint32_t width, reg dst, reg other);
/* For one lane of an instruction with fast-math flags, whose plain result is in `dst`. */
void emit_rewrite(struct lowering *l, LLVMValueRef inst, const struct leaf *leaf, uint32_t lane, reg dst);
/* Its flags, but for `contract` on a sum whose operands lack the flag. */
unsigned effective_flags(LLVMValueRef inst);
/* Applies !fpmath to the result. */
void lower_accuracy(struct lowering *l, LLVMValueRef inst);
unsigned function_fast_math_flags(LLVMValueRef function);

/* memory.c */
struct op *emit_access(struct lowering *l, enum action action, LLVMTypeRef type, uint64_t alignment,
                       bool is_volatile, reg pointer, reg value, reg condition);
/* The access of a load, store or atomic instruction, whose operand `pointer` is the address. */
void emit_own_access(struct lowering *l, LLVMValueRef inst, enum action action, LLVMTypeRef type,
                     unsigned pointer, reg value);
void lower_gep(struct lowering *l, LLVMValueRef value, reg dst);
bool lower_memory(struct lowering *l, LLVMValueRef inst, LLVMOpcode opcode, reg dst);

/* atomics.c. False for an instruction that is neither atomicrmw, cmpxchg nor fence. */
bool lower_atomic(struct lowering *l, LLVMValueRef inst, LLVMOpcode opcode, reg dst);
/* For a load or store, before its access. */
void emit_ordering(struct lowering *l, LLVMValueRef inst);

/* annotations.c. NULL where the load or store has none. */
const struct annotations *lower_annotations(struct lowering *l, LLVMValueRef inst);

/* opaque_call.c */
/* Whether a declaration is an intrinsic that has no model, and that an unknown function can stand for. */
bool intrinsic_runs_as_unknown(LLVMValueRef function);
/* Gives the inline assembly that `call` runs a symbol, as if it were a declaration. */
void declare_assembly(struct lowering *l, LLVMValueRef call, const struct signature *site);
/* Names the whole family of an intrinsic, so that reasons can be counted. */
const char *describe_intrinsic(struct lowering *l, const char *name);

/* attributes.c */
void lower_signature(struct lowering *l, LLVMValueRef holder, struct signature *signature);
void lower_function_attributes(struct lowering *l, LLVMValueRef value, struct function *function);
/* NULL unless the declaration or call has allockind, allocsize or allocalign. */
const struct allocator *lower_allocator(struct lowering *l, LLVMValueRef holder);
/* NULL unless the variable has !absolute_symbol. */
const struct claims *lower_absolute_range(struct lowering *l, LLVMValueRef global, uint64_t *hash);
void lower_denormal_modes(struct lowering *l, LLVMValueRef function);
/* Checks the value in `from` and leaves the outcome in `dst`. */
void emit_claims(struct lowering *l, const struct claims *claims, const struct shape *shape, reg dst,
                 reg from);
/* Checks what the metadata of a load or call says of its result, and notes annotations that are not enforced.
 */
void lower_metadata(struct lowering *l, LLVMValueRef inst);

/* call.c, intrinsic.c */
/* Returns the index of the operation that may unwind, or -1. */
int lower_call(struct lowering *l, LLVMValueRef call, reg dst);
/* Checks what is claimed of the result once the call has returned. */
void lower_call_result(struct lowering *l, LLVMValueRef call);
void lower_intrinsic(struct lowering *l, LLVMValueRef call, struct call_site *site, const reg *arguments,
                     reg dst);

/* intrinsic_scope.c. NULL unless the call promises more than the intrinsic does. Its arguments may get new
 * registers, and the caller emits DO_CLOSE_SCOPE for the result. */
const struct call_site *emit_intrinsic_scope(struct lowering *l, LLVMValueRef call, struct signature *site);

/* preallocated.c. Frees the arguments that were allocated for this token. */
void emit_preallocated_release(struct lowering *l, LLVMValueRef token);

/* control.c, global.c */
void lower_function(struct lowering *l, LLVMValueRef value, struct function *function);
void lower_initializer(struct lowering *l, LLVMValueRef global, struct symbol *symbol);

/* blocks.c. These do nothing unless the program tracks blocks. */
struct block_table {
    struct lowering *l;
    struct basic_block *blocks;
    struct map numbers; /* by block */
    uint32_t current;
    VEC(uint32_t) block_of_op;
};

void block_table_begin(struct block_table *table, struct lowering *l, LLVMValueRef function);
/* What is emitted from now on belongs to `block`. Returns the instruction before which its mark belongs. */
LLVMValueRef block_table_enter(struct block_table *table, LLVMBasicBlockRef block);
void block_table_emit_mark(struct block_table *table);
void block_table_note_stop(struct block_table *table, const char *reason);
void block_table_note_opaque(struct block_table *table, const char *reason);
void block_table_finish(struct block_table *table);

/* unobserved.c */
void lower_unobserved_parts(struct lowering *l);
