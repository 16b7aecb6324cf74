/* A module as machine code: its object file, linked with the stubs through which it is called and calls out.
 */
#pragma once

#include "oracles/native/image.h"
#include "oracles/native/obstacles.h"
#include "oracles/native/saved_registers.h"
#include "subjects/subject.h"

/* A jump to an address from here on, in steps of 16, is a call of the import with that index. */
#define MISSING_IMPORTS (window_address(WINDOW_MAILBOX) + WINDOW_BYTES)

/* A function that the object file calls and lacks. Its thunk leads to a library, or to one of its stubs. */
struct import {
    const char *name; /* NULL for any function that the module's caller passes in */
    uint64_t thunk;
    bool is_from_library;
};

/* A variadic import has a stub for each type of call, and so has the unnamed one. */
struct linked_stub {
    struct stub stub;
    uint64_t address; /* 0 if it did not compile */
    uint32_t import;  /* of an outside stub */
    const struct call_site *site;
    const char *key; /* see passing_key */
    bool has_siblings;
    struct saved_registers saved; /* by the callee of an entry stub */
};

struct executable {
    struct arena *arena;
    const struct program *program; /* of the module that was compiled */
    struct obstacles obstacles;
    struct image image;
    struct map addresses;   /* by name_key */
    struct map entry_stubs; /* likewise */
    VEC(struct import) imports;
    VEC(struct linked_stub) outside_stubs; /* @passfuzz_callee is one more than the index */
};

/* Reads what it needs of the module, which compiling changes. `program` is that module, lowered. */
struct executable executable_plan(struct arena *arena, LLVMModuleRef module, const struct program *program,
                                  unsigned version);
/* What goes wrong becomes an obstacle. */
void executable_link(struct executable *executable, GBytes *object, struct subject *subject);
void executable_clear(struct executable *executable);
typedef struct executable scoped_executable;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_executable, executable_clear)

/* 0 for a symbol that the object file does not list, such as a private one. */
uint64_t executable_address(const struct executable *executable, const char *name);
/* NULL unless a variable that the object file lists begins there. */
const struct symbol *executable_variable_at(const struct executable *executable, uint64_t address);
/* Whether calls of these types can share a stub. */
bool sites_are_alike(const struct signature *one, const struct signature *other);
/* NULL if the function of that name cannot be called. */
const struct linked_stub *executable_entry_stub(const struct executable *executable, const char *name);
