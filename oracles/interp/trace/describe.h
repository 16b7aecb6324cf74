/* Values, events and stops in words. All text is in the machine's arena. */
#pragma once

#include "oracles/interp/trace/trace.h"

/* `trace` is NULL for a value of the machine itself, and else that in which it was recorded. */
const char *describe_value(struct machine *m, const struct trace *trace, const struct shape *shape,
                           const struct slot *value);
/* "i32", "ptr", "<2 x float>", or for an aggregate its scalars in braces. */
const char *describe_type(struct machine *m, const struct shape *shape);
const char *describe_handle(struct machine *m, const struct handle *handle);
/* "calls @f(i32 1)". `callee` is as in an event. */
const char *describe_call(struct machine *m, const struct trace *trace, const char *callee,
                          const struct signature *site, struct slot *const *arguments);
const char *describe_exit(struct machine *m, int status);
/* A NULL event is the end of a trace that never ends. */
const char *describe_event(struct machine *m, const struct trace *trace, const struct event *event);
/* Bytes in hexadecimal, in the order of memory. */
const char *describe_bytes(struct machine *m, const uint8_t *bytes, const uint32_t *tags,
                           const uint8_t *masks, uint64_t count);
/* ", from %x = add nsw i32 %a, 1 (signed overflow)", or nothing. The machine's module must still exist. */
const char *describe_poison(struct machine *m, uint32_t tag);
/* "divides by zero, at %q = udiv i32 %a, %b in @f". Likewise. */
const char *describe_stop(struct machine *m);
/* The name of an input's object: "A", "B" and so on. */
char object_letter(uint32_t index);

/* As LLVM spells it. The caller frees it. */
char *leaf_type_name(const struct leaf *leaf);
