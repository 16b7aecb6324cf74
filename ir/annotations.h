/* The flags, attributes, metadata and alignments of a module, as a list from which each can be removed. */
#pragma once

#include "ir/attributes.h"

#include <glib.h>

enum annotation_sort { ANNOTATION_FLAG, ANNOTATION_ATTRIBUTE, ANNOTATION_METADATA, ANNOTATION_ALIGNMENT };

struct annotation {
    enum annotation_sort sort;
    const char *name;    /* interned, and without arguments: "nsw", "range", "!nonnull", "alignment" */
    LLVMValueRef holder; /* an instruction, or for an attribute also a function */
    unsigned flags, metadata_kind;
    LLVMAttributeIndex index;
    LLVMAttributeRef attribute;
};

/* In the order of the module. Leaves out an intrinsic's own attributes, and those that name a processor. */
GArray *annotations_of(LLVMModuleRef module);
#define FOR_EACH_ANNOTATION(item, list)                              \
    for (const struct annotation *item = (const void *)(list)->data; \
         (list)->len && item < (const struct annotation *)(list)->data + (list)->len; item++)

/* The alignment of a load or a store becomes 1. */
void annotation_remove(const struct annotation *annotation);
