/*
 * Memory is a table of objects, and a pointer's provenance is an index into it. Each byte has a tag like that
 * of a slot, so poison, undef and provenance survive a store. A view is a proxy for another object: a pointer
 * gets one when it is passed with attributes such as `noalias` or `readonly`, so that accesses through it can
 * be told from others.
 */
#pragma once

#include "ir/attributes.h"
#include "oracles/interp/machine.h"

enum object_kind { OBJECT_NOTHING, OBJECT_INPUT, OBJECT_SYMBOL, OBJECT_STACK, OBJECT_HEAP, OBJECT_VIEW };
enum region { REGION_INPUT, REGION_FIXED, REGION_WORLD, REGION_HEAP, REGION_STACK };
enum access_mode { ACCESS_READ = 1, ACCESS_WRITE = 2 };

struct object {
    /* All that the fast paths read. The limits are 0 while an access needs more than a bounds check. */
    uint64_t address, size_bytes, readable_bytes, writable_bytes;
    uint64_t unknown_alignment; /* in the source: the lowest bit of the address that could be anything */
    uint64_t birth;
    uint8_t *bytes;
    uint32_t *tags;

    uint8_t *masks;
    uint64_t written_at; /* the count of births at the last write that took no fast path */
    uint32_t provenance;
    uint8_t kind;
    bool is_alive;    /* of a view: its call is still running */
    bool is_released; /* it will never be alive again */
    bool is_constant, is_mergeable;
    bool is_pinned;       /* something has claimed that it is dereferenceable */
    bool is_clean;        /* not written since the outside last saw it */
    bool is_pristine;     /* not written in this run; kept only for a source that loads odd widths */
    bool notes_write;     /* the next write must set `written_at` */
    bool is_exposed;      /* by a ptrtoint */
    bool is_device;       /* a volatile load has read something else than its contents */
    bool is_visible;      /* a symbol that the caller can name on both sides */
    bool is_static;       /* an alloca in the entry block */
    bool is_preallocated; /* an argument on the stack, which a tail call may use as it is no alloca */
    bool is_kept;         /* the library points to it */
    bool is_marked;
    uint32_t hidden;   /* by this many tail calls */
    uint32_t watchers; /* live noalias views of it */
    uint32_t handle;   /* 0, or one more than its handle in the trace */
    uint32_t number;   /* 0, or one more than its index among the input's objects */
    const struct symbol *symbol;
    struct thrown *thrown;          /* if it is a C++ exception */
    const struct signature *passed; /* if it holds the variable arguments of a call in the module */

    struct object *root; /* itself, unless it is a view */
    struct object *parent;
    const struct usage *usage;
    uint32_t scope;
    uint64_t origin; /* the address that was passed */
    uint8_t *shadow; /* NULL, or flags for each byte */
};

/* Where an access lands. */
struct place {
    struct object *object;
    uint64_t offset;
    uint32_t poison; /* 0, or the tag that a read gives instead of the contents */
};

static inline struct object *object_of(const struct machine *m, uint32_t tag)
{
    return m->objects.items[tag_provenance(tag)];
}

static inline struct slot pointer_to(const struct object *object, uint64_t offset)
{
    return slot_pointer(object->address + offset, object->provenance);
}

/* NULL unless the current operation is a load or a store. */
static inline const struct access *current_access(const struct machine *m)
{
    return m->op && (m->op->action == DO_LOAD || m->op->action == DO_STORE) ? m->op->access : NULL;
}

/* Whether the source knows its address only as an offset from an unknown base. */
static inline bool is_movable(const struct object *object)
{
    return object->root->unknown_alignment != 0;
}

/* Whether other code can change it, and finds it at the same address on both sides. */
static inline bool is_shared(const struct object *object)
{
    return !object->is_constant &&
           (object->is_visible || (object->kind == OBJECT_INPUT && (object->number || !object->birth)));
}

/* Call this after changing anything that the limits of the fast paths depend on. */
static inline void object_update_limits(struct object *object)
{
    bool is_plain = object->is_alive && !object->hidden && !object->watchers && object->address;
    object->readable_bytes = is_plain ? object->size_bytes : 0;
    object->writable_bytes = is_plain && !object->is_constant && !object->is_clean && !object->is_pristine &&
                                     !object->notes_write && !object->is_device
                                 ? object->size_bytes
                                 : 0;
}

static inline void object_note_write(const struct machine *m, struct object *object)
{
    object->written_at = m->births;
    object->is_clean = object->is_pristine = object->notes_write = false;
    object_update_limits(object);
}

static inline void object_note_next_write(struct object *object)
{
    object->notes_write = true;
    object_update_limits(object);
}

/* A module may say by !tbaa which accesses cannot be of errno. */
static inline bool is_errno_argument(const struct machine *m, const struct object *object)
{
    return world_has(m, WORLD_ERRNO) && object->number == 1 && object->size_bytes == sizeof(int32_t) &&
           !m->setup.symbol_map->programs[SIDE_SOURCE]->has_annotations;
}

/* objects.c */
void memory_start(struct machine *m);
struct object *object_record_new(struct machine *m, enum object_kind kind);
/* Its bytes are zeros with this tag. */
struct object *object_new(struct machine *m, enum object_kind kind, uint64_t address, uint64_t size_bytes,
                          uint32_t tag);
uint64_t region_start(const struct machine *m, enum region region);
uint64_t region_take(struct machine *m, enum region region, uint64_t size_bytes, uint64_t alignment);
/* An uninitialised object at an address of the compiler's choosing. */
struct object *object_new_movable(struct machine *m, enum object_kind kind, uint64_t size_bytes,
                                  uint64_t alignment);
