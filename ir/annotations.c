#include "ir/annotations.h"

static void add_attributes(GArray *list, LLVMValueRef holder, unsigned parameters)
{
    struct arena arena = {0};
    for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; index != attrs_of_param(parameters); index++) {
        attribute_vec attributes = attrs_list(&arena, holder, index);
        VEC_FOR_EACH(attribute, &attributes) {
            g_autofree char *text = attribute_to_string(*attribute);
            char *name = text + (*text == '"');
            name[strcspn(name, " (=\"")] = '\0';
            struct annotation found = {ANNOTATION_ATTRIBUTE, g_intern_string(name), holder, .index = index,
                                       .attribute = *attribute};
            if (!g_str_has_prefix(name, "target-") && !g_str_has_prefix(name, "tune-cpu"))
                g_array_append_val(list, found);
        }
    }
    arena_free(&arena);
}

static void add_flags(GArray *list, LLVMValueRef inst)
{
    /* In the order of enum inst_flag. */
    static const char *const names[] = {"nuw",      "nsw",      "exact", "disjoint", "nneg",
                                        "samesign", "inbounds", "nusw",  "reassoc",  "nnan",
                                        "ninf",     "nsz",      "arcp",  "contract", "afn"};
    unsigned left = inst_flags(inst);
    for (unsigned bit = 0; bit < G_N_ELEMENTS(names); bit++) {
        if (!(left >> bit & 1))
            continue;
        struct annotation found = {ANNOTATION_FLAG, g_intern_static_string(names[bit]), inst,
                                   .flags =
                                       1u << bit == FLAG_INBOUNDS ? FLAG_INBOUNDS | FLAG_NUSW : 1u << bit};
        g_array_append_val(list, found);
        left &= ~found.flags;
    }
}

static void add_metadata(GArray *list, LLVMValueRef inst)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        g_autofree char *name = metadata_kind_name(value_context(inst), kind),
                        *spelled = g_strconcat("!", name, NULL);
        struct annotation found = {ANNOTATION_METADATA, g_intern_string(spelled), inst,
                                   .metadata_kind = kind};
        if (!g_str_equal(name, "dbg"))
            g_array_append_val(list, found);
    }
    LLVMDisposeValueMetadataEntries(entries);
}

static void add_instruction(GArray *list, LLVMValueRef inst)
{
    add_flags(list, inst);
    if (inst_is_call(inst))
        add_attributes(list, inst, LLVMGetNumArgOperands(inst));
    add_metadata(list, inst);
    struct annotation alignment = {ANNOTATION_ALIGNMENT, g_intern_static_string("alignment"), .holder = inst};
    if ((LLVMIsALoadInst(inst) || LLVMIsAStoreInst(inst)) && LLVMGetAlignment(inst) > 1)
        g_array_append_val(list, alignment);
}

GArray *annotations_of(LLVMModuleRef module)
{
    GArray *list = g_array_new(false, false, sizeof(struct annotation));
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMGetIntrinsicID(function))
            add_attributes(list, function, LLVMCountParams(function));
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            add_instruction(list, inst);
    }
    return list;
}

void annotation_remove(const struct annotation *annotation)
{
    LLVMValueRef holder = annotation->holder;
    switch (annotation->sort) {
    case ANNOTATION_FLAG: inst_set_flags(holder, inst_flags(holder) & ~annotation->flags); break;
    case ANNOTATION_ATTRIBUTE: attr_remove(holder, annotation->index, annotation->attribute); break;
    case ANNOTATION_METADATA: LLVMSetMetadata(holder, annotation->metadata_kind, NULL); break;
    case ANNOTATION_ALIGNMENT: LLVMSetAlignment(holder, 1); break;
    }
}
