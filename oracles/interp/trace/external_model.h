/* Building blocks for the model of unknown functions (the world). */
#pragma once

#include "oracles/interp/trace/trace.h"

/* The world's region begins with these, so that they lie at one address whenever they are first needed. */
enum { SPARE_BYTES = 256, OPAQUE_FUNCTION_OFFSET = 512, WORLD_RESERVED_BYTES = 1024 };

/* external_model.c */
/* Mostly small numbers, as a function of the seed. */
void world_fill(struct object *object, uint64_t offset, uint64_t count, uint64_t seed);
struct object *world_object(struct machine *m, uint64_t size_bytes, uint64_t alignment, uint64_t seed);
/* An object that belongs to no call, and that nothing looks at. */
struct object *world_spare(struct machine *m);
/* A pointer to a function that has no symbol. */
struct slot world_function(struct machine *m);
/* A number for one scalar that satisfies the claims, of which either may be NULL, if it easily can. */
void world_number(struct slot *scalar, const struct leaf *leaf, uint64_t number,
                  const struct claims *const claims[2]);
/* Fills `row` with the arguments of a call from outside. Pointers are `data`, unless that is NULL. */
void world_arguments(struct machine *m, const struct signature *signature, const struct slot *data,
                     struct slot *row);
uint64_t world_assorted(uint64_t seed);
/* Sets `m->exception` to a new one. Returns false, as a call that unwinds does. */
bool world_throw(struct machine *m);
/* The index of the argument that the signature says is returned, or -1. */
int returned_argument(const struct signature *signature, const struct shape *result);

/* external_calls.c: this side's pointer to the start of what a handle stands for. */
struct slot own_start(const struct machine *m, uint32_t handle);

/* external_control.c. The source plans, within the call's scope, and both sides play. */
struct callback plan_callback(struct machine *m, const struct call *call, const struct event *event);
void play_callback(struct machine *m, const struct call *call, const struct event *event);
bool may_return_twice(const struct machine *m, const struct call *call, unsigned effects);
bool may_jump_back(struct machine *m, unsigned effects);
void set_jump_point(struct machine *m);

/* external_broker.c. Makes the calls that the `!callback` of `contract` describes, and leaves in `call` what
 * the broker itself may look at. False if one of them unwinds. */
bool make_brokered_calls(struct machine *m, struct call *call, const struct function *contract);

/* external_pure.c: a call that a pass may delete, merge or move. `contract` is the source's declaration, or
 * NULL. */
bool call_without_event(struct machine *m, const struct call *call, const struct function *contract,
                        unsigned effects);

/* Whether a function may write errno, but no other variable. */
bool writes_errno_apart(unsigned effects);

/* ../memory/heap.c */
/* Null where the world is out of memory and `may_fail`. */
struct slot heap_allocate(struct machine *m, uint64_t size_bytes, uint64_t alignment, bool may_fail);
struct slot heap_reallocate(struct machine *m, const struct slot *pointer, uint64_t size_bytes,
                            uint64_t alignment);
void heap_free(struct machine *m, const struct slot *pointer);
/* The size that `allocsize` names. */
uint64_t allocator_size(struct machine *m, const struct call *call, const struct allocator *allocator);
/* A call of a function that `allockind` describes. */
void call_allocator(struct machine *m, const struct call *call, const struct allocator *allocator);
/* The result must be null, or have the size and the alignment that the arguments say. */
void check_allocation(struct machine *m, const struct call *call, const struct allocator *allocator);
/* The value of an integer argument that decides a size or an action, or the greatest if it exceeds 64 bits.
 */
uint64_t definite_argument(struct machine *m, const struct call *call, uint32_t index);
