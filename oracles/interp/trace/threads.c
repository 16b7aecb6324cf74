/*
 * Atomics, as another thread sees them. Only one thread runs. The other is assumed to use the caller's memory
 * in every way that does not race with the source, so the target must keep to these rules:
 *
 * - It makes the source's atomic accesses and fences, in order, and none with a weaker ordering. Passes may
 *   merge or delete some, and then the run proves nothing.
 * - A plain access does not move down past a release or up past an acquire, does not replace an atomic one,
 *   and stores no new byte. A store that does is undefined, and a load gives poison.
 * - It sees what the other thread has written when an acquire begins.
 */
#include "ir/attributes.h"
#include "oracles/interp/trace/describe.h"
#include "oracles/interp/trace/external_model.h"

enum {
    MAX_STEPS = 256,
    MAX_PLAIN_ACCESSES = 256,
    MAX_WRITING_STEPS = 4,
    MAX_WRITTEN_BYTES = 64,
    MAX_CHECKED_BYTES = 64,
    MERGED_DISTANCE = 8
};
enum {
    STRENGTH =
        SYNC_ACQUIRE | SYNC_RELEASE | SYNC_TOTAL_ORDER | SYNC_INDIVISIBLE | SYNC_ALL_THREADS | SYNC_ON_SUCCESS
};

#define RACING_STORE "stores where the input lets another thread use the memory"

/* How many releases and acquires have come before. */
struct position {
    uint32_t releases, acquires;
};

static const struct position anywhere = {.releases = UINT32_MAX};

/* An atomic access, or all fences between two of them. */
struct sync_step {
    uint64_t start, end;
    uint32_t events; /* before it */
    uint8_t traits;
    bool binds;                /* false where an attribute says that no other thread is involved */
    struct position following; /* of the code after it */
    effect_vec writes;         /* by the other thread */
};

struct plain_access {
    uint64_t start, end;
    struct position position;
    bool is_write;
};

struct thread_trace {
    VEC(struct sync_step) steps;
    VEC(struct plain_access) accesses;
    struct position position;
    uint32_t published_releases; /* those that an atomic store has shown to the other thread */
    uint32_t writing_steps;
    bool is_truncated;
};

struct thread_checker {
    uint32_t steps; /* of the source's, that it has matched */
    uint8_t fences; /* the traits of all that it has passed since the last atomic access */
    bool is_out_of_step;
    /* NULL, or the first step that it has weakened. That is a fault only if no stronger one may make up for
     * it. */
    const struct sync_step *weakened;
    uint8_t weakened_to;
    bool is_stronger;
    struct origin late_store; /* one that races unless another release fence follows */
    struct position position;
};

void threads_start(struct machine *m)
{
    m->has_threads = world_has(m, WORLD_THREADS);
    if (m->has_threads && m->trace)
        m->trace->threads = ARENA_NEW(&m->arena, struct thread_trace, 1);
    else if (m->has_threads)
        m->checker->threads = ARENA_NEW(&m->arena, struct thread_checker, 1);
    update_fast_paths(m);
}

/* NULL past the last. */
static const struct sync_step *source_step(const struct machine *m, uint32_t index)
{
    const struct thread_trace *trace = m->setup.source_trace->threads;
    return index < trace->steps.count ? &trace->steps.items[index] : NULL;
}

/* The source's fences after the last atomic access that the target has matched, or NULL. */
static const struct sync_step *open_fences(const struct machine *m)
{
    const struct thread_checker *checker = m->checker->threads;
    const struct sync_step *step = source_step(m, checker->steps);
    return step && step->traits & SYNC_FENCE ? step : NULL;
}

static void record_plain_access(struct machine *m, struct plain_access access)
{
    struct thread_trace *trace = m->trace->threads;
    for (uint32_t i = trace->accesses.count; i && i + MERGED_DISTANCE > trace->accesses.count; i--) {
        struct plain_access *recent = &trace->accesses.items[i - 1];
        if (recent->is_write == access.is_write && recent->position.releases == access.position.releases &&
            recent->position.acquires == access.position.acquires && recent->start <= access.end &&
            access.start <= recent->end) {
            recent->start = MIN(recent->start, access.start);
            recent->end = MAX(recent->end, access.end);
            return;
        }
    }
    trace->is_truncated |= trace->accesses.count == MAX_PLAIN_ACCESSES;
    if (!trace->is_truncated)
        VEC_PUSH(&m->arena, &trace->accesses, access);
}

