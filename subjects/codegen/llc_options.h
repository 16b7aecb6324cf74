/* How a spec with --codegen is said to llc. The linked code generator follows the same words. */
#pragma once

#include "subjects/spec.h"

enum selector { SELECTOR_DAG, SELECTOR_FAST, SELECTOR_GLOBAL, SELECTOR_COUNT, SAME_SELECTOR };

/* "SelectionDAG", "FastISel" or "GlobalISel". */
const char *selector_name(enum selector selector);
/* From 0 to 3. */
unsigned llc_level(const struct subject_spec *spec);
/* The one that is tried first. FastISel and GlobalISel hand what they cannot do to SelectionDAG. */
enum selector llc_selector(const struct subject_spec *spec, const char *triple);
/* A copy of the spec with this level and selector. SELECTOR_GLOBAL aborts where it would fall back. */
struct subject_spec llc_vary(const struct subject_spec *spec, unsigned level, enum selector selector);
/* Whether the word is -global-isel, -fast-isel or -global-isel-abort, with any value. */
bool llc_option_selects(const char *word);
/* Whether the user has asked for GlobalISel, and has not said what is to happen where it gives up. */
bool llc_expects_global_isel(const struct subject_spec *spec);
/* The words after --, and passfuzz's defaults where they differ from llc's. Free with g_strfreev. */
char **llc_options(const struct subject_spec *spec);

/* The processor and the features on which all definitions of a module agree. Either may be empty. */
typedef struct {
    char *cpu, *features;
} module_processor;

module_processor module_processor_of(LLVMModuleRef module);
void module_processor_clear(module_processor *processor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(module_processor, module_processor_clear)

/* Adds all options with which llc compiles `module` as the subject does. */
void llc_spell(const struct subject_spec *spec, LLVMModuleRef module, GStrvBuilder *words);
