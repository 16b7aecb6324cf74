/* What the files of the tracker share. */
#pragma once

#include "oracles/interp/memory/memory.h"
#include "oracles/refine/directed/tracked_run.h"

struct frame_shadow {
    const struct frame *of;
    uint64_t context; /* a hash of the calls that led to it */
    struct taint slots[];
};

static inline struct taint *taint_at(const struct tracked_run *run, reg at)
{
    return &run->frame->slots[at / SLOT];
}

/* memory_taint.c. The pointer need not be valid. */
struct taint taint_load(struct tracked_run *run, const struct machine *m, const struct slot *pointer,
                        uint64_t offset, uint32_t size_bytes);
void taint_store(struct tracked_run *run, const struct machine *m, const struct slot *pointer,
                 uint64_t offset, uint64_t size_bytes, struct taint taint);
void taint_copy(struct tracked_run *run, const struct machine *m, const struct slot *to,
                const struct slot *from, uint64_t count);

/* decisions.c. Each comes after the operation has run. */
void decide_comparison(struct tracked_run *run, const struct machine *m, const struct op *op);
void decide_branch(struct tracked_run *run, const struct machine *m, const struct op *op);
void decide_switch(struct tracked_run *run, const struct machine *m, const struct op *op);
/* For the functions of string.h that stop at some byte. */
void decide_in_library(struct tracked_run *run, const struct machine *m, const struct op *op,
                       const char *name);
