#include "oracles/invariants/perturb.h"

#include "base/map.h"
#include "base/random.h"
#include "ir/module.h"
#include "ir/walk.h"

#include <llvm-c/DebugInfo.h>

struct shuffler {
    struct map ranks;
    struct random random;
    bool backwards;
};

static uint64_t rank_of(void *ranks, LLVMUseRef use)
{
    return map_get_number(ranks, use, 0);
}

static void shuffle_uses(struct shuffler *shuffler, LLVMValueRef value)
{
    if (!value_has_uses(value) || value_has_one_use(value))
        return;
    map_clear(&shuffler->ranks);
    uint64_t countdown = UINT64_MAX;
    FOR_EACH_USE(use, value)
        map_put_number(&shuffler->ranks, use,
                       shuffler->backwards ? countdown-- : random_next(&shuffler->random));
    bridge_sort_uses(value, rank_of, &shuffler->ranks);
}

void perturb_use_order(LLVMModuleRef module, uint64_t seed)
{
    g_auto(scoped_arena) arena = {0};
    struct shuffler shuffler = {.ranks.arena = &arena, .random = {seed}, .backwards = seed == 0};
    FOR_EACH_GLOBAL(global, module)
        shuffle_uses(&shuffler, global);
    FOR_EACH_FUNCTION(function, module) {
        shuffle_uses(&shuffler, function);
        FOR_EACH_PARAM(parameter, function)
            shuffle_uses(&shuffler, parameter);
        FOR_EACH_BLOCK(block, function) {
            shuffle_uses(&shuffler, LLVMBasicBlockAsValue(block));
            FOR_EACH_INST(inst, block)
                shuffle_uses(&shuffler, inst);
        }
    }
}

/* Gives each instruction a line of its own, and each value a variable. */
struct input_generator {
    LLVMDIBuilderRef builder;
    LLVMTargetDataRef layout;
    LLVMMetadataRef file, scope;
    unsigned line;
};

/* Asking for the size of anything else ends the process. */
static bool has_fixed_size(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMScalableVectorTypeKind:
    case LLVMTargetExtTypeKind: return false;
    case LLVMArrayTypeKind: return has_fixed_size(LLVMGetElementType(type));
    case LLVMStructTypeKind:
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            if (!has_fixed_size(LLVMStructGetTypeAtIndex(type, i)))
                return false;
        return LLVMTypeIsSized(type);
    default: return LLVMTypeIsSized(type);
    }
}

static void generate_variable(struct input_generator *generator, LLVMValueRef inst, LLVMMetadataRef location)
{
    enum { DW_ATE_UNSIGNED = 7 };
    bool is_slot = inst_opcode(inst) == LLVMAlloca;
    LLVMTypeRef type = is_slot ? LLVMGetAllocatedType(inst) : LLVMTypeOf(inst);
    LLVMValueRef next =
        LLVMIsAPHINode(inst) ? block_first_non_phi(inst_block(inst)) : LLVMGetNextInstruction(inst);
    if (!next || !has_fixed_size(type))
        return;
    LLVMMetadataRef described = LLVMDIBuilderCreateBasicType(generator->builder, "t", 1,
                                                             LLVMABISizeOfType(generator->layout, type) * 8,
                                                             DW_ATE_UNSIGNED, LLVMDIFlagZero);
    LLVMMetadataRef variable =
        LLVMDIBuilderCreateAutoVariable(generator->builder, generator->scope, "v", 1, generator->file,
                                        generator->line, described, true, LLVMDIFlagZero, 0);
    LLVMMetadataRef expression = LLVMDIBuilderCreateExpression(generator->builder, NULL, 0);
    if (is_slot)
        LLVMDIBuilderInsertDeclareRecordBefore(generator->builder, inst, variable, expression, location,
                                               next);
    else
        LLVMDIBuilderInsertDbgValueRecordBefore(generator->builder, inst, variable, expression, location,
                                                next);
}

static void generate_for_function(struct input_generator *generator, LLVMValueRef function)
{
    LLVMMetadataRef type =
        LLVMDIBuilderCreateSubroutineType(generator->builder, generator->file, NULL, 0, LLVMDIFlagZero);
    generator->scope = LLVMDIBuilderCreateFunction(
        generator->builder, generator->file, "f", 1, "", 0, generator->file, generator->line, type,
        global_has_local_linkage(function), true, generator->line, LLVMDIFlagZero, true);
    LLVMSetSubprogram(function, generator->scope);
    FOR_EACH_INST_IN_FUNCTION(inst, function) {
        LLVMMetadataRef location = LLVMDIBuilderCreateDebugLocation(value_context(inst), ++generator->line, 1,
                                                                    generator->scope, NULL);
        LLVMInstructionSetDebugLoc(inst, location);
        generate_variable(generator, inst, location);
    }
}

static void generate_debug_info(LLVMModuleRef module)
{
    static const char version_key[] = "Debug Info Version";
    struct input_generator generator = {.builder = LLVMCreateDIBuilder(module),
                                        .layout = LLVMGetModuleDataLayout(module)};
    generator.file = LLVMDIBuilderCreateFile(generator.builder, "case.c", strlen("case.c"), "", 0);
    LLVMDIBuilderCreateCompileUnit(generator.builder, LLVMDWARFSourceLanguageC, generator.file, "", 0, true,
                                   "", 0, 0, "", 0, LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMIsDeclaration(function))
            generate_for_function(&generator, function);
    LLVMDIBuilderFinalize(generator.builder);
    LLVMDisposeDIBuilder(generator.builder);
    LLVMValueRef version =
        LLVMConstInt(LLVMInt32TypeInContext(LLVMGetModuleContext(module)), LLVMDebugMetadataVersion(), false);
    if (!LLVMGetModuleFlag(module, version_key, strlen(version_key)))
        LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorWarning, version_key, strlen(version_key),
                          LLVMValueAsMetadata(version));
}

bool perturb_debug_info(LLVMModuleRef module)
{
    if (!LLVMStripModuleDebugInfo(module))
        generate_debug_info(module);
    g_autofree char *complaint = module_verify(module);
    return !complaint;
}
