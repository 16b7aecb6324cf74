#include "crashes/dedup/incidental.h"

/* Equal for an instruction and what a pass made of it, unless more has changed than the values that it uses.
 */
static char *identity_of(LLVMValueRef inst)
{
    GString *identity = g_string_new(NULL);
    g_string_printf(identity, "%s\n%s\n%s\n%s\n%d %u %u", value_name(inst_function(inst)),
                    LLVMGetBasicBlockName(inst_block(inst)), value_name(inst),
                    inst_is_call(inst) ? value_name(LLVMGetCalledValue(inst)) : "", inst_opcode(inst),
                    inst_details(inst), operand_count(inst));
    for (unsigned i = 0; LLVMIsATerminatorInst(inst) && i < LLVMGetNumSuccessors(inst); i++)
        g_string_append_printf(identity, "\n%s", LLVMGetBasicBlockName(LLVMGetSuccessor(inst, i)));
    return g_string_free(identity, false);
}

/* What stays of an instruction that is moved into a new function. */
static char *operation_of(LLVMValueRef inst)
{
    return g_strdup_printf("%d %s", inst_opcode(inst),
                           inst_is_call(inst) ? value_name(LLVMGetCalledValue(inst)) : "");
}

bool constant_holds_undef(LLVMValueRef value)
{
    bool has_parts = LLVMIsAConstantStruct(value) || LLVMIsAConstantArray(value);
    for (unsigned i = 0; has_parts && i < operand_count(value); i++)
        if (constant_holds_undef(operand(value, i)))
            return true;
    return value_is_plain_undef(value);
}

bool variable_starts_undef(LLVMValueRef value)
{
    LLVMValueRef initializer = LLVMIsAGlobalVariable(value) ? LLVMGetInitializer(value) : NULL;
    return initializer && constant_holds_undef(initializer);
}

static bool loads_undef(LLVMValueRef value)
{
    if (!LLVMIsALoadInst(value))
        return false;
    LLVMValueRef pointer = operand(value, 0);
    return variable_starts_undef(LLVMIsAConstantExpr(pointer) ? operand(pointer, 0) : pointer);
}

/* Undef itself, or one of the usual ways to spell it for a pass that folds constants. */
static bool stands_for_undef(LLVMValueRef value)
{
    if (LLVMIsABinaryOperator(value) && LLVMIsConstant(operand(value, 0)) &&
        LLVMIsConstant(operand(value, 1)))
        return value_is_plain_undef(operand(value, 0)) || value_is_plain_undef(operand(value, 1));
    return constant_holds_undef(value) || loads_undef(value);
}

/* In a case that needs undef, the instructions that use it. */
static GHashTable *find_users_of_undef(LLVMModuleRef module)
{
    GHashTable *users = g_hash_table_new(NULL, NULL);
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            for (unsigned i = 0; i < operand_count(inst); i++)
                if (stands_for_undef(operand(inst, i)))
                    g_hash_table_add(users, inst);
    return users;
}

static void add_with_users(GHashTable *set, LLVMValueRef inst)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, inst);
    while (pending->len) {
        LLVMValueRef next = g_ptr_array_steal_index(pending, pending->len - 1);
        if (g_hash_table_add(set, next))
            FOR_EACH_USE(use, next)
                g_ptr_array_add(pending, LLVMGetUser(use));
    }
}

/* The instructions with flags, their operands, and all that their results flow into. */
static GHashTable *find_reach_of_flags(LLVMModuleRef module)
{
    GHashTable *reach = g_hash_table_new(NULL, NULL);
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (inst_flags(inst))
                add_with_users(reach, inst);
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            for (unsigned i = 0; inst_flags(inst) && i < operand_count(inst); i++)
                g_hash_table_add(reach, operand(inst, i));
    return reach;
}

/*
 * The instructions involved with undef, or else with flags. Empty if the case has neither, and then any
 * instruction may be at fault.
 */
static GHashTable *find_relevant(LLVMModuleRef module)
{
    g_autoptr(GHashTable) users = find_users_of_undef(module);
    return g_hash_table_size(users) ? g_steal_pointer(&users) : find_reach_of_flags(module);
}

GHashTable *find_incidental_instructions(LLVMModuleRef input, LLVMModuleRef output)
{
    g_autoptr(GHashTable) survivors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) incidental = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) relevant = find_relevant(input);
    bool saw_change = false;
    FOR_EACH_FUNCTION(function, output) {
        bool is_new = !LLVMGetNamedFunction(input, value_name(function));
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            g_hash_table_add(survivors, is_new ? operation_of(inst) : identity_of(inst));
    }
    FOR_EACH_FUNCTION(function, input)
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            g_autofree char *identity = identity_of(inst), *operation = operation_of(inst);
            bool survives = g_hash_table_contains(survivors, identity);
            saw_change |= !survives;
            if (survives || g_hash_table_contains(survivors, operation) ||
                (g_hash_table_size(relevant) && !g_hash_table_contains(relevant, inst)))
                g_hash_table_add(incidental, inst);
        }
    return saw_change ? g_steal_pointer(&incidental) : NULL;
}
