/*
 * The lowered form of a module. Each function is an array of operations on the slots of its frame. Constants
 * live in the frame too, and operations on vectors are repeated for each lane, so almost every operation is
 * scalar.
 */
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "oracles/interp/program.h"
#include "oracles/interp/slot.h"
#include "oracles/interp/unmodelled.h"

/* A register is the offset in bytes of a slot within a frame. */
typedef uint32_t reg;
enum { SLOT = sizeof(struct slot), NO_REG = 0 /* the first slot of every frame is a plain zero */ };

enum { MAX_VALUE_SLOTS = 1 << 17, MAX_FRAME_SLOTS = 1 << 23, MAX_TYPE_DEPTH = 1000 };

enum leaf_kind {
    LEAF_INTEGER,
    LEAF_POINTER,
    LEAF_HALF,
    LEAF_BFLOAT,
    LEAF_FLOAT,
    LEAF_DOUBLE,
    LEAF_X86_FP80,
    LEAF_FP128
};

/* One scalar within a value. In memory it is `width` bits, from bit `shift`, of an integer of `bytes` bytes.
 */
struct leaf {
    uint32_t slot, width;
    uint32_t offset_bytes, bytes, shift;
    uint8_t kind;
    uint8_t address_width; /* 0, unless it is a pointer that has more bits than its address */
    bool shares_bytes;     /* a lane of a vector whose lanes are not whole bytes */
};

/* A type, flattened. */
struct shape {
    const struct leaf *leaves;
    uint32_t leaf_count, slots;
    uint64_t store_bytes;
    uint64_t hash; /* equal for types that are passed alike */
    bool is_scalar, is_vector, has_padding;
    bool is_bit_field; /* one lane of a vector whose lanes share bytes: a store keeps the bits around it */
    enum unmodelled unmodelled; /* why values of this type are not modelled, if they are not */
};

static inline bool shape_is_pointer(const struct shape *shape)
{
    return shape->is_scalar && shape->leaves->kind == LEAF_POINTER;
}

enum int_kind {
    INT_ADD,
    INT_SUB,
    INT_MUL,
    INT_UDIV,
    INT_SDIV,
    INT_UREM,
    INT_SREM,
    INT_SHL,
    INT_LSHR,
    INT_ASHR,
    INT_AND,
    INT_OR,
    INT_XOR,
    INT_UMIN,
    INT_UMAX,
    INT_SMIN,
    INT_SMAX,
    INT_UADD_SAT,
    INT_SADD_SAT,
    INT_USUB_SAT,
    INT_SSUB_SAT,
    INT_USHL_SAT,
    INT_SSHL_SAT,
    INT_CLMUL,
    INT_FSHL,
    INT_FSHR, /* these two have a third operand */
    /* one operand; FLAG_NSW makes the special input of the first three poison */
    INT_ABS,
    INT_CTLZ,
    INT_CTTZ,
    INT_CTPOP,
    INT_BSWAP,
    INT_BITREVERSE,
    /* from here on the result has the width `result_width` */
    INT_TRUNC,
    INT_ZEXT,
    INT_SEXT,
    INT_EQ,
    INT_NE,
    INT_ULT,
    INT_ULE,
    INT_SLT,
    INT_SLE,
    INT_UCMP,
    INT_SCMP,
    INT_UADD_OVERFLOWS,
    INT_SADD_OVERFLOWS,
    INT_USUB_OVERFLOWS,
    INT_SSUB_OVERFLOWS,
    INT_UMUL_OVERFLOWS,
    INT_SMUL_OVERFLOWS,
};

