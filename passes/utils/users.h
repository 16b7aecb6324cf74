/* Who uses a value. Each list is a snapshot in use-list order, so the IR may be edited while it is walked. */
#pragma once

#include "ir/walk.h"

/* Each user once, however many of its operands are `value`. */
value_vec value_distinct_users(struct arena *arena, LLVMValueRef value);

/* Whether `use` is the callee operand of a call, invoke or callbr, of whatever function type. */
bool use_is_callee(LLVMUseRef use);

struct call_sites {
    value_vec calls; /* name the function as their callee, with its own type */
    /* Anything else takes its address: an argument, a store, an alias, llvm.used, a call of another type. */
    unsigned other_uses;
};

/* Constant expressions that nothing uses do not count. */
struct call_sites function_call_sites(struct arena *arena, LLVMValueRef function);
