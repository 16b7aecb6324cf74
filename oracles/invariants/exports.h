/* The invariant that definitions which other modules rely on keep their name and type. */
#pragma once

#include "ir/walk.h"

struct export
{
    const char *name;
    LLVMValueKind kind;
    LLVMTypeRef type;
    unsigned convention; /* of a function */
};

typedef VEC(struct export) export_vec;

/* False for a pipeline with a pass whose very job is to hide, rename or pad symbols. */
bool exports_are_promised(const char *pipeline);
export_vec exports_list(struct arena *arena, LLVMModuleRef module);
/* NULL, or what became of it, such as "is gone". `output` shares the input's context. */
const char *export_breach(struct arena *arena, const struct export *export, LLVMModuleRef output);
#define BROKEN_EXPORT_REASON "a definition that other modules rely on %s"
/* The same for the first broken one. */
const char *exports_find_broken(struct arena *arena, const export_vec *exports, LLVMModuleRef output,
                                const char **name);
