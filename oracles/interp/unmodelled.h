/*
 * All that the interpreter does not model, in one table. A row has an id, its effect on a run, and the reason
 * that the user reads. Each effect makes the verdict `inconclusive` where it keeps changed code from being
 * compared. A new row also needs a line in docs/unmodelled.md and a case in tests/oracle/Inputs/unmodelled/.
 */
#pragma once

enum unmodelled_effect {
    STOPS_RUN,       /* the run ends there, and shows nothing */
    STOPS_SOME_RUNS, /* the same, but it depends on the input, so it counts only where no other run gets past
                      */
    WEAKENS_RUN,     /* the run goes on and may agree, but a difference in it proves nothing */
    WEAKENS_SOURCE_RUN, /* the same, but only where the source does it: it gives the source more freedom */
    NEVER_COMPARED,     /* no run shows it */
};

/* clang-format off */
#define UNMODELLED_TABLE(X) \
    /* Types, instructions and symbols */ \
    X(INTRINSIC, STOPS_RUN, "an intrinsic that is not modelled") \
    X(OPAQUE_INTRINSIC, WEAKENS_RUN, "an intrinsic that runs as an unknown function") \
    X(EXCLUDED_VSCALE, STOPS_RUN, "functions that disagree about vscale") \
    X(PPC_FP128, STOPS_RUN, "the type ppc_fp128") \
    X(UNUSUAL_OPERATION, STOPS_RUN, "an unusual constant or instruction") \
    X(OPERAND_BUNDLE, STOPS_RUN, "an operand bundle") \
    X(IFUNC, STOPS_RUN, "an ifunc") \
    X(WIDE_INDEX, STOPS_RUN, "a pointer with an index of more than 64 bits") \
    X(UNEVEN_CAST, STOPS_RUN, "a cast between vectors of different lengths") \
    X(UNPAIRED_STACKRESTORE, STOPS_RUN, "a stackrestore that matches no stacksave") \
    /* Pointers and memory */ \
    X(ACCESS_PROVENANCE, STOPS_SOME_RUNS, "an access through a pointer of unknown provenance") \
    X(CALL_PROVENANCE, STOPS_SOME_RUNS, "a call through a pointer of unknown provenance") \
    X(LOSSY_ADDRSPACECAST, STOPS_SOME_RUNS, "an addrspacecast that loses bits") \
    X(FREE_ADDRESS, STOPS_SOME_RUNS, "a free choice decides an address or a size") \
    X(AMBIGUOUS_VOLATILES, STOPS_RUN, "volatile memory intrinsics that cannot be told apart") \
    X(OTHER_ATOMICS, STOPS_RUN, "atomic accesses that were merged, deleted or reordered") \
    X(OBJECT_AT_NULL, WEAKENS_RUN, "a pointer into an object that equals null") \
    X(NON_ADDRESS_BITS, WEAKENS_RUN, "pointers that differ outside their address") \
    X(INBOUNDS_FROM_NULL, WEAKENS_SOURCE_RUN, "an inbounds offset from null") \
    X(ODD_WIDTH_LOAD, WEAKENS_SOURCE_RUN, "a load of an odd width that another type may have stored") \
    /* Calls and attributes */ \
    X(EXTERNAL_FUNCTION, STOPS_RUN, "an external function") \
    X(NEW_DECLARATION, STOPS_RUN, "a call of a function that only the output declares") \
    X(REORDERED_CALLS, STOPS_RUN, "calls that may be reordered") \
    X(INVALID_ARGUMENT, STOPS_RUN, "a call that may use an invalid pointer") \
    X(NEW_CALLEE, WEAKENS_RUN, "a call of a function that only the output uses") \
    X(LOST_DEFINITION, WEAKENS_RUN, "a definition that only the input has") \
    X(PURE_NOALIAS, WEAKENS_RUN, "a noalias result of a function without side effects") \
    X(BYVAL_DEREFERENCEABLE, WEAKENS_SOURCE_RUN, "a byval argument that is dereferenceable beyond its copy") \
    X(CALL_DESCRIBES_CALLEE, WEAKENS_SOURCE_RUN, "a call that says more than its callee") \
    X(ANNOTATION, WEAKENS_SOURCE_RUN, "an annotation that is not enforced") \
    /* The C and C++ libraries */ \
    X(PRINTED_FREE_CHOICE, STOPS_SOME_RUNS, "printing what depends on a free choice") \
    X(UNUSUAL_LIBRARY_USE, STOPS_SOME_RUNS, "a use of the library that is not modelled") \
    X(LIBRARY_FUNCTION, WEAKENS_RUN, "a library function that is not modelled") \
    X(UNUSUAL_RESUME, WEAKENS_RUN, "a resume of what is not an exception") \
    X(ALLOCATION_OVERFLOW, WEAKENS_SOURCE_RUN, "an allocation whose size overflows") \
    /* Limits */ \
    X(MEMORY_LIMIT, STOPS_SOME_RUNS, "the interpreter's memory limit") \
    X(ADDRESS_SPACE_FULL, STOPS_SOME_RUNS, "more memory than the address space holds") \
    X(LARGE_VARIABLE, STOPS_RUN, "a global variable of more than 256 MiB") \
    X(LARGE_VALUE, STOPS_RUN, "a value of more than 131072 scalars") \
    X(LARGE_FUNCTION, STOPS_RUN, "a function with more than 8388608 scalars") \
    X(LARGE_SIGNATURE, STOPS_RUN, "arguments of more than 4096 scalars") \
    X(DEEP_NESTING, STOPS_RUN, "a type or constant nested more than 1000 deep") \
    X(DEEP_CALLBACKS, STOPS_SOME_RUNS, "callbacks nested more than 200 deep") \
    X(MANY_CHOICES, STOPS_RUN, "too many free choices") \
    X(OUT_OF_FUEL, STOPS_SOME_RUNS, "out of fuel") \
    /* Changes that no run shows */ \
    X(MODULE_ASSEMBLY, NEVER_COMPARED, "a change to module-level assembly") \
    X(INDIRECT_SYMBOL, NEVER_COMPARED, "a change to an ifunc, or to a variable behind an alias") \
    X(OPAQUE_VARIABLE, NEVER_COMPARED, "a change to a variable that is not modelled") \
    X(SYMBOL_PROPERTIES, NEVER_COMPARED, "a change to how an exported symbol is linked or called")
/* clang-format on */

#define UNMODELLED_ENUMERATOR(id, effect, reason) UNMODELLED_##id,
enum __attribute__((packed)) unmodelled { UNMODELLED_NOTHING, UNMODELLED_TABLE(UNMODELLED_ENUMERATOR) };
#undef UNMODELLED_ENUMERATOR

const char *unmodelled_reason(enum unmodelled what);
enum unmodelled_effect unmodelled_effect(enum unmodelled what);
