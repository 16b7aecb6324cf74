/*
 * The module builder: what its files share. The mutator uses it too, to write new code into old functions.
 *
 * Code is written front to back. The builder keeps the set of values that dominate the current point, and a
 * statement draws its operands from that set, so every module is valid by construction. Control flow goes
 * through labels: each edge remembers the set at its source, and placing a label intersects them.
 *
 * Most choices avoid undefined behaviour, since an undefined run shows nothing. Few rule it out, since
 * a pass goes wrong exactly where one input is defined and its neighbour is not.
 */
#pragma once

#include "generators/profile.h"
#include "generators/tape.h"
#include "ir/attributes.h"
#include "ir/edit.h"

/* One bit for each value of the function being built; a higher bit is a newer value. */
typedef unsigned __int128 value_set;
enum { MAX_VALUES = 128, MAX_PARAMS = 6 };

enum kind {
    KIND_BOOL = 1 << 0,
    KIND_INT = 1 << 1, /* wider than one bit */
    KIND_FLOAT = 1 << 2,
    KIND_BOOLS = 1 << 3, /* vectors of the three above */
    KIND_INTS = 1 << 4,
    KIND_FLOATS = 1 << 5,
    KIND_POINTER = 1 << 6,
    KIND_AGGREGATE = 1 << 7,
    ANY_BOOL = KIND_BOOL | KIND_BOOLS,
    ANY_INT = KIND_INT | KIND_INTS,
    ANY_FLOAT = KIND_FLOAT | KIND_FLOATS,
    ANY_VECTOR = KIND_BOOLS | KIND_INTS | KIND_FLOATS,
    ANY_NUMBER = ANY_BOOL | ANY_INT | ANY_FLOAT,
    ANY_KIND = 0xff,
};

struct type {
    LLVMTypeRef ref;
    enum kind kind;
    unsigned bits;       /* of a number, or of each lane */
    unsigned lanes;      /* 0 unless it is a vector */
    struct type *scalar; /* of a lane, else the type itself */
    unsigned size_bytes, align_bytes;
    value_set values;
    LLVMValueRef observer; /* NULL, or the declaration that takes one such value */
    struct type *next;
};

/* A pointer's reach: how many bytes around it can probably be accessed, and how. All zero for a pointer that
 * should not be dereferenced. */
struct reach {
    int before_bytes, after_bytes;
    unsigned align_bytes;
    bool read_only, local;
    struct type *content;       /* what lies at the address */
    const void *object;         /* equal for pointers into one object */
    struct callee *callee;      /* a function with the signature of the one pointed to */
    struct value *stored;       /* the pointer that was last stored through this one */
    struct value *base, *index; /* for a pointer that lies an unknown number of bytes from another */
};

struct value {
    LLVMValueRef ref;
    struct type *type;
    value_set bit;  /* 0 for a constant */
    unsigned bound; /* 0, or a number that this integer stays below */
    struct reach reach;
};

/* A function that can be called. Each parameter's `ref` is NULL, or the constant that was last passed. */
struct callee {
    LLVMValueRef function;
    struct type *result; /* NULL for none */
    struct value params[MAX_PARAMS];
    unsigned param_count;
    struct type *extra;    /* NULL, or the type of the variable arguments, of which calls pass two or more */
    const char *extension; /* NULL, or "signext" or "zeroext" for its integers of up to 32 bits */
    unsigned calls;
    struct callee *near_copy; /* NULL, or a near copy */
};

struct label_edge {
    LLVMBasicBlockRef from;
    value_set available;
};

/* A block that has edges from earlier code only. */
struct block_label {
    LLVMBasicBlockRef block;
    VEC(struct label_edge) edges;
    struct block_label *outer; /* the next pending label */
};

/* The state of the function being built. */
struct function_state {
    LLVMValueRef function;
    struct callee *self; /* NULL in a function that the builder did not begin */
    unsigned value_count;
    value_set available;
    value_set everywhere; /* parameters, globals and static allocas */
    value_set unused, computed, written;
    value_set warm[3];           /* the values used last */
    value_set before_loop;       /* what was available in front of the innermost loop */
    struct block_label *pending; /* the labels that a goto may aim at, innermost first */
    struct block_label *pad;     /* NULL, or where calls unwind to */
    unsigned depth, guards, loops;
    bool recurses;
    bool fits_exactly; /* the code that ends it counts towards the size limit */
};

