/* The invariant that definitions which other modules rely on keep their name and type. */
#pragma once

#include "ir/walk.h"
#include "oracles/invariants/rules.h"

struct export
{
    const char *name;
    LLVMValueKind kind;
    LLVMTypeRef type;
    unsigned convention; /* of a function */
    unsigned alignment;  /* that a variable states, or 0 */
};

typedef VEC(struct export) export_vec;

export_vec exports_list(struct arena *arena, LLVMModuleRef module);
/* The rule that it breaks in `output`, or one without a key. `output` shares the input's context. */
struct rule export_breach(struct arena *arena, const struct export *export, LLVMModuleRef output);
/* The same for the first broken one. */
struct rule exports_find_broken(struct arena *arena, const export_vec *exports, LLVMModuleRef output,
                                const char **name);