enum float_kind {
    FP_FMA,
    FP_FMULADD, /* three operands */
    FP_ADD,
    FP_SUB,
    FP_MUL,
    FP_DIV,
    FP_REM,
    FP_REMAINDER,
    FP_DIM,
    FP_MINNUM,
    FP_MAXNUM,
    FP_MINIMUM,
    FP_MAXIMUM,
    FP_MINIMUMNUM,
    FP_MAXIMUMNUM,
    FP_COPYSIGN,
    FP_COMPARE,
    FP_POW,
    FP_HYPOT,
    FP_ATAN2, /* two */
    FP_LDEXP,
    FP_POWI, /* a float and an integer */
    FP_IDENTITY,
    FP_UNSELECTED,
    FP_NEG,
    FP_ABS,
    FP_SQRT,
    FP_FLOOR,
    FP_CEIL,
    FP_TRUNC,
    FP_ROUND,
    FP_ROUNDEVEN,
    FP_CANONICALIZE,
    FP_INEXACT, /* the operand, with an error of up to `test` halves of an ulp */
    FP_FREXP,
    FP_FREXP_EXPONENT,
    FP_MODF,
    FP_CONVERT,
    FP_IS_CLASS,
    FP_TO_SIGNED,
    FP_TO_UNSIGNED,
    FP_TO_SIGNED_SAT,
    FP_TO_UNSIGNED_SAT,
    FP_LROUND,
    FP_LRINT,
    FP_SIN,
    FP_COS,
    FP_SINPI,
    FP_COSPI,
    FP_TAN,
    FP_ASIN,
    FP_ACOS,
    FP_ATAN,
    FP_SINH,
    FP_COSH,
    FP_TANH,
    FP_ASINH,
    FP_ACOSH,
    FP_ATANH,
    FP_ERF,
    FP_CBRT,
    FP_EXPM1,
    FP_LOG1P,
    FP_EXP,
    FP_EXP2,
    FP_EXP10,
    FP_LOG,
    FP_LOG2,
    FP_LOG10,
    FP_FROM_SIGNED,
    FP_FROM_UNSIGNED, /* an integer */
};

enum denormal_mode { DENORMAL_IEEE, DENORMAL_PRESERVE_SIGN, DENORMAL_POSITIVE_ZERO, DENORMAL_DYNAMIC };

enum rounding { ROUND_TO_NEAREST, ROUND_TO_ZERO, ROUND_UP, ROUND_DOWN };

struct float_detail {
    uint8_t from, to; /* enum leaf_kind */
    uint8_t denormal_input, denormal_output;
    uint32_t test; /* a predicate, a class mask, the width of an integer operand, or one of these */
};
enum { IN_REDUCTION = 1 }; /* of a minimum or maximum: the order of the lanes is open */
enum { KEEPS_ZERO = 1 };   /* of FP_IDENTITY: in the target, nsz does not reach this value */

/* Each name has a fast path in execute.c for plain values, which falls back on the slow path named first. */
/* clang-format off */
#define FAST_OPCODES(X) \
    X(ADD) X(ADD_CHECKED) X(SUB) X(SUB_CHECKED) X(MUL) X(MUL_CHECKED) X(UDIV) X(SDIV) X(UREM) X(SREM) \
    X(SHL) X(SHL_CHECKED) X(LSHR) X(ASHR) X(AND) X(OR) X(XOR) X(MASK) X(SEXT) X(MIN_MAX) \
    X(EQ) X(NE) X(ULT) X(ULE) X(SLT) X(SLE) \
    X(EQ_BRANCH) X(NE_BRANCH) X(ULT_BRANCH) X(ULE_BRANCH) X(SLT_BRANCH) X(SLE_BRANCH) \
    X(FADD32) X(FSUB32) X(FMUL32) X(FDIV32) X(FCMP32) X(FADD64) X(FSUB64) X(FMUL64) X(FDIV64) X(FCMP64) \
    X(FMULADD64) X(SITOFP64) X(FPTOSI64) \
    X(LOAD8) X(LOAD16) X(LOAD32) X(LOAD64) X(LOAD_POINTER) X(STORE8) X(STORE16) X(STORE32) X(STORE64) X(STORE_POINTER) \
    X(GEP_OFFSET) X(GEP_INDEX) X(MOVE) X(MOVE_JUMP) X(SELECT) X(NOUNDEF) X(JUMP) X(BRANCH) X(SWITCH) X(CALL) X(RESTRICTED_CALL) X(RETURN) X(PASS_BLOCK)