enum sink_style { SINK_RESULT, SINK_STORE, SINK_CALL };

struct feature_set {
    bool has[FEATURE_COUNT];
};

struct builder {
    struct tape tape;
    struct feature_set features;
    unsigned llvm_version;
    bool has_sse2, has_vector_unit; /* the latter on any target: nothing has switched it off */
    const char *named_features;     /* of the processor that the user chose, or NULL */
    const char *needed_features;    /* by the intrinsics so far, where the user chose none */
    struct arena arena;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTargetDataRef layout;
    LLVMBuilderRef ir;

    /* The few types that this case prefers, so that values fit together. */
    struct type *types, *boolean, *pointer, *index, *ints[2], *floats[2], *aggregate;
    unsigned lanes;
    uint64_t numbers[4]; /* the constants chosen last */
    unsigned number_count;
    enum sink_style sink_style;
    uint16_t *weights; /* of each statement */
    unsigned total_weight;
    unsigned invariant_percent; /* of the statements in a loop */

    VEC(struct callee *) definitions, externals;
    VEC(struct value) globals;
    unsigned instructions, limit; /* written so far, and the count at which to end the function */
    bool aims_exactly;            /* stop soon after the profile's minimum size */
    struct function_state frame;
    struct value *values[MAX_VALUES];
};

static inline bool has(const struct builder *b, enum feature feature)
{
    return b->features.has[feature];
}

static inline bool chance(struct builder *b, unsigned percent)
{
    return tape_chance(&b->tape, percent);
}

static inline bool sometimes(struct builder *b, enum feature feature, unsigned percent)
{
    return has(b, feature) && chance(b, percent);
}

static inline unsigned below(struct builder *b, unsigned bound)
{
    return tape_below(&b->tape, bound);
}

static inline unsigned between(struct builder *b, unsigned low, unsigned high)
{
    return tape_between(&b->tape, low, high);
}

#define PICK(b, array) TAPE_PICK(&(b)->tape, array)
#define PICK_ITEM(b, vec) ((vec)->items[below((b), (vec)->count)])

/* core/module.c */

/* Reads the features and the preferred types from the tape. */
void builder_start(struct builder *b, const struct profile *profile, struct tape tape, LLVMModuleRef module);
void builder_finish(struct builder *b);
/* Forgets the values of the last function. */
void begin_function(struct builder *b, LLVMValueRef function);
/* Leaves `from` without a body. The blocks still use its arguments. */
void move_blocks(LLVMValueRef to, LLVMValueRef from);
void build_module(struct builder *b, const struct profile *profile);
LLVMValueRef new_global(struct builder *b, struct type *type, const char *name, unsigned address_space);

/* core/processors.c */

/* For the finished functions: their processor, its features and vscale_range, and optsize or minsize. */
void choose_processor(struct builder *b, const struct profile *profile);

/* core/types.c */

/* 0 unless it is a floating-point type that the builder computes with. */
unsigned float_bits(LLVMTypeKind kind);
/* NULL for a type that the builder does not compute with. */
struct type *type_of(struct builder *b, LLVMTypeRef ref);
struct type *int_type(struct builder *b, unsigned bits);
/* `scalar` itself for 0 lanes. */
struct type *vector_type(struct builder *b, struct type *scalar, unsigned lanes);
struct type *array_type(struct builder *b, struct type *element, unsigned count);
unsigned aggregate_length(LLVMTypeRef aggregate);
LLVMTypeRef aggregate_member(LLVMTypeRef aggregate, unsigned index);
void choose_types(struct builder *b);
struct type *some_int_type(struct builder *b);
/* A number or a vector of numbers. */
struct type *some_number_type(struct builder *b);
struct type *some_type(struct builder *b);

/* core/constants.c */

uint64_t some_number(struct builder *b, unsigned bits);
void remember_number(struct builder *b, uint64_t number);
/* An integer or a vector of them, sign-extended or truncated to fit. */
LLVMValueRef int_constant(LLVMTypeRef type, int64_t number);
LLVMValueRef splat_constant(LLVMTypeRef type, LLVMValueRef scalar);
/* Of any type that has a null value. It may be undef or poison, as a whole or in part. */
LLVMValueRef some_constant(struct builder *b, LLVMTypeRef type);
LLVMValueRef defined_constant(struct builder *b, LLVMTypeRef type);

