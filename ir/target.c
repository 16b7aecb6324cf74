#include "ir/target.h"

#include <glib.h>

LLVMTargetMachineRef target_machine_new(const char *triple)
{
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(triple, &target, NULL))
        return NULL;
    return LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault,
                                   LLVMCodeModelDefault);
}

/* Making a target machine costs as much as many modules, so the last answer is kept. */
LLVMTargetDataRef target_layout(const char *triple)
{
    static char *known;
    static LLVMTargetDataRef layout;
    if (g_strcmp0(triple, known) == 0)
        return layout;
    LLVMTargetMachineRef machine = target_machine_new(triple);
    if (!machine)
        return NULL;
    g_clear_pointer(&layout, LLVMDisposeTargetData);
    layout = LLVMCreateTargetDataLayout(machine);
    LLVMDisposeTargetMachine(machine);
    g_free(known);
    known = g_strdup(triple);
    return layout;
}
