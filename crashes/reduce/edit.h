/*
 * An edit is one way to make a module simpler, such as dropping a flag. It may apply at many sites, and the
 * reducer chooses a range of them. An edit need not keep the meaning of the module, nor even its validity:
 * the verifier and the judge decide afterwards.
 */
#pragma once

#include "ir/edit.h"

struct editor;

/*
 * An edit asks this before each change that it could make to its value, and `detail` tells those changes
 * apart. Each edit runs twice: the first run only counts its sites, and always gets false.
 */
bool edit_wanted(struct editor *editor, uint64_t detail);
struct arena *editor_arena(struct editor *editor);

enum edit_scope { SCOPE_MODULE, SCOPE_GLOBALS, SCOPE_INSTRUCTIONS, SCOPE_TERMINATORS };

struct edit {
    const char *name;
    enum edit_scope scope;
    /* Of the values in its scope, it may erase only `value`. That is NULL for the scope of the module. */
    void (*apply)(struct editor *editor, LLVMModuleRef module, LLVMValueRef value);
    bool sweeps;          /* the blocks and instructions that it leaves dead go too */
    bool one_site;        /* several sites at once make no sense */
    bool must_be_smaller; /* it counts only if fewer instructions remain, */
    bool may_clarify;     /* or, with this, if the fault shows more directly */
    bool drops_parameters;
    bool is_polish;       /* it removes no code, so it waits until the module is small */
    const char *pipeline; /* NULL, or passes of the linked LLVM that run after it */
};

/* In the order in which to try them. */
extern const struct edit edit_table[];
extern const unsigned edit_count;

/* Some faults need two pieces of code to stay equal, so the sites of an edit can be taken together. */
enum edit_grouping {
    GROUP_NONE,
    GROUP_SAME_POSITION, /* the same place in functions of the same length */
    GROUP_ALIKE,         /* instructions of the same opcode and type, or all functions */
};

/* Applies `edit` at the sites from `first` up to, but not including, `end`. Returns how many sites it has. */
unsigned edit_apply(const struct edit *edit, enum edit_grouping grouping, LLVMModuleRef module,
                    unsigned first, unsigned end);
