/*
 * The notation of idioms. An idiom is one line that reads like C, such as `x << K | x >> w - K` or
 * `t = x + y; t < x ? -1 : t`. Each expression that stands as a statement is a result.
 *
 * Operators have C's precedence. `/ % >> < <= > >=` are unsigned, and signed with an `s` attached. On floats
 * a comparison is ordered, and unordered with a `u` attached. `p + 4` counts bytes, and `p[1]` elements.
 * There are `if`, `while` and `do`. operations.c lists what can be called, and the groups: a call of a
 * group, such as `minmax(x, y)`, is the same member throughout an instance, and `minmax2` is another choice.
 *
 * A letter that is read before it is assigned is a hole:
 *
 *   x y z u  integers of type T      C D E  any constants         w    the width of T
 *   a b      integers of type H      K L    shift amounts         H    the width of H
 *   i j      shift amounts           P Q    powers of two         l    the number of lanes
 *   c d      conditions              M      a mask of low bits    N    a size that fits all strings
 *   f g h    floats of type F        A B    float constants       e    one lane of T
 *   p q      pointers to 64 bytes    S R    constant strings      s r  any strings      o  an output buffer
 *
 * Arithmetic on constants is done at once, and a constant takes the type of its neighbour. `:TYPE` after a
 * number, a function's name or an element sets the type: T; H, which is narrower; W, which is wider; B for
 * i1; a number of bits; F; G, the other float type; I for int; Z for size_t; P for a pointer; r for double.
 *
 * Words in front restrict an instance: `#32` to that width, `#scalar`, `#vector`, `#sse2` to vectors of 128
 * bits on x86-64, `#float` to a T as wide as F, and `#branches` mostly to branches for `&&`, `||` and `?:`.
 */
#pragma once

#include "generators/builder/builder.h"

enum { MAX_OPERANDS = 6, MAX_CHOICES = 8, LETTERS = 'z' - 'A' + 1 };

enum node_kind {
    NODE_NUMBER,
    NODE_STRING,
    NODE_LETTER,
    NODE_CALL,
    NODE_ASSIGNMENT,
    NODE_IF, /* these three have a condition and the first statement of a body */
    NODE_WHILE,
    NODE_DO,
};

struct node {
    enum node_kind kind;
    unsigned number; /* counts the nodes that can be perturbed, from 1 */
    char letter;
    uint8_t type; /* 0, a letter, or TYPE_OF_BITS plus a number of bits */
    bool is_constant, is_real;
    int64_t integer;
    double real;
    const char *text;
    const struct operation *operation; /* NULL in a call of a group */
    const struct group *group;
    unsigned choice; /* the same in calls that take the same member */
    unsigned count;
    struct node *operands[MAX_OPERANDS], *next;
};

enum { TYPE_OF_BITS = 126 };

struct idiom {
    struct node *statements;
    unsigned node_count, bits;
    unsigned variants; /* the number of ways to choose members of its groups */
    uint64_t holes;    /* of letter_bit */
    bool is_scalar, is_vector, needs_sse2, is_as_wide_as_float, has_floats, prefers_branches;
};

static inline uint64_t letter_bit(char letter)
{
    return UINT64_C(1) << (letter - 'A');
}

/* The idioms that one feature switches on. */
struct family {
    enum feature feature, also; /* it takes both; `also` may repeat `feature` */
    const char *const *lines;
    unsigned count;
};

#define FAMILY(feature, also, lines) {FEATURE_##feature, FEATURE_##also, lines, G_N_ELEMENTS(lines)}

/* Each ends with a family without lines. */
extern const struct family integer_families[], float_families[], memory_families[];

/* `line` must be static: it is parsed once, and known by its address. A mistake in it ends the program. */
const struct idiom *idiom_parse(const char *line);
/* Adds a function that is one instance. */
void build_idiom_function(struct builder *b, const struct idiom *idiom);
