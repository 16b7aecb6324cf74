/* Code from another module: a run of its instructions, or a whole function and a call to it. */
#include "generators/mutator/mutations.h"

#include "ir/module.h"
#include "ir/target.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>

enum { MAX_RUN = 8, MAX_DONOR_BYTES = 32 << 10 };

static LLVMModuleRef read_donor(const struct site *site)
{
    if (!site->donor || g_bytes_get_size(site->donor) > MAX_DONOR_BYTES)
        return NULL;
    LLVMModuleRef donor = module_parse_trusted(site->b->context, "donor", site->donor, NULL);
    if (donor)
        LLVMStripModuleDebugInfo(donor);
    return donor;
}

/* Whether the instruction means the same anywhere, given operands of the right types. */
static bool is_portable(struct builder *b, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode == LLVMPHI || opcode == LLVMAlloca || opcode == LLVMLandingPad || opcode == LLVMVAArg ||
        LLVMIsATerminatorInst(inst) || (opcode != LLVMStore && !type_of(b, LLVMTypeOf(inst))))
        return false;
    bool is_call = opcode == LLVMCall;
    if (is_call && (!LLVMGetIntrinsicID(LLVMGetCalledValue(inst)) || memory_effects(inst) ||
                    LLVMGetNumOperandBundles(inst) || is_coroutine_step(inst)))
        return false;
    for (unsigned i = 0; i < operand_count(inst) - is_call; i++) {
        const struct type *type = type_of(b, LLVMTypeOf(operand(inst, i)));
        if (!type || (type->kind == KIND_POINTER && (is_call || type != b->pointer)))
            return false;
    }
    return true;
}

static bool is_plain_constant(LLVMValueRef value)
{
    return LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value) || LLVMIsAConstantDataVector(value) ||
           LLVMIsUndef(value) || (LLVMIsConstant(value) && LLVMIsNull(value));
}

static LLVMValueRef own_declaration(struct builder *b, LLVMValueRef intrinsic)
{
    LLVMValueRef known = LLVMGetNamedFunction(b->module, value_name(intrinsic));
    return known ? known
                 : LLVMAddFunction(b->module, value_name(intrinsic), LLVMGlobalGetValueType(intrinsic));
}

static void copy_instruction(struct builder *b, LLVMValueRef inst, struct map *copies)
{
    LLVMValueRef copy = LLVMInstructionClone(inst);
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMValueRef old = operand(inst, i);
        if (inst_opcode(inst) == LLVMCall && i + 1 == operand_count(inst)) {
            LLVMSetOperand(copy, i, own_declaration(b, old));
        } else if (!is_plain_constant(old)) {
            struct type *type = type_of(b, LLVMTypeOf(old));
            struct value *value = map_get(copies, old);
            if (!value)
                value = type->kind == KIND_POINTER ? new_object(b, array_type(b, b->index, 4))
                                                   : variable_of(b, type);
            map_put(copies, old, value);
            LLVMSetOperand(copy, i, use(b, value));
        }
    }
    LLVMInsertIntoBuilder(b->ir, copy);
    map_put(copies, inst, emit(b, copy));
}

bool splice_instructions(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef position = insertion_point(site->inst);
    LLVMModuleRef donor = position ? read_donor(site) : NULL;
    if (!donor)
        return false;
    value_vec portable = {0};
    FOR_EACH_FUNCTION(function, donor)
        FOR_EACH_INST_IN_FUNCTION(inst, function)
            if (is_portable(b, inst))
                VEC_PUSH(&b->arena, &portable, inst);
    if (portable.count) {
        struct gap gap = open_gap(site, position);
        struct map copies = {.arena = &b->arena};
        unsigned first = below(b, portable.count), end = first + between(b, 1, MAX_RUN);
        for (unsigned i = first; i < MIN(end, portable.count); i++)
            copy_instruction(b, portable.items[i], &copies);
        close_gap(site, gap);
    }
    LLVMDisposeModule(donor);
    return portable.count > 0;
}

