/*
 * What a supervised process is doing, kept in memory that its supervisor can still read after it has died.
 * Only what happens between activity_enter_subject and activity_leave_subject counts against a pass. In a
 * process that nobody supervises these calls do no harm. None of them makes a system call.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { ACTIVITY_MAX_FRAMES = 48 };

struct activity {
    _Atomic uint64_t step; /* time limits apply to each step anew */
    _Atomic bool in_subject;
    char pass[96];
    int frame_count;
    void *frames[ACTIVITY_MAX_FRAMES]; /* the stack at the moment of death */
};

extern struct activity *activity;

/* Tells the supervisor that a long job is getting somewhere. */
static inline void activity_step(void)
{
    uint64_t step = atomic_load_explicit(&activity->step, memory_order_relaxed);
    atomic_store_explicit(&activity->step, step + 1, memory_order_release);
}

/* What happens now counts against the pass that ran last. */
static inline void activity_return_to_subject(void)
{
    activity_step();
    atomic_store_explicit(&activity->in_subject, true, memory_order_release);
}

static inline void activity_enter_subject(void)
{
    activity->pass[0] = '\0';
    activity_return_to_subject();
}

static inline void activity_leave_subject(void)
{
    activity_step();
    atomic_store_explicit(&activity->in_subject, false, memory_order_release);
}

static inline void activity_set_pass(const char *name)
{
    size_t length = strnlen(name, sizeof activity->pass - 1);
    memcpy(activity->pass, name, length);
    activity->pass[length] = '\0';
}

/* Publishes to `shared` from now on, and records the stack there when this process crashes or calls exit. */
void activity_publish(struct activity *shared);
