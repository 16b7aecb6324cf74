#include "fuzzers/diff/ir_counts.h"

#include "ir/fingerprint.h"
#include "ir/walk.h"

const char *measure_name(enum measure measure)
{
    static const char *const names[MEASURE_COUNT] = {
        "instructions", "blocks",   "functions", "globals", "allocas",  "loads", "stores",     "addresses",
        "calls",        "branches", "phis",      "selects", "compares", "casts", "arithmetic", "other"};
    return names[measure];
}

static enum measure kind_of(LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMAlloca: return MEASURE_ALLOCAS;
    case LLVMLoad: return MEASURE_LOADS;
    case LLVMStore: return MEASURE_STORES;
    case LLVMGetElementPtr: return MEASURE_ADDRESSES;
    case LLVMCall:
    case LLVMInvoke:
    case LLVMCallBr: return MEASURE_CALLS;
    case LLVMBr:
    case LLVMSwitch:
    case LLVMIndirectBr: return MEASURE_BRANCHES;
    case LLVMPHI: return MEASURE_PHIS;
    case LLVMSelect: return MEASURE_SELECTS;
    case LLVMICmp:
    case LLVMFCmp: return MEASURE_COMPARES;
    case LLVMFNeg: return MEASURE_ARITHMETIC;
    default:
        if (LLVMIsACastInst(inst))
            return MEASURE_CASTS;
        return LLVMIsABinaryOperator(inst) ? MEASURE_ARITHMETIC : MEASURE_OTHER;
    }
}

struct ir_counts ir_counts_of(LLVMModuleRef module)
{
    struct ir_counts ir_counts = {.fingerprint = module_fingerprint(module)};
    FOR_EACH_GLOBAL(global, module)
        ir_counts.counts[MEASURE_GLOBALS] += !LLVMIsDeclaration(global);
    FOR_EACH_FUNCTION(function, module) {
        ir_counts.counts[MEASURE_FUNCTIONS] += !LLVMIsDeclaration(function);
        ir_counts.counts[MEASURE_BLOCKS] += LLVMCountBasicBlocks(function);
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            ir_counts.counts[MEASURE_INSTRUCTIONS]++;
            ir_counts.counts[kind_of(inst)]++;
        }
    }
    return ir_counts;
}
