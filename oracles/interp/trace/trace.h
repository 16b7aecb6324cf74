/*
 * A trace is what the outside sees of a run: a list of events, each an external call, a return or unwind from
 * an entry point, or an exit. The source's run records them, and decides what each external call does. The
 * target must produce the same events, each refined, and gets the same answers.
 *
 * A handle is the number by which a trace names an object, since provenances differ between runs. The target
 * learns which of its own objects a handle stands for when it first meets it, so objects are matched by the
 * order in which they escape.
 */
#pragma once

#include "oracles/interp/calls.h"
#include "oracles/interp/difference.h"

struct handle {
    struct object *object; /* the source's, while it runs */
    uint64_t address, size_bytes;
    const struct symbol *symbol;
    uint32_t number; /* as in the object */
    uint8_t kind;
    bool is_fixed; /* it has the same address on both sides */
    bool is_loose; /* only its contents count, and only this once */
    bool is_dead;  /* any pointer will do */
    bool may_be_written;
    uint32_t passed_in_event; /* one more than the index of the event in whose arguments it escaped */
    const struct snapshot *latest;
};

struct recorded_pointer {
    uint64_t offset;
    uint32_t bytes;
    struct slot value;
};

/* The contents of an object. Whole pointers are listed apart, and their bytes count as poison. */
struct snapshot {
    uint32_t handle;
    uint64_t size_bytes;
    uint32_t *tags;
    uint8_t *bytes, *masks;
    bool has_uncertain_bytes;
    VEC(struct recorded_pointer) pointers;
};

/* The contents of one object that the outside may read at an event. */
struct look {
    const struct snapshot *snapshot;
    int argument; /* through which the callee reads it, or -1 */
};

enum effect_kind { EFFECT_WRITE, EFFECT_FREE };

/* Something that an external call does to memory, through an argument or else through a handle. */
struct effect {
    uint8_t kind;
    int argument;
    uint32_t handle;
    uint64_t count, seed;
};

typedef VEC(struct effect) effect_vec;

/* A call that an external function makes into the module, before it does anything else. */
struct callback {
    enum { CALLBACK_NONE, CALLBACK_ARGUMENT, CALLBACK_HANDLE, CALLBACK_EXPORT } kind;
    uint32_t index;    /* of that argument or handle */
    int data_argument; /* the one that it passes for each pointer, or -1 */
};

enum event_kind { EVENT_CALL, EVENT_RETURN, EVENT_UNWIND, EVENT_EXIT };
enum ending { ENDING_RETURNS, ENDING_UNWINDS, ENDING_HALTS, ENDING_JUMPS };
enum { EXIT_BY_TRAP = -1, EXIT_BY_DEOPTIMIZING = -2, EXIT_BY_VOLATILE_STORE = -3 };

struct event {
    uint8_t kind, ending;
    const char *callee;                      /* NULL for a function that the caller passed in */
    const struct signature *site, *declared; /* the latter is NULL where `callee` is */
    const struct call_site *whole_site;
    struct slot **bundled;     /* the operands of its bundles */
    const struct shape *shape; /* of the returned value */
    struct slot **values;      /* the arguments, or the returned value */
    int status;
    uint32_t output_bytes, volatile_count;
    VEC(struct look) looks;

    /* What the call does */
    uint16_t effects; /* as memory_effects gives them */
    struct callback callback;
    bool is_jump_point;
    effect_vec changes;
    struct slot *result;
    int returned_argument; /* or -1 */
    bool makes_object;     /* to which the result points */
    bool is_object_private;
    uint64_t object_bytes, object_alignment;
};

/* A volatile load, store, memset or memcpy. An address is 0 where it is the compiler's choice. */
struct volatile_access {
    const struct shape *shape; /* NULL for a memory intrinsic */
    uint64_t size_bytes, load_address, store_address;
    bool loads, stores;
    struct slot value;   /* of a stored integer or float of at most 64 bits, or else poison */
    bool is_from_device; /* a load that gave `value`, whatever was in memory */
    bool halts;          /* a store after which the program does not go on */
};

/* One possible matching of the target's volatile accesses so far. */
struct volatile_match {
    uint32_t count;                      /* of the source's accesses that they stand for */
    uint64_t loaded_bytes, stored_bytes; /* as parts of the last of those, if it is a memory intrinsic */
};
enum { MAX_VOLATILE_MATCHES = 16 };

struct trace {
    VEC(struct handle) handles;
    index_vec exposed; /* the handles that any external call can reach */
    VEC(struct event) events;
    VEC(struct volatile_access) volatiles;
    VEC(char) output;
    struct thread_trace *threads; /* NULL in a world without threads */
    uint32_t call_count;
    bool freed_pinned_object, has_weak_success;
    bool library_calls_outside; /* as qsort does with a comparison that the caller passed in */
};

