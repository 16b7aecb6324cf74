/* Another byte order or pointer size, for a module that names no target. */
#include "generators/mutator/mutations.h"

/* The library's signatures, `va_list` and assembly all belong to one target. */
static bool is_portable(LLVMModuleRef module, bool keeps_pointer_size)
{
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function) ? !keeps_pointer_size && function_is_library(function)
                                        : LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
            return false;
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (inst_opcode(inst) == LLVMVAArg || is_coroutine_step(inst) ||
                (inst_is_call(inst) && LLVMIsAInlineAsm(LLVMGetCalledValue(inst))))
                return false;
    }
    return true;
}

static bool depends_on_layout(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    return opcode == LLVMLoad || opcode == LLVMStore || opcode == LLVMBitCast ||
           opcode == LLVMGetElementPtr || opcode == LLVMPtrToInt || opcode == LLVMIntToPtr ||
           (opcode == LLVMCall && operand_count(inst) > 1 &&
            value_type_kind(operand(inst, 0)) == LLVMPointerTypeKind);
}

bool change_data_layout(struct site *site)
{
    struct builder *b = site->b;
    bool flips_order = !chance(b, 35);
    if (*LLVMGetTarget(b->module) || !depends_on_layout(site->inst) || !is_portable(b->module, flips_order))
        return false;
    g_auto(GStrv) parts = g_strsplit(LLVMGetDataLayoutStr(b->module), "-", 0);
    bool is_big = (LLVMByteOrder(b->layout) == LLVMBigEndian) != flips_order;
    g_autoptr(GString) layout = g_string_new(is_big ? "E" : "e");
    if (!flips_order)
        g_string_append(layout, LLVMPointerSize(b->layout) == 8 ? "-p:32:32" : "-p:64:64");
    for (char **part = parts; *part; part++)
        if (g_ascii_tolower(**part) != 'e' &&
            (flips_order || !(g_str_has_prefix(*part, "p:") || g_str_has_prefix(*part, "p0:"))))
            g_string_append_printf(layout, "-%s", *part);
    LLVMSetDataLayout(b->module, layout->str);
    return true;
}
