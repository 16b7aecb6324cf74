/*
 * Newer syntax is respelled where the older version has a word for the same thing.
 *
 * A module for an older subject loses the flags and attributes that it lacks where they only add poison or
 * undefined behaviour. On a declaration they are kept, because there they say how the outside world behaves,
 * and both sides of a comparison must agree on that. What a newer subject writes loses nothing, since that
 * could hide its fault: the parser rejects whatever the table does not respell.
 */
#include "ir/translate.h"

#include "ir/attributes.h"
#include "ir/module.h"
#include "ir/module_text.h"
#include "ir/respell.h"
#include "ir/syntax_changes.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>

enum { DEBUG_RECORDS_SINCE = 19, ERRNO_MEMORY_SINCE = 21 };

static unsigned flags_known(LLVMValueRef inst, unsigned version)
{
    LLVMOpcode opcode = inst_opcode(inst);
    unsigned unknown = version < 20 ? FLAG_SAMESIGN : 0;
    if (version < 20 && (opcode == LLVMFPExt || opcode == LLVMFPTrunc))
        unknown |= FLAGS_FAST_MATH;
    if (version < 19 && (opcode == LLVMTrunc || opcode == LLVMGetElementPtr || opcode == LLVMUIToFP))
        unknown |= FLAG_NUW | FLAG_NSW | FLAG_NUSW | FLAG_NNEG;
    if (version < 18)
        unknown |= FLAG_DISJOINT | FLAG_NNEG;
    return ~unknown;
}

/* Whether the older version has words for exactly these effects. */
static bool memory_is_expressible(unsigned effects, unsigned version)
{
    unsigned other = memory_effect_on(effects, MEMORY_OTHER);
    unsigned arguments = memory_effect_on(effects, MEMORY_ARGUMENTS);
    unsigned inaccessible = memory_effect_on(effects, MEMORY_INACCESSIBLE);
    if (version < ERRNO_MEMORY_SINCE && memory_effect_on(effects, MEMORY_ERRNO) != other)
        return false;
    return version >= MEMORY_ATTRIBUTE_SINCE ||
           (other ? arguments == other && inaccessible == other
                  : !arguments || !inaccessible || arguments == inaccessible);
}

static void drop_attributes(LLVMValueRef holder, unsigned parameters, unsigned version)
{
    /* The index of the function is the one before that of the result. */
    for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; index != attrs_of_param(parameters); index++) {
        FOR_EACH_SYNTAX_CHANGE(change)
        if (change->attribute && version < change->since)
            attr_remove_named(holder, index, change->attribute);
        LLVMAttributeRef captures = attr_get(holder, index, "captures");
        if (captures && version < CAPTURES_SINCE && LLVMGetEnumAttributeValue(captures) != 0)
            attr_remove(holder, index, captures);
    }
    LLVMAttributeRef memory = attr_get(holder, ATTRS_OF_FUNCTION, "memory");
    if (memory && !memory_is_expressible((unsigned)LLVMGetEnumAttributeValue(memory), version))
        attr_remove(holder, ATTRS_OF_FUNCTION, memory);
}

static void drop_newer_facts(LLVMModuleRef module, unsigned version)
{
    if (version < DEBUG_RECORDS_SINCE)
        LLVMStripModuleDebugInfo(module);
    attrs_drop_from_intrinsics(module);
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function))
            drop_attributes(function, LLVMCountParams(function), version);
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            if (inst_flags(inst) & ~flags_known(inst, version))
                inst_set_flags(inst, inst_flags(inst) & flags_known(inst, version));
            if (inst_is_call(inst))
                drop_attributes(inst, LLVMGetNumArgOperands(inst), version);
        }
    }
}

char *module_to_text_for(LLVMModuleRef module, unsigned major_version, bool keep_use_order)
{
    char *text = module_print(module, keep_use_order);
    if (major_version >= LLVM_VERSION_MAJOR)
        return text_respell(text, LLVM_VERSION_MAJOR, major_version);
    /* A copy through text, unlike a clone, has the same order of uses. */
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef copy = module_from_text(context, text);
    if (!copy)
        return text;
    g_free(text);
    drop_newer_facts(copy, major_version);
    return text_respell(module_print(copy, keep_use_order), LLVM_VERSION_MAJOR, major_version);
}

/* A newer LLVM upgrades old bitcode, but may misread old text: LLVM 23 ignores "denormal-fp-math" there. */
GBytes *module_serialize_for(LLVMModuleRef module, unsigned major_version)
{
    if (major_version > NEWEST_TRANSLATED_VERSION)
        return module_to_bitcode(module);
    char *text = module_to_text_for(module, major_version, true);
    return g_bytes_new_take(text, strlen(text));
}

char *text_for_version(const char *text, unsigned major_version)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = major_version < LLVM_VERSION_MAJOR ? module_from_text(context, text) : NULL;
    return module ? text_tidy(module_to_text_for(module, major_version, strstr(text, "uselistorder") != NULL))
                  : text_respell(g_strdup(text), LLVM_VERSION_MAJOR, major_version);
}