/* clang-format on */

enum opcode {
#define OPCODE_NAME(name) OP_##name,
    FAST_OPCODES(OPCODE_NAME)
#undef OPCODE_NAME
        OP_SLOW, /* no fast path */
    OPCODE_COUNT,
};

/* The complete form of an operation. The comments name the fields that it reads. */
enum action {
    DO_INTEGER,          /* kind, a, b, c */
    DO_COMPARE_POINTERS, /* kind, a, b; `width` is that of their address */
    DO_FLOAT,            /* kind, a, b, c, fp; `number` is the enum rounding */
    DO_MOVE,             /* c slots from a */
    DO_SELECT,           /* c ? a : b */
    DO_FREEZE,           /* a */
    DO_BITCAST,          /* a, shapes[2] */
    DO_EXTRACT_LANE,     /* lane b of a; shape; result_width is that of b */
    DO_INSERT_LANE,      /* c into lane b of dst; likewise */
    DO_COMPRESS,         /* the lanes of a that b selects, then those of c; shape */
    DO_SPREAD_POISON,    /* in the source only, dst becomes poison if a is */
    DO_CHECK_LENGTH,     /* a, which must be from c to `number`; kind is the enum length_rule */
    DO_VECTOR_LENGTH,    /* how many of a elements to take with `number` lanes */
    DO_READABLE_LANES,   /* how many lanes of `number` bytes lie between a and the end of its object */
    DO_LOADED_LANES,     /* how many of a lanes a first-fault load reads, where b are readable */
    DO_CLAIM,            /* a, claims, kind is the leaf's */
    DO_JOINT_RESULT,     /* b is the result of a call of a; shape */
    DO_SYMBOL,           /* c */
    DO_GEP,              /* a, gep */
    DO_POINTER_TO_INT,   /* a; kind is 1 if it exposes the provenance */
    DO_INT_TO_POINTER,   /* a */
    DO_POINTER_MASK,     /* a, b; result_width is that of b */
    DO_CAST_POINTER,     /* a, to result_width; kind is 1 if null may change */
    DO_ALLOCA,           /* a elements of `number` bytes, aligned to 1 << c; kind has enum alloca_trait */
    DO_LOAD,             /* from a if c; access; kind is the LLVMAtomicOrdering */
    DO_STORE,            /* b to a if c; likewise */
    DO_DECLARE_SCOPE,    /* scope, which is 0 before a backward branch */
    DO_SYNCHRONIZE,      /* a fence, or `number` bytes at a are about to be accessed if c; kind has enum
                            sync_trait, and flags is 1 if the result is unused */
    DO_SIDE_EFFECT,
    DO_WEAK_SUCCESS, /* a, unless a weak cmpxchg fails for no reason */
    DO_INITIALIZE,   /* b into the global a, at offset c; shape */
    DO_COPY_MEMORY,  /* c bytes from b to a; kind has enum memory_trait */
    DO_SET_MEMORY,   /* c copies of b to a; likewise */
    DO_SET_PATTERN,  /* c copies of b to a, `number` bytes apart; access */
    DO_LIFETIME,     /* a; kind is 1 for the start */
    DO_STACK_SAVE,
    DO_STACK_RESTORE,          /* a */
    DO_VA_START,               /* a */
    DO_VA_COPY,                /* b to a */
    DO_VA_END,                 /* a */
    DO_VA_ARG,                 /* a, access */
    DO_ASSUME,                 /* a */
    DO_ASSUME_DEREFERENCEABLE, /* b bytes at a; kind is 1 if a may also be null */
    DO_ASSUME_SEPARATE,        /* a and b point into different objects */
    DO_CHECK_ALLOCATION,       /* a, which the call has just returned */
    DO_OPEN_SCOPE,             /* call, of an intrinsic; kind is 1 if it cannot keep its promises */
    DO_CLOSE_SCOPE,            /* call, whose result is a */
    DO_GUARD,                  /* a, call */
    DO_ANY_VALUE,              /* a is the natural choice */
    DO_CHOOSE,                 /* in the source, any number below `number`; else 0 */
    DO_DEVIATE,                /* a is another legal value for dst, which a concrete run may take */
    DO_TYPE_ID,                /* a */
    DO_CATCHES,                /* whether the handler for the type a takes the exception */
    DO_PICK_LABEL,             /* which of `number` successors a callbr of a takes */
    DO_MARK_UNMODELLED,        /* c is the enum unmodelled */
    DO_PASS_BLOCK,             /* notes that the run has come through block c of the program */
    DO_TRAP,
    DO_UNREACHABLE,
    DO_STOP_UNMODELLED, /* c is the enum unmodelled, and text the reason */
    DO_JUMP,            /* to c */
    DO_BRANCH,          /* a ? b : c */
    DO_SWITCH,          /* a, cases; the default is c */
    DO_INDIRECT_BRANCH, /* a, cases by symbol */
    DO_CALL,            /* a, call; an exception goes to c unless that is 0 */
    DO_RETURN,          /* c slots from a */
    DO_LANDING_PAD,     /* pad */
    DO_RESUME,          /* a, shape; kind is 1 if it leaves a funclet that may unwind elsewhere */
};

