/*
 * The state of one run. The source is the module before the passes, and the target the one after. A machine
 * that runs the source over-approximates it: it tracks the bits that the program was free to choose, and
 * assumes poison or undefined behaviour wherever some choice gives it. Any other machine is concrete: all
 * that it does is something that the program can do. Whatever ends a run early leaves it by longjmp.
 */
#pragma once

#include "base/random.h"
#include "oracles/interp/input.h"
#include "oracles/interp/symbol_map.h"

#include <setjmp.h>

enum stop {
    STOP_FINISHED, /* all calls have returned or unwound */
    STOP_HALTED,   /* in exit, a trap or an external call that never returns */
    STOP_DIVERGED, /* it provably never ends */
    STOP_UNDEFINED,
    STOP_OUT_OF_FUEL,
    STOP_UNMODELLED, /* it reached something that is not modelled */
    STOP_MISMATCH,   /* it did something that is not in the source's trace */
};

/* Where poison or a stop began. */
struct origin {
    const char *why;
    const struct function *function; /* NULL outside any code */
    const struct op *op;
};

enum { ORIGIN_UNKNOWN, ORIGIN_CONSTANT, ORIGIN_INPUT, MAX_ORIGINS = 1024 };

/* Rules that are switched off to learn whether a fault depends on them. */
enum relaxation { RELAX_UNDEF = 1 << 0, RELAX_BYTE_POISON = 1 << 1, RELAX_PROVENANCE = 1 << 2 };

struct frame {
    struct frame *caller; /* or the next idle frame */
    const struct function *function;
    const struct op *call; /* NULL where the caller is not interpreted code */
    struct slot *result;
    uint64_t birth;              /* objects with a later one were made during the call */
    uint32_t stack_mark;         /* the stack objects from here on are its own */
    uint32_t variable_arguments; /* a provenance */
    uint32_t number;             /* 0, until something needs to tell this call from others */
    bool has_scope;
    bool is_plain; /* there is nothing to check when it returns, and any scope has no views */
    struct slot slots[];
};

static inline unsigned frame_promises(const struct frame *frame)
{
    return frame->function->signature.promises | (frame->call ? frame->call->call->signature.promises : 0);
}

/* Frames are kept for the next call, with their constants in place. */
struct frame_pool {
    struct frame *idle;
    uint32_t active;
    bool was_used;
};

/* A way is one alternative at a point where the source may behave in several, such as a branch on a frozen
 * undef. Way 0 is the most natural. */
enum { MAX_CHOICES = 64 };
struct choices {
    uint32_t count, planned; /* the first `planned` ways are given, and the rest are 0 */
    uint32_t ways[MAX_CHOICES], widths[MAX_CHOICES];
};

/* The objects born since then need no check against `memory` attributes. */
struct exemptions {
    uint64_t readable_since, writable_since;
};

/* What attributes promise for the length of one call. */
struct scope {
    uint64_t birth;
    struct exemptions exemptions; /* within it, if it has such an attribute */
    uint32_t first_view, first_hidden, hidden_end;
    uint32_t outer_restriction; /* as `restriction` in the machine */
    uint16_t effects, promises;
    struct slot *returned; /* NULL, or a copy of the argument that must be the result */
    const struct shape *result;
};

/* The last call of a returns_twice function, while its caller runs. */
struct jump_point {
    struct frame *frame; /* NULL for none */
    const struct op *call;
    uint64_t birth;
};

struct exception {
    struct slot pointer;
    uint32_t resumed_tag; /* 0 until it passes a resume; then the worst state in the resumed value */
};

struct machine;
typedef void step_observer(struct machine *m, const struct frame *frame, const struct op *op,
                           const struct op *next);