static bool describe_callee(struct builder *b, LLVMValueRef function, struct callee *callee)
{
    static const char *const binding[] = {"byval", "sret", "inalloca", "preallocated", "swifterror", "byref"};
    LLVMTypeRef type = LLVMGlobalGetValueType(function), result = LLVMGetReturnType(type);
    *callee = (struct callee){.result = type_of(b, result), .param_count = LLVMCountParams(function)};
    if (LLVMIsDeclaration(function) || callee->param_count > MAX_PARAMS || LLVMIsFunctionVarArg(type) ||
        LLVMGetFunctionCallConv(function) > LLVMColdCallConv ||
        (!callee->result && LLVMGetTypeKind(result) != LLVMVoidTypeKind))
        return false;
    for (unsigned i = 0; i < callee->param_count; i++) {
        struct value *param = &callee->params[i];
        param->type = type_of(b, LLVMTypeOf(LLVMGetParam(function, i)));
        if (!param->type || (param->type->kind == KIND_POINTER && param->type != b->pointer))
            return false;
        for (size_t k = 0; k < G_N_ELEMENTS(binding); k++)
            if (attr_get(function, attrs_of_param(i), binding[k]))
                return false;
        if (param->type == b->pointer)
            param->reach = object_reach(NULL, array_type(b, b->index, 4), 8);
    }
    return true;
}

static void make_private_to_donor(LLVMValueRef global)
{
    LLVMSetComdat(global, NULL);
    if (!LLVMIsDeclaration(global) && !g_str_has_prefix(value_name(global), "llvm."))
        LLVMSetLinkage(global, LLVMInternalLinkage);
}

/* Leaves one definition visible, under `name`, so that linking takes it and what it needs and cannot clash.
 */
static void isolate(LLVMModuleRef donor, LLVMValueRef chosen, const char *name, LLVMModuleRef base)
{
    FOR_EACH_FUNCTION(function, donor) {
        make_private_to_donor(function);
        if (!g_str_equal(LLVMGetTarget(donor), LLVMGetTarget(base)))
            function_forget_processor(function); /* another target aborts on one that it does not know */
    }
    FOR_EACH_GLOBAL_SAFE(global, donor) {
        make_private_to_donor(global);
        if (LLVMGetLinkage(global) == LLVMAppendingLinkage && !value_has_uses(global))
            LLVMDeleteGlobal(global);
    }
    FOR_EACH_ALIAS(alias, donor)
        LLVMSetLinkage(alias, LLVMInternalLinkage);
    while (LLVMGetFirstNamedMetadata(donor))
        bridge_erase_named_metadata(LLVMGetFirstNamedMetadata(donor));
    LLVMSetLinkage(chosen, LLVMExternalLinkage);
    LLVMSetValueName2(chosen, name, strlen(name));
    LLVMSetTarget(donor, LLVMGetTarget(base));
    LLVMSetModuleDataLayout(donor, LLVMGetModuleDataLayout(base));
}

/* Where both name one symbol, the donor's calls and accesses might not fit what the base makes of it. */
static bool clashes(LLVMModuleRef donor, LLVMModuleRef base)
{
    FOR_EACH_FUNCTION(function, donor) {
        LLVMValueRef other =
            LLVMIsDeclaration(function) ? LLVMGetNamedFunction(base, value_name(function)) : NULL;
        if (other &&
            (!LLVMIsDeclaration(other) || LLVMGlobalGetValueType(other) != LLVMGlobalGetValueType(function)))
            return true;
    }
    FOR_EACH_GLOBAL(global, donor)
        if (LLVMIsDeclaration(global) && LLVMGetNamedGlobal(base, value_name(global)))
            return true;
    return false;
}

bool splice_function(struct site *site)
{
    static const char name[] = "spliced";
    struct builder *b = site->b;
    LLVMValueRef position = insertion_point(site->inst);
    LLVMModuleRef donor = position && !LLVMGetNamedFunction(b->module, name) ? read_donor(site) : NULL;
    if (!donor)
        return false;
    struct callee callee;
    value_vec callable = {0};
    FOR_EACH_FUNCTION(function, donor)
        if (describe_callee(b, function, &callee))
            VEC_PUSH(&b->arena, &callable, function);
    if (!callable.count || clashes(donor, b->module)) {
        LLVMDisposeModule(donor);
        return false;
    }
    isolate(donor, PICK_ITEM(b, &callable), name, b->module);
    LLVMValueRef function = LLVMLinkModules2(b->module, donor) ? NULL : LLVMGetNamedFunction(b->module, name);
    if (function && describe_callee(b, function, &callee)) {
        callee.function = function;
        choose_linkage(b, function, true);
        struct gap gap = open_gap(site, position);
        call(b, &callee);
        close_gap(site, gap);
    }
    return true;
}