enum sync_trait {
    SYNC_ACQUIRE = 1 << 0,
    SYNC_RELEASE = 1 << 1,
    SYNC_TOTAL_ORDER = 1 << 2, /* seq_cst */
    SYNC_INDIVISIBLE = 1 << 3, /* the load of an atomicrmw or a cmpxchg */
    SYNC_ALL_THREADS = 1 << 4, /* it has no syncscope and no !mmra */
    SYNC_ON_SUCCESS = 1 << 5,  /* a cmpxchg that acquires only if it succeeds */
    SYNC_WRITES = 1 << 6,
    SYNC_FENCE = 1 << 7,
};
enum alloca_trait { ALLOCA_STARTS_DEAD = 1, ALLOCA_STATIC = 2, ALLOCA_PREALLOCATED = 4 };
/* A vector length out of range is undefined in the source. This is what it is in the target. */
enum length_rule { LENGTH_UNDEFINED, LENGTH_POISON, LENGTH_ALLOWED };
enum memory_trait { MEMORY_VOLATILE = 1, MEMORY_MAY_OVERLAP = 2 };

/* Jump targets count bytes from the operation that names them. */
struct op {
    uint8_t code, action, kind;
    uint8_t shift;  /* 64 - width, for the fast paths */
    uint16_t flags; /* enum inst_flag */
    uint16_t fuel;  /* what a jump or a return costs */
    reg dst, a, b, c;
    uint32_t width, result_width;
    uint64_t number; /* a mask of the width or of an alignment, an offset or a scale */
    union {
        struct float_detail fp;
        const struct shape *shape;
        const struct shape *const *shapes;
        const struct claims *claims;
        const struct gep *gep;
        const struct access *access;
        uintptr_t scope;
        const struct cases *cases;
        const struct call_site *call;
        const struct landing_pad *pad;
        const char *text;
    };
};

/* No distance between two operations. That of a jump to itself is 0. */
enum { NO_TARGET = 1 };

static inline const struct op *jump_target(const struct op *op, reg distance)
{
    return (const struct op *)((const char *)op + (int32_t)distance);
}

struct access {
    const struct shape *shape;
    const struct annotations *annotations; /* NULL for none */
    uint64_t alignment;
    bool is_volatile;
    bool may_halt;      /* a volatile `store`, and no other instruction that writes */
    bool null_is_valid; /* in its address space */
};

/* What the metadata of a load or store says about other accesses to its bytes. */
struct annotations {
    bool is_invariant;
    struct alias_scope_list {
        const struct alias_scope {
            uintptr_t id, domain;
        } *items;
        uint32_t count;
    } within, apart_from;
    /* The !tbaa tag, and then its parents up to the root */
    VEC(struct typed_offset {
        uintptr_t type;
        uint64_t offset;
    }) types;
};