/* What a run is given. */
struct setup {
    const struct symbol_map *symbol_map;
    enum side side;
    bool is_source;
    bool is_standalone;      /* output is printed, and limits are those of a whole program */
    bool has_world;          /* or else the first external call stops the run */
    bool explains;           /* a mismatch is put into words */
    bool checks_annotations; /* !tbaa and the like are enforced, which makes loads and stores slow */
    uint8_t relaxations;
    uint8_t failing_allocations; /* bit i fails the i-th fallible allocation; the last bit covers the rest */
    const struct input *input;
    const index_vec *exposed;         /* the shared symbols that the outside looks at */
    const struct trace *source_trace; /* NULL, or the trace to check this run against */
    int64_t fuel;                     /* the limit on work, roughly in operations executed */
    uint32_t cycle_jumps;             /* how long to look for a repeated state once the fuel is spent */
    step_observer *observer;          /* NULL, or called after each operation, which makes the run slow */
    /* NULL, or called beside the observer before the first operation of a call from outside the code. */
    void (*entry_observer)(struct machine *m, const struct op *first);
    void *observer_context;
    /* NULL, or what runs a function that the outside calls, in the place of the interpreter. */
    void (*call)(struct machine *m, const struct function *function, const struct slot *arguments,
                 struct slot *result);
    void *call_context;
};

/* Ways in which the input could be made to fit the code better. */
struct hints {
    uint32_t short_object, pointer_object,
        called_object; /* 0, or one more than an index into the input's objects */
    uint64_t needed_bytes, pointer_offset;
    uint32_t last_haltable_call;
    uint32_t last_haltable_store; /* 0 unless it came after that call */
};

/* The code that a run has used, without repeats. */
struct run_coverage {
    VEC(const struct function *) entered_functions;
    index_vec passed_blocks; /* only where the program tracks blocks */
};

enum { BLOCK_CLASSES = 16, TOLD_APART_ALLOCATIONS = 4 };
typedef VEC(struct object *) object_vec;

struct machine {
    struct frame *frame;
    const struct op *op; /* kept up to date only outside the fast paths */
    int64_t fuel;
    object_vec objects;     /* by provenance */
    struct exemptions fast; /* the accesses that may take a fast path */
    object_vec stack;
    uint64_t births;
    struct frame_pool *pools; /* by function */

    struct setup setup;
    const struct program *program;
    struct random random;
    enum stop stop;
    struct origin stopped_at;
    bool is_blocked;             /* it has stopped at what is not modelled for any input */
    uint32_t stopping_poison;    /* the tag of the poison that caused undefined behaviour, or 0 */
    enum unmodelled weakened_by; /* why a mismatch would prove nothing, if it would not */
    bool is_unjudged;            /* a relaxation has left the source more freedom than is tracked */
    const char *unenforced;      /* NULL, or an annotation in the code that ran */
    bool has_picked;             /* the input's policy for undef made a difference */
    int exit_status;
    struct hints hints;
    VEC(struct origin) origins;
    struct run_coverage coverage;
    struct structor_queue *destructors; /* NULL until the first of them is due */
    bool has_unloaded;                  /* the last of them has returned */
    uint32_t granted_allocations;       /* in a world without memory */
    uint32_t fallible_allocations;      /* counted up to TOLD_APART_ALLOCATIONS */
    uint32_t depth;                     /* of calls from the library back into the program */

    /* Memory */
    uint64_t used_bytes, limit_bytes;
    uint64_t next_address[5]; /* by enum region */
    void *idle_blocks[BLOCK_CLASSES];
    struct large_block *large_blocks;
    object_vec idle_objects, views, uninitialized;
    uint32_t next_collection;
    struct object **symbols, *input_objects[MAX_INPUT_OBJECTS], *opaque_function, *spare, *last_found;
    bool is_initializing;
    VEC(struct scope) scopes;
    uint32_t restriction; /* 0, or one more than the index of the innermost scope with a `memory` attribute */

    struct access_log *access_log; /* NULL unless annotations are being enforced */
    bool has_threads;              /* accesses to the caller's memory are recorded or checked */
    bool has_failed_weakly;        /* a weak cmpxchg has */

    struct exception exception;
    struct jump_point jump_point;
    unsigned outside_promises; /* of the external call that is calling back */
    uint32_t callbacks;
    bool is_in_callback, is_jumping;
    bool is_unwinding; /* how the last frame that was entered from outside was left */
    struct library *library;
    struct trace *trace;                /* of a run that records */
    struct trace_checker *checker;      /* of a run that is checked against a trace */
    uint64_t hidden_state[2], activity; /* `activity` counts effects that rule out a repeated state */
    struct {
        const struct frame *frame; /* NULL until a state is noted, and once its call has ended */
        const struct op *op;
        uint64_t hash;
        uint32_t jumps;
        bool makes_progress; /* in the sense of mustprogress */
    } cycle;

