/* How a run of the target differs from the source's. */
#pragma once

/* From the most direct to the least: a wrong value may be stored or passed on, may happen to be undef or
 * poison, and may end badly. */
enum difference {
    DIFFERENCE_NONE,
    DIFFERENCE_VALUE,
    DIFFERENCE_MEMORY,
    DIFFERENCE_CALL,
    DIFFERENCE_UNDEF,
    DIFFERENCE_POISON,
    DIFFERENCE_UNWIND,
    DIFFERENCE_UB,
    DIFFERENCE_TERMINATION,
    DIFFERENCE_COUNT,
};

/* As findings store it, and as signatures spell it: "value", "ub" and so on. NULL for none. */
static inline const char *difference_name(enum difference difference)
{
    static const char *const names[DIFFERENCE_COUNT] = {0,        "value",  "memory", "call",       "undef",
                                                        "poison", "unwind", "ub",     "termination"};
    return names[difference];
}
