/* One row of rules for each family of targets. They only decide what pays, never what is correct. */
#include "passes/analysis/addressing.h"

#include "ir/attributes.h"

#include <fnmatch.h>

struct addressing {
    const char *triple_pattern;
    int64_t min_offset_bytes, max_offset_bytes;
    unsigned max_scale_bytes; /* any power of two up to this scales an index */
    bool scales_by_access;    /* so does the size of the access */
    bool has_index_and_offset;
};

static const struct addressing targets[] = {
    {"x86_64*", INT32_MIN, INT32_MAX, 8, false, true}, {"i?86*", INT32_MIN, INT32_MAX, 8, false, true},
    {"aarch64*", -256, 4095, 1, true, false},          {"arm*", -255, 4095, 1, true, false},
    {"riscv*", -2048, 2047, 0, false, false},          {"*", INT16_MIN, INT16_MAX, 1, false, false},
};

const struct addressing *addressing_of(LLVMModuleRef module)
{
    const struct addressing *target = targets;
    while (fnmatch(target->triple_pattern, LLVMGetTarget(module), 0) != 0)
        target++;
    return target;
}

bool address_mode_is_legal(const struct addressing *addressing, struct address_mode mode,
                           uint64_t access_bytes)
{
    uint64_t scale = mode.scale_bytes;
    if (mode.offset_bytes < addressing->min_offset_bytes ||
        mode.offset_bytes > addressing->max_offset_bytes ||
        (scale && mode.offset_bytes && !addressing->has_index_and_offset))
        return false;
    return !(scale & (scale - 1)) &&
           (scale <= addressing->max_scale_bytes || (addressing->scales_by_access && scale == access_bytes));
}

/* Clobbers, labels and direct outputs take no argument. */
static bool is_memory_constraint(LLVMValueRef assembly, unsigned argument)
{
    size_t length;
    const char *text = LLVMGetInlineAsmConstraintString(assembly, &length);
    g_autofree char *terminated = g_strndup(text, length);
    g_auto(GStrv) constraints = g_strsplit(terminated, ",", -1);
    for (char **each = constraints; *each; each++) {
        bool is_indirect = strchr(*each, '*') != NULL;
        if ((is_indirect || !strchr("~!=", **each)) && argument-- == 0)
            return is_indirect && !strchr(*each, '{') && strchr(*each, 'm');
    }
    return false;
}

LLVMTypeRef use_accessed_type(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    unsigned index = use_operand_index(use);
    switch (inst_opcode(user)) {
    case LLVMLoad: return LLVMTypeOf(user);
    case LLVMStore: return index == 1 ? LLVMTypeOf(operand(user, 0)) : NULL;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return index == 0 ? LLVMTypeOf(operand(user, 1)) : NULL;
    default: break;
    }
    LLVMValueRef assembly = inst_is_call(user) ? LLVMIsAInlineAsm(LLVMGetCalledValue(user)) : NULL;
    LLVMAttributeRef element = assembly ? attr_get(user, attrs_of_param(index), "elementtype") : NULL;
    return element && is_memory_constraint(assembly, index) ? LLVMGetTypeAttributeValue(element) : NULL;
}