    /* These outlive a run. */
    struct arena arena;
    struct choices choices;
    uint64_t run_number, *block_last_run; /* for each block, the number of the last run that passed it */
    uint32_t block_capacity;
    jmp_buf *exit;
};

struct machine *machine_new(void);
void machine_free(struct machine *m);
/* Forgets the last run and calls `body`. */
enum stop machine_run(struct machine *m, const struct setup *setup,
                      void (*body)(struct machine *m, void *context), void *context);

_Noreturn void stop_run(struct machine *m, enum stop stop, const char *why);
_Noreturn void stop_run_at(struct machine *m, enum stop stop, struct origin origin);
_Noreturn void undefined(struct machine *m, const char *why);
_Noreturn void undefined_by_poison(struct machine *m, uint32_t tag, const char *why);
_Noreturn void stop_unmodelled(struct machine *m, enum unmodelled what);
/* The same, with a more exact reason than the table's. */
_Noreturn void stop_unmodelled_as(struct machine *m, enum unmodelled what, const char *reason);
/* The run goes on, but a difference in it is not reported as a fault. */
void mark_unmodelled(struct machine *m, enum unmodelled what);

/* The tag of a poison value that begins at the current operation. */
uint32_t new_poison(struct machine *m, const char *why);
/* The tag of memory or of a value that holds nothing yet. */
uint32_t undef_tag(const struct machine *m);
/* Source only: one of `width` ways. */
uint32_t choose(struct machine *m, uint32_t width);
/* Plans the next untried combination of ways. False once there is none. */
bool choices_advance(struct choices *choices);
/* Concrete machines only: an adversarial choice for word `word` of a value of `width` bits. */
uint64_t pick_bits(struct machine *m, uint32_t word, uint32_t width);
/* Whether a concrete run takes the less usual of two legal results, such as a fused fmuladd. The answer is
 * the same throughout a run, as a compiler's would be for copies of one operation. */
bool deviates(struct machine *m);
/* Concrete machines only: settles the undef bits of a scalar. */
void pick_value(struct machine *m, struct slot *scalar, uint32_t width);
/* The value of a slot that decides control flow or a size, where poison and undef are undefined behaviour. In
 * the source, a few free bits are chosen, in place; more than a few end the run. */
uint64_t definite(struct machine *m, struct slot *slot, const char *use);

static inline void spend_fuel(struct machine *m, uint64_t amount)
{
    enum { OVERDRAFT = 1 << 16 };
    m->fuel -= (int64_t)MIN(amount, INT64_MAX / 4);
    if (m->fuel < -OVERDRAFT)
        stop_unmodelled(m, UNMODELLED_OUT_OF_FUEL);
}

/* For what goes into the arena in amounts that the program decides. */
static inline void count_memory(struct machine *m, uint64_t size_bytes)
{
    if (size_bytes > m->limit_bytes - m->used_bytes)
        stop_unmodelled(m, UNMODELLED_MEMORY_LIMIT);
    m->used_bytes += size_bytes;
}

/* Memory for the length of the run, or until it is given back. It counts against the limit. */
void *block_new(struct machine *m, uint64_t size_bytes);
void block_free(struct machine *m, void *block, uint64_t size_bytes);

static inline struct slot *register_at(const struct machine *m, reg at)
{
    return (struct slot *)((char *)m->frame->slots + at);
}

static inline bool world_has(const struct machine *m, enum world_trait trait)
{
    return m->setup.input->world.traits & trait;
}

static inline struct exemptions current_exemptions(const struct machine *m)
{
    return m->restriction ? m->scopes.items[m->restriction - 1].exemptions : (struct exemptions){0};
}

/* Call this after a change to whether each access needs more than its object can tell. */
static inline void update_fast_paths(struct machine *m)
{
    m->fast =
        m->access_log || m->has_threads ? (struct exemptions){UINT64_MAX, UINT64_MAX} : current_exemptions(m);
}

static inline bool ignores_provenance(const struct machine *m)
{
    return !m->setup.is_source && m->setup.relaxations & RELAX_PROVENANCE;
}
