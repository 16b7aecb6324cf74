/*
 * One instance of an idiom: its types, what fills its holes, and the places in which it is perturbed. A pass
 * goes wrong beside the pattern that its author had in mind, so most instances differ from the idiom in one
 * constant, operand, predicate, flag or use.
 *
 * Every operation converts its operands to the types that it needs, so any perturbation gives valid code.
 */
#pragma once

#include "generators/builder/idioms/notation.h"

enum { DISTINCT_LANES = 4, MAX_PERTURBATIONS = 2, BUFFER_BYTES = 64 };

struct perturbation {
    unsigned node, roll; /* the node's number, or 0; and a random number that says what changes */
};

struct instance {
    struct builder *b;
    struct type *integer, *narrow, *wide, *real, *other_real; /* scalars */
    unsigned lanes;
    LLVMValueRef values[LETTERS];
    __int128 constants[26][DISTINCT_LANES];
    double reals[2];
    unsigned string_bytes; /* of the shortest string, with its zero */
    unsigned align_bytes;  /* of the pointers among the holes */
    const struct operation *choices[MAX_CHOICES];
    LLVMValueRef masks[2];
    struct perturbation perturbations[MAX_PERTURBATIONS];
    unsigned flag_percent, fast_math_flags;
    bool branches, calls_library, is_pure;
    VEC(LLVMValueRef) results;
};

/* A call whose operands have the types of the operation's signature. */
struct application {
    struct instance *in;
    const struct operation *operation;
    struct type *type; /* of the result; NULL for none */
    LLVMValueRef operands[MAX_OPERANDS];
    unsigned count;
};

struct operation {
    const char *name;
    /*
     * The result, a colon and the operands. Beside the types of the notation: `=` is that of the first such
     * operand that is no constant, `*` is any, `e` is a lane of the first operand, `?` is i1 in its shape,
     * `J` is i32 with the instance's lanes, `Y`, `C` and `L` are i1, i8 and i64, `V` is void, and `.` stands
     * for any more. `b`, `o`, `i` and `z` are immediates of 1, 8, 32 and 64 bits, and `r` is a double one.
     */
    const char *signature;
    LLVMValueRef (*build)(const struct application *call); /* NULL for those that evaluate.c builds */
    unsigned code, float_code;
    unsigned since;        /* the first major version that has the intrinsic */
    const char *intrinsic; /* NULL, or its name where that differs or libm has the function too */
};

struct group {
    const char *name, *names;
    const struct operation *members[32];
    unsigned count;
};

static inline LLVMValueRef *value_of(struct instance *in, char letter)
{
    return &in->values[letter - 'A'];
}

static inline struct type *type_of_value(const struct instance *in, LLVMValueRef value)
{
    return type_of(in->b, LLVMTypeOf(value));
}

/* Counts a new instruction. It stays hidden from the statements that follow. */
static inline LLVMValueRef counted(struct instance *in, LLVMValueRef inst)
{
    in->b->instructions++;
    return inst;
}

/* operations.c */

/* Both give NULL for an unknown name. */
const struct operation *operation_named(const char *name);
const struct group *group_named(const char *name);
/* Another member of a group that has `operation`, or itself. */
const struct operation *sibling_operation(const struct operation *operation, unsigned roll);
bool operation_is_binary(const struct operation *operation);
bool operation_is_in_library(const struct operation *operation);
/* Between any two types. */
LLVMValueRef coerce(struct instance *in, LLVMValueRef value, struct type *type);

/* constants.c */

void choose_constants(struct instance *in, const struct idiom *idiom);
/* A constant node as a value of `type`. It writes no instruction. */
LLVMValueRef fold_constant(struct instance *in, const struct node *node, struct type *type);
LLVMValueRef fold_immediate(struct instance *in, const struct node *node, struct type *type);

/* evaluate.c */

const struct perturbation *perturbation_at(const struct instance *in, const struct node *node);
struct type *named_type(struct instance *in, uint8_t name);
/* `type` is what a constant becomes. NULL for a call without a result. */
LLVMValueRef evaluate_node(struct instance *in, const struct node *node, struct type *type);
LLVMValueRef evaluate_as(struct instance *in, const struct node *node, struct type *type);
/* Another letter's value of the same type, or NULL. */
LLVMValueRef other_value(struct instance *in, LLVMTypeRef type, LLVMValueRef old, unsigned roll);

/* control.c */

/* `&&` or `||`, and `?:`. */
LLVMValueRef evaluate_connective(struct instance *in, const struct node *node, bool is_or);
LLVMValueRef evaluate_conditional(struct instance *in, const struct node *node, bool swaps);
void run_statements(struct instance *in, const struct node *first);

/* strings.c */

LLVMValueRef string_constant(struct builder *b, const char *text, unsigned length);
LLVMValueRef constant_string(struct instance *in);
/* Ends the string at `buffer`, which has BUFFER_BYTES, by a store. */
LLVMValueRef variable_string(struct instance *in, LLVMValueRef buffer);
