/*
 * Planted faults: guards that build/passfuzz-planted can switch off, to show that the harness finds what it
 * should. In every other build FAULT(name) is the constant false.
 *
 *     DEFINE_FAULT(mergefunc_ignores_flags, "pf-mergefunc", "Merge functions that differ in poison flags");
 *     if (!FAULT(mergefunc_ignores_flags) && inst_flags(a) != inst_flags(b)) ...
 */
#pragma once

#include <stdbool.h>

struct fault {
    const char *name;
    const char *pass; /* a pipeline that shows it */
    const char *summary;
    bool on;
    struct fault *next;
};

void fault_register(struct fault *fault);
/* All faults of this build, sorted by name. */
struct fault *fault_list(void);
/* False if this build has no such fault. */
bool fault_switch_on(const char *name);

#ifdef PASSFUZZ_PLANTED
#define DEFINE_FAULT(id, pipeline, text)                               \
    static struct fault fault_##id;                                    \
    __attribute__((constructor)) static void register_fault_##id(void) \
    {                                                                  \
        fault_register(&fault_##id);                                   \
    }                                                                  \
    static struct fault fault_##id = {.name = #id, .pass = (pipeline), .summary = (text)}
#define FAULT(id) (fault_##id.on)
#else
#define DEFINE_FAULT(id, pipeline, text) static const bool fault_##id = false
#define FAULT(id) (fault_##id)
#endif