struct gep_step {
    reg index;
    uint32_t index_width; /* 0 for a struct member, which lies `scale` bytes in */
    uint64_t scale;
};

struct gep {
    uint32_t index_width, count;
    struct gep_step steps[];
};

struct cases {
    uint32_t count;
    struct switch_case {
        uint64_t value; /* ascending */
        int32_t target;
    } list[];
};

static inline reg switch_target(const struct op *op, uint64_t value)
{
    for (uint32_t low = 0, high = op->cases->count; low < high;) {
        const struct switch_case *middle = &op->cases->list[(low + high) / 2];
        if (middle->value == value)
            return (reg)middle->target;
        *(middle->value < value ? &low : &high) = (low + high) / 2 + (middle->value < value);
    }
    return op->c;
}

struct landing_pad {
    const struct shape *shape;
    bool is_cleanup;
    uint32_t count;
    struct clause {
        reg types;
        uint32_t type_count;
        bool is_filter;
    } clauses[];
};

/* Claims: what attributes or metadata say about one value, such as `range`, `nonnull` or `noundef`. */
struct claims {
    bool noundef, nonnull, null_allowed, writable;
    bool binds_only_source; /* passes may assume it, but need not keep it true */
    uint16_t excluded_classes;
    uint64_t alignment, dereferenceable_bytes;
    /* Half-open ranges that may wrap: the words of a lower bound, then those of an upper one. */
    const uint64_t *ranges;
    uint32_t range_count;
};

static inline bool is_noundef(const struct claims *claims)
{
    return claims && (claims->noundef || claims->dereferenceable_bytes);
}

/* Passes take the attributes of a call and of its callee as one set, so noundef holds after all other claims.
 */
static inline struct claims joint_claims(const struct claims *others)
{
    struct claims joint = others ? *others : (struct claims){0};
    joint.noundef = joint.binds_only_source = true;
    return joint;
}

/* The components of a `captures` attribute. */
enum capture {
    CAPTURE_NULLNESS = 1,
    CAPTURE_ADDRESS = 2,
    CAPTURE_READING = 4,
    CAPTURE_WRITING = 8,
    CAPTURE_ALL = 15
};

enum usage_rule {
    USAGE_NO_READ = 1 << 0,
    USAGE_NO_WRITE = 1 << 1,
    USAGE_READ_IS_POISON = 1 << 2,
    USAGE_NO_FREE = 1 << 3,
    USAGE_NOALIAS = 1 << 4,
    USAGE_DEAD_ON_UNWIND = 1 << 5,
    USAGE_DEAD_ON_RETURN = 1 << 6,
};

/* What attributes say about the use of an argument during a call. */
struct usage {
    uint8_t rules;
    uint8_t uncaptured,
        unreturned; /* enum capture: what is not captured at large, and not through the result */
    bool is_returned, is_byval;
    uint32_t initialized_count;
    const int64_t *initialized; /* pairs of offsets */
    uint64_t byval_bytes, byval_alignment;
    uint32_t byval_padding_bytes; /* at the end, where the copy may stop short */
};

struct argument {
    reg at;
    const struct shape *shape;
    const struct claims *claims; /* NULL for none; a definition checks its own in its code */
    const struct usage *usage;   /* NULL for none */
    uint16_t abi;                /* one bit for each of signext, zeroext, inreg and the like */
};

enum promise {
    PROMISE_NORETURN = 1 << 0,
    PROMISE_NOUNWIND = 1 << 1,
    PROMISE_WILLRETURN = 1 << 2,
    PROMISE_PROGRESS = 1 << 3,
    PROMISE_NORECURSE = 1 << 4,
    PROMISE_NOFREE = 1 << 5,
    PROMISE_TAIL = 1 << 6,
    PROMISE_NOCALLBACK = 1 << 7,
    PROMISE_NOSYNC = 1 << 8,
    PROMISE_NO_NEW_POISON = 1 << 9, /* nocreateundeforpoison */
    PROMISE_IN_FUNCLET = 1 << 10,
    PROMISE_RETURNS_TWICE = 1 << 11, /* only of a call that is in no loop */
    PROMISE_FORWARDS = 1 << 12,      /* a musttail call passes on its caller's variable arguments */
};

