/* The targets whose machine code can be run: x86-64 on this processor, and the others under qemu-user. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { THUNK_BYTES = 24, THUNK_TARGET_OFFSET = 16 };

struct architecture {
    const char *name;     /* as in a triple */
    const char *debian;   /* as in the names of Debian's packages */
    const char *emulator; /* NULL where it runs natively */
    uint16_t elf_machine;
    uint32_t vscales;                     /* the set of those that the emulator can have */
    const uint8_t *runtime, *runtime_end; /* the program in runtime/ */
    const char *enter_source;             /* the text of its runtime/enter_*.S */
    /* Code that jumps to the address that follows it, and changes no register that holds an argument. */
    uint32_t thunk[THUNK_TARGET_OFFSET / 4];
};

/* The text of runtime/narrow_floats.c. */
extern const char narrow_floats_source[] __attribute__((visibility("hidden")));

/* NULL for a triple whose code cannot be run. */
const struct architecture *architecture_of(const char *triple);
/* Whether these bytes begin the instruction that llvm.trap or one of its relatives becomes. */
bool architecture_is_trap(const struct architecture *architecture, uint32_t instruction);

/* NULL, or the name of an instruction in this code to which the installed emulator gives wrong results. */
const char *emulator_find_misemulated(const struct architecture *architecture, const GByteArray *code);
/* 0, or an instruction that must run just before this one, since the installed emulator aborts otherwise. */
uint32_t emulator_needed_prefix(const struct architecture *architecture, uint32_t instruction);
/* Such as "7.2.22". It is an error, which says what to install, if the emulator or its libraries are missing.
 */
const char *emulator_version(const struct architecture *architecture, GError **error);
/* Adds the emulator and its options, to which the program is still to be added. The emulator must exist. */
void emulator_spell(const struct architecture *architecture, uint32_t vscale, GStrvBuilder *words);
/* "natively", or such as "under qemu-aarch64 7.2.22". The caller frees it. */
char *architecture_describe_processor(const struct architecture *architecture);
