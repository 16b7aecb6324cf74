/*
 * The C and C++ library, modelled by meaning, so that a pass may turn printf into puts or delete a malloc.
 * Each group of functions (strings.c, output.c and so on) has a file with its own table.
 */
#pragma once

#include "oracles/interp/calls.h"

struct libc_function {
    const char *name;
    /* The result, a colon and the parameters: v for void, i for an integer, p for a pointer, f for a float,
     * and a full stop for variable arguments. A float has the type of the result, unless it is d, a double. b
     * is an i1, and s a pair of scalars. */
    const char *type;
    void (*run)(struct machine *m, const struct call *call);
    unsigned variant;
};

/* Each ends with an entry without a name. */
extern const struct libc_function libc_strings[], libc_output[], libc_runtime[], libc_exceptions[],
    libc_math[], libc_errno[];

/* Inline assembly without instructions, as in Rust's black_box. Any result is its operand. */
extern const struct libc_function hosted_barrier;

struct exit_handler {
    struct slot function, argument;
    bool has_argument;
};

/* State that the library keeps for the length of a run. */
struct library {
    bool is_throwing; /* the function at hand unwinds */
    VEC(struct slot) caught;
    VEC(struct exit_handler) exit_handlers;
    struct call_site *callback_sites[3]; /* by the number of arguments; each is made when first needed */
    struct host *host;                   /* NULL unless the run is hosted */
};

/* NULL unless the library has a function of this name and type. */
const struct libc_function *libc_find(const char *name, const struct signature *signature);
/* The same for the functions that only hosted runs have. */
const struct libc_function *libc_find_hosted(const char *name, const struct signature *signature);
/* NULL unless the library answers this call in this run. */
const struct libc_function *libc_model(const struct machine *m, const struct call *call);
/* Gives a hosted run the variables that the library defines, such as stdout. */
void libc_start(struct machine *m);
/* Goes back to the setjmp, once a call has ended with `m->is_jumping`. */
const struct op *finish_long_jump(struct machine *m);
/* False if it unwinds. */
bool libc_call(struct machine *m, const struct call *call);
/* Runs the last handler that atexit has registered. There must be one. */
void run_exit_handler(struct machine *m);
/* exceptions.c: whether the call is about an exception that was thrown and caught outside the module. */
bool is_about_foreign_exception(struct machine *m, const struct call *call);

/* Helpers for the models of library functions. */
static inline unsigned variant_of(const struct call *call)
{
    return (call->callee->libc ? call->callee->libc : call->callee->hosted)->variant;
}

void return_number(const struct call *call, uint64_t number);
/* An integer argument, sign-extended. */
int64_t signed_argument(struct machine *m, const struct call *call, uint32_t index);
struct slot pointer_plus(const struct slot *pointer, uint64_t offset);
uint8_t read_byte(struct machine *m, const struct slot *pointer, uint64_t offset);
/* Up to the first zero, or `limit`. */
uint64_t string_length(struct machine *m, const struct slot *pointer, uint64_t limit);
/* For the `restrict` parameters of the standard. */
void require_apart(struct machine *m, const struct slot *written, uint64_t written_bytes,
                   const struct slot *read, uint64_t read_bytes);

/* errno.c */
/* The numbers that Linux, the BSDs and Windows share. */
enum { ERRNO_DOMAIN = 33, ERRNO_RANGE = 34 };
/* Whether the function returns the address of errno. */
bool locates_errno(const struct libc_function *function);
/* Null where the module cannot see errno. */
struct slot errno_pointer(struct machine *m);
/* Sets errno unless `code` is 0. With `is_open`, another library might leave any other value. */
void report_errno(struct machine *m, int code, bool is_open);
