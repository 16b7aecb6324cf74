/* A confined child that runs the runtime, natively or under an emulator, and the memory shared with it. */
#pragma once

#include "oracles/native/architecture.h"
#include "oracles/native/runtime/protocol.h"

#include <sched.h>

/* The process starts when it is first needed, and again after each death. */
struct runtime_process *runtime_process_new(const struct architecture *architecture, uint32_t vscale);
void runtime_process_free(struct runtime_process *process);
/* Readies it for a run. Sets `*is_new` if it had to start a process, which has no code mapped yet. */
bool runtime_process_start(struct runtime_process *process, bool *is_new, GError **error);

/*
 * The two processes take turns, and waking another CPU costs more than most turns. So the child follows its
 * parent's CPU, and between these two calls the parent stays there.
 */
struct cpu_binding {
    bool is_bound;
    cpu_set_t usual;
};
struct cpu_binding cpu_binding_begin(void);
void cpu_binding_end(const struct cpu_binding *binding);

#define OUT_OF_ROOM "more memory than machine code is given"

/* The code can write to the mailbox too, so nothing in it is to be trusted. */
struct mailbox *runtime_mailbox(const struct runtime_process *process);
/* Where passfuzz sees these bytes, or NULL unless they lie in one window. */
uint8_t *runtime_memory(const struct runtime_process *process, uint64_t address, uint64_t size_bytes);
/* Hands the mailbox over, and waits for the reply. It is an error if the process ends or blocks. */
bool runtime_request(struct runtime_process *process, enum request request, GError **error);
/* The address of a function of the target's libraries, or 0. */
uint64_t runtime_resolve(struct runtime_process *process, const char *name);
