/* The state of one copy, which clone.c and clone_metadata.c share. */
#pragma once

#include "base/map.h"
#include "ir/walk.h"

struct cloner {
    struct arena *arena;
    LLVMContextRef context;     /* known from the first copy on */
    struct map values;          /* original value or block -> its stand-in */
    struct map metadata;        /* original node -> its stand-in; empty while no metadata needs to change */
    bool leaves_function;       /* the copies go to another function, or another activation of this one */
    LLVMMetadataRef inlined_at; /* NULL, or the call that all debug locations become part of */
};
