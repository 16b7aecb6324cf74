/*
 * What a supervised process is doing, kept in memory that its supervisor can still read after it has died.
 * Only what happens between crash_context_enter_subject and crash_context_leave_subject counts against a
 * pass. In a process that nobody supervises these calls do no harm. None of them makes a system call.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { CRASH_CONTEXT_MAX_FRAMES = 48 };

struct crash_context {
    _Atomic uint64_t step; /* time limits apply to each step anew */
    _Atomic bool in_subject;
    char pass[96];
    int frame_count;
    void *frames[CRASH_CONTEXT_MAX_FRAMES]; /* the stack at the moment of death */
};

extern struct crash_context *crash_context;
/* NULL, or what a dying process calls, in a signal handler, to complete its context. */
extern void (*crash_context_before_death)(void);

/* Tells the supervisor that a long job is getting somewhere. */
static inline void crash_context_step(void)
{
    uint64_t step = atomic_load_explicit(&crash_context->step, memory_order_relaxed);
    atomic_store_explicit(&crash_context->step, step + 1, memory_order_release);
}

/* What happens now counts against the pass that ran last. */
static inline void crash_context_return_to_subject(void)
{
    crash_context_step();
    atomic_store_explicit(&crash_context->in_subject, true, memory_order_release);
}

static inline void crash_context_enter_subject(void)
{
    crash_context->pass[0] = '\0';
    crash_context_return_to_subject();
}

static inline void crash_context_leave_subject(void)
{
    crash_context_step();
    atomic_store_explicit(&crash_context->in_subject, false, memory_order_release);
}

static inline void crash_context_set_pass(const char *name)
{
    size_t length = strnlen(name, sizeof crash_context->pass - 1);
    memcpy(crash_context->pass, name, length);
    crash_context->pass[length] = '\0';
}

/* Publishes to `shared` from now on, and records the stack there when this process crashes or calls exit. */
void crash_context_publish(struct crash_context *shared);