struct counterpart {
    uint32_t provenance; /* 0 until it is known; a view if all pointers that have escaped are based on it */
    uint64_t shift;      /* from the source's addresses to the target's */
    const struct snapshot *compared;
};

/* The texts are filled in only if `setup.explains` is set. */
struct mismatch {
    enum difference kind;
    const char *summary, *before, *after;
};

struct trace_checker {
    struct counterpart *counterparts; /* by handle */
    uint32_t exposed, events, output_bytes;
    struct volatile_match volatile_matches[MAX_VOLATILE_MATCHES]; /* the furthest first */
    uint32_t volatile_match_count;
    bool has_dropped_matches;
    bool has_matched_values; /* the arguments or the result of the next event */
    bool is_in_event;        /* the last one is still being replayed */
    struct thread_checker *threads;
    struct mismatch mismatch;
};

static inline uint32_t handle_in(const struct slot *recorded)
{
    return tag_provenance(recorded->tag) - PROVENANCE_FIRST_OBJECT;
}

static inline bool has_handle(const struct slot *recorded)
{
    return tag_provenance(recorded->tag) >= PROVENANCE_FIRST_OBJECT;
}

/* trace.c: these record a trace, check against one, or do nothing, depending on the machine's setup. */
void trace_start(struct machine *m);
/* Both sides must name the same objects in the same order. */
void trace_expose(struct machine *m, struct object *object);
/* `value` is NULL where the entry point unwinds. */
void trace_return(struct machine *m, const struct shape *shape, struct slot *value);
_Noreturn void trace_exit(struct machine *m, int status);
/* The runtime takes over from the compiled code, with the operands of the bundles. */
_Noreturn void trace_deoptimize(struct machine *m, const struct call_site *site);
void trace_output(struct machine *m, int descriptor, const char *text, size_t size_bytes);
/* A load may get another value than the one that it has read. */
void trace_volatile(struct machine *m, const struct slot *pointer, const struct shape *shape,
                    struct slot *value, bool stores);

/* `from` is NULL for a memset. */
void trace_volatile_transfer(struct machine *m, const struct slot *to, const struct slot *from,
                             uint64_t size_bytes);

/* record.c */
/* The new event is valid until the next one. */
struct event *record_event(struct machine *m, enum event_kind kind);
uint32_t record_handle(struct machine *m, struct object *object, bool is_loose);
struct slot *record_value(struct machine *m, const struct shape *shape, const struct slot *value);
void record_call(struct machine *m, struct event *event, const struct call *call);
void record_bundles(struct machine *m, struct event *event, const struct call_site *site);
/* Adds to the event a snapshot of each exposed object that may be read. */
void record_memory(struct machine *m, struct event *event);

/* check.c. Each stops the run unless the target does what the source did. */
const struct event *expect_call(struct machine *m, const struct call *call, unsigned effects);
void expect_return(struct machine *m, const struct shape *shape, struct slot *value);
/* `site` is NULL unless it deoptimizes. */
void expect_exit(struct machine *m, int status, const struct call_site *site);
void expect_output(struct machine *m, const char *text, size_t size_bytes);
_Noreturn void stop_at_mismatch(struct machine *m, struct mismatch mismatch);
bool scalar_refines(struct machine *m, const struct slot *expected, const struct slot *actual,
                    uint32_t width);
/* The target's pointer for one of the source's. */
struct slot translate_pointer(const struct machine *m, const struct slot *recorded);

/* threads.c */
void threads_start(struct machine *m);
void do_synchronize(struct machine *m, const struct op *op);
/* For a machine that has threads. Returns 0, or the poison that a racing load reads. */
uint32_t threads_check_access(struct machine *m, struct place place, uint64_t size_bytes,
                              enum access_mode mode);
/* The source has promised that anyone may store to these bytes. */
void threads_note_writable(struct machine *m, uint64_t address, uint64_t size_bytes);
/* At the last event: stops the run if the target has weakened or lost an ordering. */
void require_synchronization(struct machine *m);
/* For a run that has ended: whether it proves nothing, because its atomic accesses are not the source's. */
bool threads_are_out_of_step(const struct machine *m);

/* check_volatile.c. Returns the source's access that it stands for. */
const struct volatile_access *expect_volatile(struct machine *m, const struct volatile_access *access);
/* Stops the run unless the target has made the source's first `count` accesses. */
void require_volatiles(struct machine *m, uint32_t count);

/* The first of the source's events that the target has not matched yet, or NULL. */
const struct event *trace_next_event(const struct machine *m);
