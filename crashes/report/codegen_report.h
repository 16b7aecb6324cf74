/* What a report says about a fault of a code generator. Its commands need only llc, clang, lld and qemu. */
#pragma once

#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"
#include "oracles/native/architecture.h"

/* The caller frees each string. `text` is the reduced module. */

/* llc with all its options, for the files that follow. `text` may be NULL, where the module says the rest. */
char *llc_command(const struct finding *finding, const char *text);
/* A shell script that compiles reduced.ll and, given a driver, runs it. It fails while the fault is there. */
char *codegen_script(const struct finding *finding, const reproducer *reduced);
/* As in "x86-isel miscompiles shift/one-lane for x86_64". */
char *codegen_miscompile_title(const struct finding *finding);
/* NULL unless the code of this module can be run. */
const struct architecture *architecture_of_module(const char *text);