/* One side of a call: the call site, or the function. */
struct signature {
    const struct argument *arguments;
    uint32_t count, fixed_count;
    struct argument result;
    uint64_t
        type_hash; /* of the type and the calling convention; integers and pointers of one width are alike */
    uint64_t pointer_hash; /* of where the pointers are */
    uint32_t convention;
    uint16_t promises, effects; /* enum promise; as memory_effects gives them */
    bool is_variadic;
    bool is_plain; /* scalar arguments, and nothing but `effects` to check at either end of the call */
};

/* Of all its arguments together. */
static inline uint64_t argument_slots(const struct signature *signature)
{
    uint64_t slots = 0;
    for (uint32_t i = 0; i < signature->count; i++)
        slots += signature->arguments[i].shape->slots;
    return slots;
}

struct call_site {
    struct signature signature;
    const struct function *callee;      /* if it is a plain call of a plain definition */
    uint16_t flags;                     /* enum inst_flag */
    struct float_detail fp;             /* the caller's denormal modes, for the math library */
    VEC(struct argument) bundled;       /* the operands of its bundles, with those of "deopt" first */
    VEC(const struct symbol *) callees; /* as `!callees` lists them */
    const struct allocator *allocator;  /* NULL unless it says more of its result than its callee does */
};

/* How `allockind` and its companions describe a declaration. Parameter numbers are -1 for none. */
struct allocator {
    bool allocates, frees, zeroes;
    int size, count, alignment, pointer;
};

/* How `!callback` says that a declaration, the broker, calls one of its arguments. */
struct brokered_call {
    uint32_t callee;
    VEC(int64_t) payload; /* for each parameter, the broker's argument that it gets, or -1 */
    bool passes_varargs;
};

/* A basic block of the IR, for telling how much of a change was compared. */
struct basic_block {
    uint64_t fingerprint;
    const uint32_t *successors;
    uint32_t successor_count;
    const char *stop_reason;   /* NULL, or what in it is not modelled */
    const char *opaque_reason; /* NULL, or an intrinsic in it that runs as an unknown function */
};

struct function {
    struct signature signature;
    const struct symbol *symbol; /* NULL for the initializer of a global */
    uint32_t index;
    const struct op *ops;        /* NULL for a declaration */
    const LLVMValueRef *origins; /* the instruction behind each operation, or NULL */
    LLVMValueRef *parameters;
    uint32_t op_count;
    uint32_t
        prologue; /* where a new frame starts: code that fills in the constants that depend on addresses */
    const struct slot *frame; /* the image of a new frame */
    uint32_t frame_slots;
    uint64_t hash;           /* of all that decides its behaviour */
    const char *stop_reason; /* NULL, or the first thing in its code that is not modelled */
    /* Only where the program tracks blocks */
    const struct basic_block *blocks;
    const uint32_t *block_of_op;       /* for the operations before the prologue */
    uint32_t block_count, first_block; /* the latter counts through the whole program */
    bool null_is_valid, calls_indirectly;
    bool is_library_name;   /* LLVM knows what a function of this name and type does */
    const char *unenforced; /* NULL, or an annotation in it that the interpreter does not check */
    const char *annotation; /* NULL, or one that it checks only in some runs */
    bool is_nobuiltin;      /* a declaration that need not be the library's function of its name */
    uint16_t traits;        /* enum world_trait: those that its own code can notice */
    int aligning_parameter; /* of a declaration: the one with allocalign, or -1 */
    /* Of a declaration: what the model of external calls does not know of it */
    enum unmodelled unkept_promise;
    const struct libc_function *libc;
    const struct libc_function *hosted; /* a model that only hosted runs use */
    const struct allocator *allocator;
    VEC(struct brokered_call) brokered;
    uint16_t called_effects; /* what it and all its direct calls allow */
    struct map registers;    /* from its values to where they live */
    VEC(const struct symbol *) references;
    VEC(uint64_t) literals; /* the constants in its code, as seeds for inputs */
};

