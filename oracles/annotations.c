#include "oracles/annotations.h"

#include "ir/attributes.h"
#include "ir/edit.h"
#include "oracles/refine.h"

static const char *const metadata[] = {"!tbaa",
                                       "!tbaa.struct",
                                       "!alias.scope",
                                       "!noalias",
                                       "!noalias.addrspace",
                                       "!invariant.load",
                                       "!invariant.group",
                                       "!llvm.access.group",
                                       "!llvm.mem.parallel_loop_access",
                                       "!callees",
                                       "!fpmath",
                                       "!captures",
                                       "!nofree"};
static const char *const definition_attributes[] = {"speculatable", "nocreateundeforpoison", "allockind",
                                                    "allocsize"};
static const char *const fast_math_attributes[] = {
    "no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math", "unsafe-fp-math", "approx-func-fp-math"};

const char *inst_unenforced_annotation(LLVMValueRef inst)
{
    for (size_t i = 0; inst_has_attachments(inst) && i < G_N_ELEMENTS(metadata); i++)
        if (inst_metadata(inst, metadata[i] + 1))
            return metadata[i];
    return inst_is_intrinsic(inst, "llvm.invariant.start") ? "llvm.invariant.start" : NULL;
}

static LLVMAttributeRef enabled_string_attribute(LLVMValueRef function, const char *key)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, key, (unsigned)strlen(key));
    unsigned length = 0;
    return attribute && LLVMGetStringAttributeValue(attribute, &length) && length == strlen("true")
               ? attribute
               : NULL;
}

const char *function_unenforced_annotation(LLVMValueRef function)
{
    for (size_t i = 0; i < G_N_ELEMENTS(definition_attributes); i++)
        if (attr_get(function, ATTRS_OF_FUNCTION, definition_attributes[i]))
            return definition_attributes[i];
    for (size_t i = 0; i < G_N_ELEMENTS(fast_math_attributes); i++)
        if (enabled_string_attribute(function, fast_math_attributes[i]))
            return fast_math_attributes[i];
    return NULL;
}

static void strip_function(LLVMValueRef function)
{
    for (size_t i = 0; i < G_N_ELEMENTS(definition_attributes); i++)
        attr_remove_named(function, ATTRS_OF_FUNCTION, definition_attributes[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(fast_math_attributes); i++)
        LLVMRemoveStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, fast_math_attributes[i],
                                         (unsigned)strlen(fast_math_attributes[i]));
}

static void strip_inst(LLVMValueRef inst)
{
    if (inst_is_intrinsic(inst, "llvm.invariant.start")) {
        inst_erase_with_uses(inst);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(metadata); i++)
        inst_set_metadata(inst, metadata[i] + 1, NULL);
    if (inst_is_call(inst))
        attr_remove_named(inst, ATTRS_OF_FUNCTION, "speculatable");
}

bool strip_unenforced_annotations(LLVMModuleRef module)
{
    bool stripped = false;
    FOR_EACH_FUNCTION(function, module) {
        bool is_annotated = !LLVMIsDeclaration(function) && function_unenforced_annotation(function);
        if (is_annotated)
            strip_function(function);
        stripped |= is_annotated;
        FOR_EACH_BLOCK(block, function)
            FOR_EACH_INST_SAFE(inst, block) {
                stripped |= inst_unenforced_annotation(inst) != NULL;
                strip_inst(inst);
            }
    }
    return stripped;
}