static bool is_permitted(const struct thread_trace *trace, struct plain_access access)
{
    VEC_FOR_EACH(own, &trace->accesses)
        if (own->start < access.end && access.start < own->end && own->is_write >= access.is_write &&
            own->position.releases >= access.position.releases &&
            own->position.acquires <= access.position.acquires)
            return true;
    return false;
}

/* Each byte needs a store in the source that could have moved here. */
static bool store_races(const struct thread_trace *trace, struct plain_access store)
{
    for (uint64_t at = store.start; at < MIN(store.end, store.start + MAX_CHECKED_BYTES); at++)
        if (!is_permitted(trace, (struct plain_access){at, at + 1, store.position, true}))
            return true;
    return false;
}

/* Passes widen and speculate loads, so one races only if the source uses its bytes, and none of them here. */
static bool load_races(const struct thread_trace *trace, struct plain_access load)
{
    bool is_used =
        is_permitted(trace, (struct plain_access){load.start, load.end, {.acquires = UINT32_MAX}, false});
    VEC_FOR_EACH(step, &trace->steps)
        is_used |= step->binds && step->start < load.end && load.start < step->end;
    return is_used && !is_permitted(trace, load);
}

/* No other thread changes what a noalias argument reaches, or what is invariant. */
static bool is_private(const struct machine *m, const struct object *object)
{
    const struct access *access = current_access(m);
    return object->watchers || (access && access->annotations && access->annotations->is_invariant);
}

uint32_t threads_check_access(struct machine *m, struct place place, uint64_t size_bytes,
                              enum access_mode mode)
{
    if (!is_shared(place.object) || !m->op)
        return 0;
    uint64_t start = place.object->address + place.offset;
    struct plain_access access = {
        .start = start, .end = start + size_bytes, .is_write = mode == ACCESS_WRITE};
    LLVMAtomicOrdering ordering = current_access(m) ? m->op->kind : LLVMAtomicOrderingNotAtomic;
    if (m->trace) {
        access.position = is_private(m, place.object) ? anywhere : m->trace->threads->position;
        bool is_unshared = m->restriction || place.object->watchers;
        /* Another thread may read what an unordered store writes, so a plain store cannot replace it. */
        access.is_write &= ordering != LLVMAtomicOrderingUnordered || is_unshared;
        if (ordering <= LLVMAtomicOrderingUnordered || is_unshared)
            record_plain_access(m, access);
        return 0;
    }
    const struct thread_trace *trace = m->setup.source_trace->threads;
    struct thread_checker *checker = m->checker->threads;
    if (ordering || m->op->action == DO_CALL || trace->is_truncated || checker->is_out_of_step)
        return 0;
    /* After a fence it has acquired. But it has released only once no further fence can follow. */
    const struct sync_step *fences = checker->fences ? open_fences(m) : NULL;
    access.position = (struct position){checker->position.releases,
                                        (fences ? fences->following : checker->position).acquires};
    if (!access.is_write)
        return load_races(trace, access) ? new_poison(m, "it races with another thread") : 0;
    if (store_races(trace, access))
        undefined(m, RACING_STORE);
    if (fences &&
        store_races(trace, (struct plain_access){access.start, access.end, fences->following, true}))
        checker->late_store = (struct origin){RACING_STORE, m->frame->function, m->op};
    return 0;
}

void threads_note_writable(struct machine *m, uint64_t address, uint64_t size_bytes)
{
    if (m->has_threads && m->trace)
        record_plain_access(m, (struct plain_access){address, address + size_bytes, anywhere, true});
}

/* Whether all of the source's plain accesses to the object happen before what the other thread does next. */
static bool is_handed_over(const struct thread_trace *trace, const struct handle *handle)
{
    VEC_FOR_EACH(access, &trace->accesses)
        if (access->start < handle->address + handle->size_bytes && handle->address < access->end &&
            access->position.releases >= trace->published_releases)
            return false;
    return true;
}