enum { NO_BLOCK_KNOWN = UINT32_MAX };

/* By the program's numbers. An edge into a block with phis goes through moves and a jump first. */
static inline uint32_t block_after_jump(const struct function *function, const struct op *op, reg distance)
{
    if (!function->blocks)
        return NO_BLOCK_KNOWN;
    const struct op *landing = jump_target(op, distance), *next = landing;
    while (next->action == DO_MOVE)
        next++;
    if (next->action == DO_JUMP)
        landing = jump_target(next, next->c);
    return function->first_block + function->block_of_op[landing - function->ops];
}

enum symbol_kind { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_LABEL };

#define ASSEMBLY_PREFIX "asm " /* of the name that inline assembly gets */

struct symbol {
    const char *name; /* empty if it has none */
    uint32_t index;
    uint8_t kind;
    bool is_defined, is_visible, is_interposable, is_constant, may_be_absent, is_unnamed_addr, holds_pointers;
    bool is_set_outside; /* externally_initialized */
    uint64_t size_bytes, alignment;
    const struct claims *absolute; /* NULL, or what !absolute_symbol says of its address */
    enum unmodelled unmodelled;
    struct function *function; /* a function, or the code that stores the addresses in a variable */
    /* The initial bytes, NULL for zeros, and the tag of each, NULL for plain. Padding has both uncertain
     * tags. */
    uint8_t *bytes, *states;
    uint64_t hash; /* of the initial contents */
};

/* Passes may find that nothing writes a private variable, or delete the stores that do. */
static inline bool may_be_constant(const struct symbol *symbol)
{
    return symbol->is_constant || !symbol->is_visible;
}

/* A name under which other modules can call a definition. */
struct entry {
    const char *name;
    const struct function *function;
};

/* An element of llvm.global_ctors or llvm.global_dtors. */
struct structor {
    uint64_t priority;
    const struct function *function;
};
typedef VEC(struct structor) structor_vec;

enum va_list_layout { VA_LIST_POINTER, VA_LIST_X86_64, VA_LIST_AARCH64 };

/* A hash of something that no run shows. */
struct unobserved_part {
    enum unmodelled what;
    uint64_t hash;
};

struct program {
    VEC(struct symbol *) symbols;
    VEC(struct function *) functions;
    VEC(struct entry) entries;
    structor_vec constructors, destructors; /* in the order of running */
    bool is_big_endian, loads_odd_widths;
    bool has_annotations, has_invariant_loads, has_volatile_transfers, has_inline_assembly;
    bool has_address_spaces;           /* a pointer outside address space 0 */
    bool has_plain_nans;               /* the target makes no NaN payloads of its own */
    const struct symbol *errno_symbol; /* NULL unless the module asks where errno is */
    uint8_t va_list_layout;
    uint32_t pointer_width;    /* of address space 0 */
    uint32_t address_width;    /* the narrowest pointer or index in use */
    uint32_t vscale;           /* the one that it was lowered at, or 0 if nothing in it depends on that */
    uint32_t allowed_vscales;  /* by all of its definitions; a set, as in vscale.h */
    uint32_t least_vscales;    /* the set of the least that each definition allows */
    uint16_t indirect_effects; /* what all indirect calls allow */

    const char *unenforced;       /* like that of a function, but it matters even where it does not run */
    const char *interpreted_only; /* NULL, or something in it that runs of machine code cannot imitate */
    bool tracks_blocks;
    uint32_t block_count;
    VEC(struct unobserved_part) unobserved; /* only where it tracks blocks; the same kinds in every program */
    struct map shapes;                      /* by LLVM type */
};

const struct symbol *program_find_symbol(const struct program *program, const char *name);