void object_fill(struct object *object, uint64_t offset, uint64_t count, uint8_t byte, uint32_t tag);
void object_release(struct machine *m, struct object *object);
void stack_release_from(struct machine *m, uint32_t mark);
/* The live object that holds the address or, failing that, ends at it. NULL if there is none. */
struct object *object_at(struct machine *m, uint64_t address);
/* Recycles the dead objects to which nothing points. Only frames and memory may hold pointers at this moment.
 */
void memory_collect(struct machine *m);

/* symbols.c */
struct slot symbol_pointer(struct machine *m, const struct symbol *symbol);
/* Like that, but a declaration that this side lacks gets a stand-in. */
struct slot shared_symbol_pointer(struct machine *m, uint32_t index);
/* A positive i32 that depends only on the name of the symbol that it points to. */
uint64_t symbol_number(const struct machine *m, const struct slot *pointer);
bool symbol_is_interposed(const struct machine *m, const struct symbol *symbol);

/* bytes.c: values in memory, with no checks */
void place_read(struct machine *m, struct place place, const struct shape *shape, struct slot *value);
void place_write(struct machine *m, struct place place, const struct shape *shape, const struct slot *value);
void place_copy(struct place to, struct place from, uint64_t count);
/* An integer of 1 to 8 bytes, or with 0 a pointer of address space 0. */
const struct shape *scalar_shape(const struct machine *m, uint32_t bytes);

/* access.c */
struct place memory_access(struct machine *m, const struct slot *pointer, uint64_t size_bytes,
                           uint64_t alignment, enum access_mode mode);
void memory_load(struct machine *m, const struct slot *pointer, const struct shape *shape, uint64_t alignment,
                 struct slot *value);
void memory_store(struct machine *m, const struct slot *pointer, const struct shape *shape,
                  uint64_t alignment, const struct slot *value);
void memory_copy(struct machine *m, const struct slot *to, const struct slot *from, uint64_t count,
                 bool may_overlap);
void memory_set(struct machine *m, const struct slot *to, const struct slot *byte, uint64_t count);
void memory_free(struct machine *m, const struct slot *pointer);
/* The object that a defined pointer may reach, or NULL. A concrete machine goes by the address where it must.
 */
struct object *pointer_object(struct machine *m, const struct slot *pointer);
void require_dereferenceable(struct machine *m, const struct slot *pointer, uint64_t size_bytes,
                             bool writable);

/* annotations.c */
void annotations_start(struct machine *m);
/* For a machine with an access log. Returns 0, or the poison that the access reads. */
uint32_t annotations_check_access(struct machine *m, struct place place, uint64_t size_bytes,
                                  enum access_mode mode);
void do_declare_scope(struct machine *m, const struct op *op);

static inline struct scope scope_of_call(const struct machine *m, const struct signature *site,
                                         const struct signature *callee)
{
    return (struct scope){.birth = m->births,
                          .first_view = m->views.count,
                          .outer_restriction = m->restriction,
                          .result = site->result.shape,
                          .effects = site->effects & callee->effects,
                          .promises = site->promises | callee->promises};
}

/* Makes the innermost scope the one whose `memory` attribute holds. Under one that forbids reading, writes
 * must be seen too: only what the call has written can be read. */
static inline void scope_restrict(struct machine *m, struct scope *scope)
{
    unsigned allowed =
        memory_effect_on(scope->effects, MEMORY_ARGUMENTS) & memory_effect_on(scope->effects, MEMORY_OTHER);
    struct exemptions outer = current_exemptions(m);
    scope->exemptions = (struct exemptions){allowed & MEMORY_READ ? outer.readable_since : scope->birth + 1,
                                            allowed == (MEMORY_READ | MEMORY_WRITE) ? outer.writable_since
                                                                                    : scope->birth + 1};
    m->restriction = m->scopes.count;
    update_fast_paths(m);
}

static inline void scope_lift_restriction(struct machine *m, const struct scope *scope)
{
    m->restriction = scope->outer_restriction;
    update_fast_paths(m);
}

/* pointer_attributes.c */
/* Opens the scope of a call, and gives views to its pointer arguments. Either signature may say nothing. */
void scope_open(struct machine *m, const struct signature *site, const struct signature *callee,
                struct slot *const *arguments);
/* `result` is NULL where the call unwinds. */
void scope_close(struct machine *m, struct slot *result);
/* Enforces what the open scopes promise of an access through `through`. Returns 0, or the poison that it
 * reads. */
uint32_t scopes_check_access(struct machine *m, struct object *through, uint64_t offset, uint64_t count,
                             enum access_mode mode);
/* For a write through a pointer that may be based on any argument. */
void scopes_note_write(struct machine *m, const struct object *object, uint64_t offset, uint64_t count);
/* Whether the outside could make such an access to any byte without breaking a promise. */
bool scopes_allow(const struct machine *m, const struct object *through, enum access_mode mode);
/* The components that no copy of a pointer with this provenance may carry out of the open calls. */
unsigned scopes_uncaptured(const struct object *through);
/* The innermost view on which both are based, or else the object of the first. */
const struct object *view_common_base(const struct object *through, const struct object *other);
/* The innermost noalias view of a running call on which it is based, or else its object. */
const struct object *view_noalias_base(const struct object *through);
/* Whether it is a copy that has outlived a call that promised not to keep it. */
bool view_was_captured(const struct object *through, unsigned components);
bool view_has_initializes(const struct object *through);
bool view_forbids_reading(const struct object *through);
bool view_forbids_freeing(const struct object *through);
bool view_is_uninitialized(const struct object *through, uint64_t offset);
/* What all open `memory` attributes allow. */
unsigned scopes_effects(const struct machine *m);
/* The promises of all running calls that began after `birth`. */
unsigned active_promises(struct machine *m, uint64_t birth);
