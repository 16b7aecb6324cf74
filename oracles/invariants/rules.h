/*
 * The invariants. Each has a key, which is a part of the signatures and ids of stored findings and so must
 * never change, and a message, which may be reworded freely. Both follow the name of the pass, where one is
 * known.
 */
#pragma once

#include <stddef.h>

struct rule {
    const char *key, *message;
    const char *of_symbol; /* for the rules on exports: the same said of one symbol, such as "is gone" */
};

#define RULE(key, message) ((struct rule){key, message, NULL})
#define EXPORT_RULE(key, what) ((struct rule){key, "a definition that other modules rely on " what, what})

#define RULE_EXPORT_GONE EXPORT_RULE("a definition that other modules rely on is gone", "is gone")
#define RULE_EXPORT_HIDDEN EXPORT_RULE("a definition that other modules rely on became local", "became local")
#define RULE_EXPORT_RETYPED \
    EXPORT_RULE("a definition that other modules rely on changed its type", "changed its type")
#define RULE_EXPORT_CONVENTION EXPORT_RULE("export-convention", "changed its calling convention")
#define RULE_EXPORT_ALIGNMENT EXPORT_RULE("export-alignment", "became less aligned")
#define RULE_DETERMINISM \
    RULE("the same input gives different outputs", "the same input gives different outputs")
#define RULE_USE_ORDER                                              \
    RULE("the output is wrong when use lists are in another order", \
         "the output is wrong when use lists are in another order")
#define RULE_DEBUG_INFO_FAILS                                      \
    RULE("the pipeline fails once debug info is added or removed", \
         "the pipeline fails once debug info is added or removed")
#define RULE_DEBUG_INFO_CHANGES RULE("debug info changes the code", "debug info changes the code")
#define RULE_REACHABLE \
    RULE("takes a reachable block for an unreachable one", "takes a reachable block for an unreachable one")
#define RULE_UNREACHABLE \
    RULE("takes an unreachable block for a reachable one", "takes an unreachable block for a reachable one")
#define RULE_DOMINATORS \
    RULE("keeps dominators that differ from LLVM's", "keeps dominators that differ from LLVM's")
#define RULE_LOOPS RULE("keeps loops that differ from LLVM's", "keeps loops that differ from LLVM's")
#define RULE_ANALYSIS \
    RULE("drops an analysis that it promises to keep", "drops an analysis that it promises to keep")
#define RULE_CFG                                                    \
    RULE("changes the control-flow graph that it promises to keep", \
         "changes the control-flow graph that it promises to keep")
#define RULE_LCSSA \
    RULE("breaks the LCSSA form that it promises to keep", "breaks the LCSSA form that it promises to keep")
#define RULE_POSTCONDITION RULE("fails its postcondition", "fails its postcondition")
#define RULE_VALID_FUNCTION \
    RULE("hands an invalid function to the next pass", "hands an invalid function to the next pass")
#define RULE_REPORTS_CHANGE \
    RULE("changes the code, but says that it did not", "changes the code, but says that it did not")