/* core/values.c. Picking a value counts as using it. */

static inline value_set in_scope(const struct builder *b)
{
    return b->frame.available | b->frame.everywhere;
}

static inline unsigned count_values(value_set set)
{
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

struct value *newest(struct builder *b, value_set set);
#define FOR_EACH_VALUE(item, b, set) \
    for (struct value *item = newest(b, set); item; item = newest(b, (set) & (item->bit - 1)))
value_set values_of_kind(const struct builder *b, unsigned kinds);
/* Makes an argument, a global or an existing instruction available. */
struct value *add_value(struct builder *b, LLVMValueRef ref);
struct value *constant_value(struct builder *b, LLVMValueRef ref);
/* Counts a new instruction and makes its result available; NULL where it has none. */
struct value *emit(struct builder *b, LLVMValueRef inst);
/* The same, and perhaps gives it flags, metadata or attributes. */
struct value *emit_annotated(struct builder *b, LLVMValueRef inst);
LLVMValueRef use(struct builder *b, struct value *value);
/* Prefers values that are unused or were just used. NULL for an empty set. */
struct value *pick_from(struct builder *b, value_set set);
struct value *pick_kind(struct builder *b, unsigned kinds);
/* A value of `set` with this type, or else a constant. */
struct value *pick_or_constant(struct builder *b, struct type *type, value_set set);
/* These two may write instructions to get a value of the type. */
struct value *variable_of(struct builder *b, struct type *type);
struct value *operand_of(struct builder *b, struct type *type);
/* A variable of one of the kinds if there is one, else of `fallback`. */
struct value *variable_like(struct builder *b, unsigned kinds, struct type *fallback);

/* core/observe.c */

void observe(struct builder *b, struct value *value);
/* Makes the unused results in `set` observable, but for the newest `spared`. */
void observe_unused(struct builder *b, value_set set, unsigned spared);
unsigned count_unused_results(const struct builder *b);
void emit_return(struct builder *b);

/* core/labels.c */

LLVMBasicBlockRef current_block(const struct builder *b);
struct block_label *new_label(struct builder *b);
/* Notes an edge from the current block, and returns its target for the terminator. */
LLVMBasicBlockRef edge_to(struct builder *b, struct block_label *label);
void jump(struct builder *b, struct block_label *label);
void branch(struct builder *b, struct value *condition, struct block_label *if_true,
            struct block_label *if_false);
/* Goes on in the label's block, with phis for values that would be lost. No edge may be added later. */
void place(struct builder *b, struct block_label *label);
/* Goes on in a block that has no other edge yet, and makes no phis. */
void enter_block(struct builder *b, LLVMBasicBlockRef block);
/* Lets gotos aim at `label` until it is placed. */
void make_pending(struct builder *b, struct block_label *label);

/* core/statements.c */

void choose_statements(struct builder *b);
bool has_room(const struct builder *b);
void emit_statement(struct builder *b);
/* From `least` to `most` nested statements, as far as there is room. */
void emit_body(struct builder *b, unsigned least, unsigned most);
/* Copies `inst` to the current point, perhaps with one detail changed. */
struct value *emit_copy_of(struct builder *b, LLVMValueRef copy, const struct value *original);

/* shapes/arithmetic.c */

LLVMOpcode some_opcode(struct builder *b, const struct type *type);
/* A second operand with which `opcode` is mostly defined. */
struct value *right_operand(struct builder *b, LLVMOpcode opcode, struct type *type);
struct value *binary(struct builder *b, LLVMOpcode opcode, struct value *left, struct value *right);
/* Without flags. */
struct value *with_number(struct builder *b, LLVMOpcode opcode, struct value *left, int64_t number);
struct value *compare(struct builder *b, struct value *left, struct value *right);
struct value *condition(struct builder *b);
/* NULL where no short sequence leads from one type to the other. */
struct value *convert(struct builder *b, struct value *value, struct type *type);
/* A variable integer from 0 to `bound` - 1. */
struct value *index_below(struct builder *b, unsigned bound);
void emit_arithmetic(struct builder *b);
void emit_float_arithmetic(struct builder *b);
void emit_compare(struct builder *b);
void emit_select(struct builder *b);
void emit_cast(struct builder *b);
void emit_freeze(struct builder *b);

/* shapes/intrinsics.c */

/* Writes the call, but does not `emit` it. */
LLVMValueRef call_intrinsic(struct builder *b, const char *name, LLVMTypeRef *overloads,
                            unsigned overload_count, LLVMValueRef *arguments, unsigned argument_count);
/* Another intrinsic that takes the same operands as the one that `call` calls, or NULL. */
LLVMValueRef sibling_intrinsic(struct builder *b, LLVMValueRef call);
void emit_reduction(struct builder *b, struct value *vector);
void emit_intrinsic(struct builder *b);
void emit_assumption(struct builder *b);

/* idioms/idioms.c */

void emit_idiom(struct builder *b);
/* Fills the module with functions that are one idiom each. Returns whether the case's features allow it. */
bool build_idiom_functions(struct builder *b, unsigned size);

/* shapes/vectors.c */

struct value *extract_lane(struct builder *b, struct value *vector);
struct value *fill_vector(struct builder *b, struct value *scalar, struct type *type);
LLVMValueRef some_shuffle_mask(struct builder *b, unsigned source_lanes, unsigned lanes);
void emit_vector(struct builder *b);
void emit_lane_in_memory(struct builder *b);
void emit_lanes(struct builder *b);
void emit_aggregate(struct builder *b);

/* shapes/scalable.c and shapes/predicated.c */

void emit_scalable(struct builder *b);
void emit_predicated(struct builder *b);

/* shapes/target_intrinsics.c, matrices.c, float_environment.c and element_transfers.c */

void emit_target_intrinsic(struct builder *b);
void emit_matrix(struct builder *b);
void emit_strict_function(struct builder *b);
void emit_stated_accuracy(struct builder *b);
void emit_element_transfer(struct builder *b);

/* shapes/math_errors.c */

/* Returns its address, or NULL if the module has another use for the name. */
LLVMValueRef clear_errno(struct builder *b);
void emit_checked_math_call(struct builder *b);

/* shapes/pointers.c */

struct reach object_reach(LLVMValueRef object, struct type *content, unsigned align_bytes);
struct reach common_reach(struct reach a, struct reach b);
struct type *some_object_type(struct builder *b);
/* Static, and not yet written to. */
struct value *new_alloca(struct builder *b, struct type *type);
/* Writable, and in address space 0. */
struct value *new_object(struct builder *b, struct type *type);
value_set pointers_reaching(struct builder *b, unsigned size_bytes, bool writing);
/* One of those, or a new object. */
struct value *pointer_to(struct builder *b, unsigned size_bytes, bool writing);
/* The address of element `index` of an array of `element` at `pointer`. */
struct value *element_address(struct builder *b, struct value *pointer, struct type *element, int index);
/* Another address in the same object. */
struct value *step_pointer(struct builder *b, struct value *pointer);
/* Whether to emit something that is undefined if it runs. Only allowed under a branch that may skip it. */
bool take_risk(struct builder *b);
/* `pointer`, or where that has left its object, a step back into it. */
struct value *back_in_bounds(struct builder *b, struct value *pointer);
/* A pointer into the object of `pointer` that may equal `other`: by their distance, or as one past the end.
 */
struct value *towards(struct builder *b, struct value *pointer, struct value *other);
void emit_address(struct builder *b);
void emit_pointer_cast(struct builder *b);

/* shapes/memory.c */

struct value *load(struct builder *b, struct value *pointer, struct type *type);
void store(struct builder *b, struct value *value, struct value *pointer);
/* Notes a write. If the object is not visible outside, it must be read again for the write to be checked. */
void note_written(struct builder *b, const struct value *pointer);
bool can_be_atomic(const struct type *type);
/* A type that fits at the address. */
struct type *access_type(struct builder *b, const struct value *pointer);
void emit_load(struct builder *b);
void emit_store(struct builder *b);
void emit_chosen_access(struct builder *b);
void emit_bulk_memory(struct builder *b);
void emit_atomic(struct builder *b);
void emit_masked_access(struct builder *b);
void emit_lifetime(struct builder *b);

/* shapes/calls.c */

/* A new function without a body, often with the signature of an earlier one. A NULL result type means any. */
struct callee *new_callee(struct builder *b, const char *prefix, bool is_entry, struct type *wanted_result);
LLVMValueRef library_function(struct builder *b, const char *name, LLVMTypeRef result, LLVMTypeRef *params,
                              unsigned param_count);
struct value *call(struct builder *b, struct callee *callee);
/* NULL where the case has no calls. */
struct value *call_returning(struct builder *b, struct type *type);
/* Returns whether it could end the block with a `musttail` call and a return. */
bool emit_tail_call(struct builder *b);
void emit_call(struct builder *b);
void emit_external_call(struct builder *b);
void emit_indirect_call(struct builder *b);
void emit_recursion(struct builder *b);
void emit_try(struct builder *b);
void emit_library_call(struct builder *b);
void emit_inline_assembly(struct builder *b);

/* shapes/environment.c */

void emit_handover(struct builder *b);
void emit_callback(struct builder *b);
void emit_setjmp(struct builder *b);

/* shapes/branches.c and shapes/loops.c */

bool switch_has_case(LLVMValueRef inst, LLVMValueRef value);
void emit_if(struct builder *b);
void emit_guarded(struct builder *b);
/* One of the two, by a select or by a branch and a phi. */
struct value *either(struct builder *b, struct value *first, struct value *second);
void emit_switch(struct builder *b);
void return_if(struct builder *b, struct value *test);
void emit_goto(struct builder *b);
void emit_unreachable(struct builder *b);
void emit_indirect_branch(struct builder *b);
void emit_block_address(struct builder *b);
void emit_loop(struct builder *b);
void emit_irreducible_loop(struct builder *b);

/* shapes/state_machines.c */

void emit_state_machine(struct builder *b);

/* core/annotations.c. Toggling adds what is missing, and changes or removes what is there; false if it
 * cannot. */

enum { NOFPCLASS_NAN = 0x3, NOFPCLASS_INF = 0x204 };

/* Flags that the instruction can carry, if it can carry any. */
unsigned some_flags(struct builder *b, LLVMValueRef inst);
/* A tuple of constants, which begins with `tag` unless that is NULL. */
LLVMValueRef metadata_node(struct builder *b, const char *tag, const LLVMValueRef *values, unsigned count);
void add_range_attribute(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index,
                         const LLVMValueRef bounds[2]);
/* Whether it is a call that is invalid if its pointers lose alignment. */
bool call_requires_alignment(LLVMValueRef value);
bool toggle_attribute(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index, const char *name,
                      uint64_t value);
bool toggle_metadata(struct builder *b, LLVMValueRef inst);
/* For a result or a parameter of this type. `size_bytes` is what a pointer probably reaches. */
bool toggle_value_attribute(struct builder *b, LLVMValueRef holder, LLVMAttributeIndex index,
                            LLVMTypeRef type, unsigned size_bytes);
bool toggle_call_attribute(struct builder *b, LLVMValueRef call);
void annotate_loop(struct builder *b, LLVMValueRef back_branch);
void annotate_declaration(struct builder *b, LLVMValueRef function);

/* core/alias_metadata.c */

/* For a finished function. It moves the builder's position. */
void add_alias_metadata(struct builder *b, LLVMValueRef function);

/* core/function_attributes.c */

/* Adds attributes that the body of `function` lives up to. */
void add_true_attributes(struct builder *b, LLVMValueRef function);

/* core/perturb.c */

/* Whether operand `index` could be any other value of its type. */
bool operand_is_free(LLVMValueRef inst, unsigned index);
/* In a phi, this sets all entries for the same block. */
void set_operand(LLVMValueRef inst, unsigned index, LLVMValueRef value);
/* Changes one small thing. Returns `inst`, the instruction that replaced it, or NULL if nothing changed. */
LLVMValueRef change_detail(struct builder *b, LLVMValueRef inst);
/* Chooses the kind of change first, so that a rare instruction is changed as often as a common one. */
bool change_some_detail(struct builder *b, value_vec insts);
void change_function_detail(struct builder *b, LLVMValueRef function);
void choose_linkage(struct builder *b, LLVMValueRef function, bool may_be_local);

/* core/near_copies.c */

/* A copy of the function, mostly with one detail changed. NULL for one that cannot be copied. */
LLVMValueRef add_near_copy(struct builder *b, LLVMValueRef function);

/* arrays/kernel.c */

/* A function of loops over arrays, and perhaps a driver that calls it. No other code may call either. */
void build_kernel(struct builder *b);