static void plan_writes(struct machine *m, struct sync_step *step)
{
    struct thread_trace *trace = m->trace->threads;
    VEC_FOR_EACH(index, &m->trace->exposed) {
        const struct handle *handle = &m->trace->handles.items[*index];
        uint64_t seed = hash_finish(hash_add(m->setup.input->world.seed, trace->steps.count) +
                                    handle->number + handle->size_bytes);
        if (seed >> 63 && handle->may_be_written && handle->address && handle->size_bytes &&
            is_shared(handle->object) && scopes_allow(m, handle->object, ACCESS_WRITE) &&
            is_handed_over(trace, handle))
            VEC_PUSH(
                &m->arena, &step->writes,
                (struct effect){EFFECT_WRITE, -1, *index, MIN(handle->size_bytes, MAX_WRITTEN_BYTES), seed});
    }
    trace->writing_steps++;
}

/* The attributes of running calls say nothing of other threads. */
static void play_writes(struct machine *m, const struct sync_step *step)
{
    VEC_FOR_EACH(write, &step->writes) {
        struct object *object = object_of(m, own_start(m, write->handle).tag)->root;
        if (!object->is_alive)
            undefined(m, "has freed what another thread uses");
        m->activity++;
        if (m->access_log)
            annotations_check_access(m, (struct place){.object = object}, write->count, ACCESS_WRITE);
        world_fill(object, 0, write->count, write->seed);
        object_note_write(m, object);
    }
}

static struct position pass_barrier(struct thread_trace *trace, unsigned traits)
{
    trace->position.acquires += (traits & SYNC_ACQUIRE) != 0;
    trace->position.releases += (traits & SYNC_RELEASE) != 0;
    if (traits & SYNC_WRITES)
        trace->published_releases = trace->position.releases;
    return trace->position;
}

static void record_step(struct machine *m, struct sync_step step)
{
    struct thread_trace *trace = m->trace->threads;
    if (step.traits & SYNC_FENCE && trace->steps.count && VEC_LAST(&trace->steps).traits & SYNC_FENCE) {
        VEC_LAST(&trace->steps).traits |= step.binds ? step.traits : 0;
        VEC_LAST(&trace->steps).following = pass_barrier(trace, step.binds ? step.traits : 0);
        return;
    }
    trace->is_truncated |= trace->steps.count == MAX_STEPS;
    if (trace->is_truncated)
        return;
    step.events = m->trace->events.count;
    /* Code that ignores what it has loaded cannot know that it has synchronized. */
    unsigned traits = step.binds ? step.traits & ~(m->op->flags ? SYNC_ACQUIRE : 0) : 0;
    if (traits & SYNC_ACQUIRE && !(traits & SYNC_FENCE) && world_has(m, WORLD_WRITES) &&
        trace->writing_steps < MAX_WRITING_STEPS)
        plan_writes(m, &step);
    step.following = pass_barrier(trace, traits);
    VEC_PUSH(&m->arena, &trace->steps, step);
    play_writes(m, &step);
}

static const char *describe_step(struct machine *m, unsigned traits)
{
    static const char *const orderings[] = {"monotonic", "acquire", "release", "acq_rel"};
    if (traits == SYNC_FENCE)
        return "makes no such fence";
    return arena_printf(&m->arena, "makes an atomic %s %s%s",
                        traits & SYNC_FENCE         ? "fence"
                        : traits & SYNC_WRITES      ? "store"
                        : traits & SYNC_INDIVISIBLE ? "update"
                                                    : "load",
                        traits & SYNC_TOTAL_ORDER ? "seq_cst"
                                                  : orderings[(traits & (SYNC_ACQUIRE | SYNC_RELEASE)) |
                                                              (traits & SYNC_ON_SUCCESS ? SYNC_ACQUIRE : 0)],
                        traits & SYNC_ALL_THREADS ? "" : " in a narrower syncscope");
}

static void compare_strength(struct thread_checker *checker, const struct sync_step *expected,
                             unsigned traits)
{
    unsigned wanted = expected ? expected->traits : 0, implied = traits & SYNC_ACQUIRE ? SYNC_ON_SUCCESS : 0;
    checker->is_stronger |= (traits & ~wanted & (SYNC_ACQUIRE | SYNC_RELEASE | SYNC_TOTAL_ORDER)) != 0;
    if (!checker->weakened && expected && expected->binds && wanted & STRENGTH & ~(traits | implied)) {
        checker->weakened = expected;
        checker->weakened_to = (uint8_t)traits;
    }
}

static bool is_same_access(const struct sync_step *expected, const struct sync_step *actual)
{
    return expected && expected->start == actual->start && expected->end == actual->end &&
           !((expected->traits ^ actual->traits) & (SYNC_WRITES | SYNC_FENCE));
}

