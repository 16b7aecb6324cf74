/* Calls, returns, exceptions and variable arguments. Frames live on the heap, so recursion can go deep. */
#pragma once

#include "oracles/interp/memory/memory.h"

struct call {
    const struct call_site *site;
    const struct function *callee; /* NULL for a function that the caller of the module passed in */
    struct slot **arguments;       /* copies, as many as the site has */
    struct slot *result;
};

/* What the machine knows of an exception object. */
struct thrown {
    struct slot type, destructor; /* null for one from the outside world */
    uint64_t base_offset;         /* where the class that the last handler asked for lies in it */
    uint32_t handlers;
    bool is_rethrown;
};

/* execute.c: runs from `op` until the frame that was entered from C code is left. */
void execute(struct machine *m, const struct op *op);
/* step.c: runs one operation in full, and returns the next, or NULL once that frame is left. */
const struct op *step(struct machine *m, const struct op *op);

/* calls.c */
const struct op *do_call(struct machine *m, const struct op *op);
const struct op *do_return(struct machine *m, const struct op *op);
/* Checks the result of an indirect call against the claims of both the call and the function that it
 * reached. */
void do_joint_result(struct machine *m, const struct op *op);
/* `result` is NULL where the frame unwinds. */
void frame_leave(struct machine *m, struct slot *result);
/* Calls a function with the slots of all its arguments in a row. `function` is NULL for one that the caller
 * of the module passed in. False if it unwinds. */
bool call_from_outside(struct machine *m, const struct call_site *site, const struct function *function,
                       const struct slot *arguments, struct slot *result);
/* NULL for the placeholder that stands for any function passed in by the module's caller. */
const struct function *function_at(struct machine *m, const struct slot *pointer);
/* Fits the slots of all arguments in a row to a signature that differs only in where it has pointers. */
void convert_arguments(struct slot *row, const struct signature *from, const struct signature *to);
/* Gives the call a site and arguments of its own, with `count` more. They last as long as the run. */
void call_add_arguments(struct machine *m, struct call *call, const struct argument *more,
                        struct slot *const *values, uint32_t count);
void do_check_allocation(struct machine *m, const struct op *op);
/* These hold an intrinsic to what its call promises. */
void do_open_scope(struct machine *m, const struct op *op);
void do_close_scope(struct machine *m, const struct op *op);
/* Ends the run without returning, which may break a promise of the active calls. */
_Noreturn void never_return(struct machine *m, enum stop stop);

/* callbacks.c */
/* Calls a function with the slots of all its arguments in a row. False if it unwinds. */
bool call_back(struct machine *m, const struct function *function, const struct slot *arguments,
               struct slot *result);
/* The same as call_back for the library: up to two pointers go to the function that `pointer` points to. Its
 * result is a slot. */
bool call_pointer(struct machine *m, const struct slot *pointer, const struct slot *arguments, uint32_t count,
                  struct slot *result);
/* Calls the function that `pointer` points to, as `site` describes it and with the slots of all arguments in
 * a row. False if it unwinds. */
bool call_through(struct machine *m, const struct slot *pointer, const struct call_site *site,
                  struct slot *arguments, struct slot *result);
/* A call site for call_through, which lasts as long as the run. */
struct call_site *call_site_new(struct machine *m, const struct argument *arguments, uint32_t count,
                                const struct shape *result);

/* structors.c */
/* Whether it takes an int and up to two pointers, or less. */
bool takes_arguments_of_main(const struct signature *signature);
/* `main_arguments` is NULL, or the three that the C library would pass to main. */
void run_constructors(struct machine *m, const struct slot *main_arguments);
/* Also runs the handlers that atexit has registered. */
void run_destructors(struct machine *m);

/* type_info.c */
/* Whether a handler of the class `base` takes the exception, and if so where that class lies in it. */
bool exception_has_base(struct machine *m, struct object *exception, const struct object *base,
                        uint64_t *offset);

/* unwind.c */
/* Takes `m->exception` from `call`, or from the current frame if that is NULL, to the code that handles it.
 */
const struct op *unwind(struct machine *m, const struct op *call);
void do_landing_pad(struct machine *m, const struct op *op);
const struct op *do_resume(struct machine *m, const struct op *op);
/* `type` is null for a handler of all exceptions. */
bool exception_is_caught_by(struct machine *m, const struct slot *type);

/* varargs.c */
/* Lays the variable arguments out in a stack object, and returns its provenance. */
uint32_t varargs_pack(struct machine *m, const struct call *call);
/* Adds the variable arguments of the running function to the call. */
void varargs_forward(struct machine *m, struct call *call);
void do_va_list(struct machine *m, const struct op *op);
/* Reads the next argument from the va_list at `list`. */
void varargs_next(struct machine *m, const struct slot *list, const struct shape *shape, struct slot *value);

/* trace/external_calls.c: a call of a function whose body is not known. False if it unwinds. */
bool call_outside(struct machine *m, const struct call *call);
/* trace/external_control.c: goes back to the jump point, once a call has ended with `m->is_jumping`. */
const struct op *jump_back(struct machine *m);
