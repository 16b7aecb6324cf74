/*
 * A driver repeats a failing run without passfuzz: it is a C program, and the stubs as one module of IR. It
 * gives the code the same input and the same answers, and checks the event at which the run went wrong. It
 * exits with 0 if the code does there what the source does.
 */
#pragma once

#include "oracles/interp/trace/trace.h"
#include "oracles/native/shadow.h"
#include "oracles/native/stand_alone.h"

/* It follows one run. Each function does nothing if `driver` is NULL. */
struct driver *driver_new(const struct shadow *shadow, uint32_t vscale);
void driver_free(struct driver *driver);

/* These two come just before shadow_push, when the arguments or the result are in the mailbox. */
void driver_note_call(struct driver *driver, const struct function *function, const struct stub *stub);
void driver_note_answer(struct driver *driver, const struct stub *stub, const struct call *call);
void driver_note_stray_write(struct driver *driver, const struct guarded *guarded, uint64_t address);
void driver_note_changed_register(struct driver *driver, const struct changed_register *changed);
/* `registers` is a set of enum clobber. */
void driver_note_clobber(struct driver *driver, unsigned registers);

/* Once the run has differed. Gives only the stubs if there is no driver that would pass with right code. */
void driver_finish(struct driver *driver, struct stand_alone *result);