static void reject_late_store(struct machine *m)
{
    if (!m->checker->threads->late_store.why)
        return;
    stop_run_at(m, STOP_UNDEFINED, m->checker->threads->late_store);
}

static void expect_step(struct machine *m, const struct sync_step *actual)
{
    struct thread_checker *checker = m->checker->threads;
    const struct sync_step *fences = open_fences(m);
    if (actual->traits & SYNC_FENCE) {
        checker->fences |= actual->traits;
        if (actual->traits & SYNC_RELEASE)
            checker->late_store.why = NULL;
        return;
    }
    const struct sync_step *expected = source_step(m, checker->steps + (fences != NULL));
    checker->is_out_of_step = !is_same_access(expected, actual);
    if (checker->is_out_of_step)
        return;
    if (!(actual->traits & SYNC_RELEASE))
        reject_late_store(m);
    checker->late_store.why = NULL;
    compare_strength(checker, fences, checker->fences | SYNC_FENCE);
    compare_strength(checker, expected, actual->traits);
    checker->steps += 1 + (fences != NULL);
    checker->fences = 0;
    checker->position = expected->following;
    play_writes(m, expected);
}

void require_synchronization(struct machine *m)
{
    struct thread_checker *checker = m->checker->threads;
    const struct sync_step *fences = open_fences(m);
    if (m->setup.source_trace->threads->is_truncated)
        return;
    if (!checker->is_out_of_step)
        reject_late_store(m);
    compare_strength(checker, fences, checker->fences | SYNC_FENCE);
    checker->is_out_of_step |=
        source_step(m, checker->steps + (fences != NULL)) || (checker->weakened && checker->is_stronger);
    if (checker->weakened && !checker->is_out_of_step)
        stop_at_mismatch(m, (struct mismatch){DIFFERENCE_CALL,
                                              checker->weakened_to == SYNC_FENCE
                                                  ? "a fence was lost"
                                                  : "an atomic ordering became weaker",
                                              describe_step(m, checker->weakened->traits),
                                              describe_step(m, checker->weakened_to)});
}

bool threads_are_out_of_step(const struct machine *m)
{
    const struct thread_checker *checker = m->checker->threads;
    if (!checker)
        return false;
    if (m->stop <= STOP_DIVERGED)
        return m->stop != STOP_DIVERGED && checker->is_out_of_step &&
               !m->setup.source_trace->threads->is_truncated;
    for (uint32_t i = checker->steps; source_step(m, i); i++)
        if (source_step(m, i)->writes.count && source_step(m, i)->events <= m->checker->events)
            return true;
    return false;
}

void do_synchronize(struct machine *m, const struct op *op)
{
    const struct slot *pointer = register_at(m, op->a), *condition = register_at(m, op->c);
    const struct object *found = op->kind & SYNC_FENCE || pointer->tag & TAG_STATE
                                     ? NULL
                                     : pointer_object(m, pointer),
                        *object = found ? found->root : NULL;
    bool is_seen = op->kind & SYNC_FENCE || (object && is_shared(object));
    if (op->kind & (SYNC_ACQUIRE | SYNC_RELEASE) && (is_seen || m->setup.is_source) &&
        active_promises(m, 0) & PROMISE_NOSYNC)
        undefined(m, "synchronizes despite nosync");
    /* Passes take a function that writes nothing for one that does not synchronize. */
    if (op->kind & (SYNC_ACQUIRE | SYNC_RELEASE) && m->setup.is_source &&
        !(scopes_effects(m) & MEMORY_ALL_WRITES))
        undefined(m, "synchronizes where its memory attribute forbids it");
    if (!is_seen)
        return;
    struct sync_step step = {.start = pointer->bits,
                             .end = pointer->bits + op->number,
                             .traits = op->kind,
                             .binds = !m->restriction && !(object && object->watchers)};
    m->cycle.makes_progress |= step.binds && !(op->kind & SYNC_FENCE);
    /* A cmpxchg that fails releases nothing. Where the source may go either way, it is held to neither. */
    if (op->c &&
        (m->setup.is_source ? condition->tag || !condition->bits : !condition->tag && !condition->bits))
        step.traits &= SYNC_WRITES | SYNC_ALL_THREADS;
    if (m->has_threads && m->trace)
        record_step(m, step);
    else if (m->has_threads && !m->checker->threads->is_out_of_step)
        expect_step(m, &step);
}
