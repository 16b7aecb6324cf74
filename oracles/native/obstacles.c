#include "oracles/native/obstacles.h"

#include "ir/attributes.h"
#include "ir/module.h"
#include "ir/target.h"
#include "oracles/native/stubs.h"

#include <elf.h>

enum { FIRST_SEGMENT_ADDRESS_SPACE = 256, FIRST_VERSION_WITH_ALIGNED_I128 = 18 };

#define ABI_MISMATCH "a call that disagrees with its callee about the ABI"

/* A processor may take an instruction that it lacks for another, as lzcnt for bsr. */
static const char *missing_host_feature(LLVMTargetMachineRef machine)
{
    static const char used_by_plain_code[] =
        "^-(s?sse.*|avx.*|fma4?|xop|f16c|bmi2?|tbm|lzcnt|popcnt|movbe|gfni|v?pclmul.*|adx|cx16|"
        "egpr|push2pop2|ppx|ndd|ccmp|nf|cf|zu)$";
    char *host = LLVMGetHostCPUFeatures();
    g_auto(GStrv) features = g_strsplit(host, ",", 0);
    LLVMDisposeMessage(host);
    const char *first = NULL;
    for (char **feature = features; *feature; feature++)
        if (g_regex_match_simple(used_by_plain_code, *feature, G_REGEX_RAW, 0) &&
            bridge_has_feature(machine, *feature + 1) && (!first || strcmp(*feature + 1, first) < 0))
            first = *feature + 1;
    return first ? g_strdup_printf("this processor lacks the feature %s", first) : NULL;
}

/* The result is never freed. */
static const char *ask_about_processor(const char *triple, const char *cpu, const char *features)
{
    static const struct {
        uint16_t machine;
        const char *feature, *reason;
        bool is_needed;
    } rules[] = {
        {EM_X86_64, "soft-float", "floats in integer registers", false},
        {EM_X86_64, "sse2", "floats in integer registers", true},
        {EM_X86_64, "x87", "floats in integer registers", true},
        {EM_AARCH64, "fp-armv8", "floats in integer registers", true},
        {EM_RISCV, "zfinx", "floats in integer registers", false},
        {EM_RISCV, "e", "the RISC-V base E", false},
        {EM_RISCV, "zcmp", "the feature zcmp, whose instructions the emulator takes for others", false},
        {EM_RISCV, "zcmt", "the feature zcmt, whose instructions the emulator takes for others", false},
    };
    const struct architecture *architecture = architecture_of(triple);
    LLVMTargetMachineRef machine = target_machine_for(triple,
                                                      *cpu || architecture->elf_machine == EM_RISCV ? cpu
                                                      : architecture->emulator ? "generic"
                                                                               : "x86-64",
                                                      features);
    const char *reason = architecture->emulator ? NULL : missing_host_feature(machine);
    for (size_t i = 0; i < G_N_ELEMENTS(rules) && !reason; i++)
        if (rules[i].machine == architecture->elf_machine &&
            bridge_has_feature(machine, rules[i].feature) != rules[i].is_needed)
            reason = rules[i].reason;
    LLVMDisposeTargetMachine(machine);
    return reason;
}

const char *processor_obstacle(const char *triple, const char *cpu, const char *features)
{
    static GHashTable *known; /* asking LLVM costs as much as a case */
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strjoin(" ", triple, cpu, features, NULL);
    void *reason;
    if (!g_hash_table_lookup_extended(known, key, NULL, &reason)) {
        reason = (void *)ask_about_processor(triple, cpu, features);
        g_hash_table_insert(known, g_steal_pointer(&key), reason);
    }
    return reason;
}

/* The others are for interrupts, kernels or runtimes that a stub cannot stand in for. */
static bool is_callable_convention(unsigned convention)
{
    static const uint8_t callable[] = {LLVMCCallConv,
                                       LLVMFastCallConv,
                                       LLVMColdCallConv,
                                       LLVMPreserveMostCallConv,
                                       LLVMPreserveAllCallConv,
                                       LLVMSwiftCallConv,
                                       CONVENTION_TAIL,
                                       CONVENTION_SWIFT_TAIL,
                                       CONVENTION_PRESERVE_NONE,
                                       LLVMX8664SysVCallConv,
                                       LLVMWin64CallConv,
                                       LLVMX86VectorCallCallConv,
                                       LLVMX86RegCallCallConv,
                                       CONVENTION_AARCH64_VECTOR,
                                       CONVENTION_AARCH64_SVE,
                                       CONVENTION_RISCV_VECTOR};
    return convention <= UINT8_MAX && memchr(callable, (int)convention, sizeof callable);
}

static const char *attribute_obstacle(struct arena *arena, LLVMValueRef function, struct obstacles *found)
{
    attribute_vec attributes = attrs_list(arena, function, ATTRS_OF_FUNCTION);
    VEC_FOR_EACH(attribute, &attributes) {
        g_autofree char *text = attribute_to_string(*attribute);
        if (strstr(text, "denormal-fp-math") && (strstr(text, "-sign") || strstr(text, "-zero")))
            found->to_blaming = "a denormal mode that the processor is not in";
        if (g_str_equal(text, "naked") || g_str_has_prefix(text, "\"interrupt") ||
            g_str_has_prefix(text, "\"aarch64_") || g_str_equal(text, "shadowcallstack") ||
            g_str_equal(text, "safestack") || g_str_has_prefix(text, "\"split-stack") ||
            g_str_has_prefix(text, "\"no_callee_saved_registers") ||
            g_str_has_prefix(text, "\"use-soft-float\"=\"true"))
            return arena_printf(arena, "the attribute %s", text);
    }
    return NULL;
}

static const char *function_obstacle(struct arena *arena, LLVMValueRef function, struct obstacles *found)
{
    if (!is_callable_convention(LLVMGetFunctionCallConv(function)))
        return "a calling convention that cannot be called from C";
    if (LLVMHasPrologueData(function) || LLVMGetGC(function))
        return "prologue data or a garbage collector";
    const char *reason = attribute_obstacle(arena, function, found);
    if (reason || LLVMIsDeclaration(function))
        return reason;
    /* The code generator may call it for an operation, or replace a call of it. */
    if (!global_has_local_linkage(function) && function_is_library(function))
        found->to_blaming = "a definition of a library function";
    g_autofree char *cpu = function_string_attr(function, "target-cpu"),
                    *features = function_string_attr(function, "target-features");
    return processor_obstacle(LLVMGetTarget(LLVMGetGlobalParent(function)), cpu ? cpu : "",
                              features ? features : "");
}

struct survey {
    struct arena *arena;
    struct obstacles *found;
    struct map indirect_keys; /* a function type -> how its indirect calls pass it */
    bool has_fp128;
};

static LLVMTypeKind kind_of_lanes(LLVMTypeRef type)
{
    return LLVMGetTypeKind(lane_type(type));
}

/* The C library of RISC-V expects an int to fill its register. Of the library, only math.h runs as machine
 * code and reads a whole int. */
static bool passes_unextended_int(LLVMValueRef call, LLVMValueRef callee)
{
    if (!LLVMIsDeclaration(callee) ||
        !g_str_has_prefix(LLVMGetTarget(LLVMGetGlobalParent(callee)), "riscv") ||
        value_type_kind(call) == LLVMIntegerTypeKind || value_type_kind(call) == LLVMPointerTypeKind ||
        !function_is_library(callee))
        return false;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (LLVMTypeOf(operand(call, i)) == LLVMInt32TypeInContext(value_context(call)) &&
            !call_attr_get(call, attrs_of_param(i), "signext"))
            return true;
    return false;
}

static void survey_call(struct survey *survey, LLVMValueRef call)
{
    LLVMValueRef callee = call_direct_callee(call), caller = inst_function(call);
    if (LLVMGetCallSiteStringAttribute(call, ATTRS_OF_FUNCTION, "trap-func-name", strlen("trap-func-name")))
        survey->found->to_blaming = "a trap that calls a function";
    if (callee && LLVMGetIntrinsicID(callee))
        return;
    if (LLVMGetNumOperandBundles(call))
        survey->found->to_running = "an operand bundle";
    const char *key = passing_key(survey->arena, call, caller),
               *other = callee
                            ? passing_key(survey->arena, callee, LLVMIsDeclaration(callee) ? caller : callee)
                            : map_get(&survey->indirect_keys, LLVMGetCalledFunctionType(call));
    if ((other && !g_str_equal(key, other)) || (callee && passes_unextended_int(call, callee)))
        survey->found->to_blaming = ABI_MISMATCH;
    if (!callee)
        map_put(&survey->indirect_keys, LLVMGetCalledFunctionType(call), (void *)key);
}

static bool is_volatile(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode == LLVMLoad || opcode == LLVMStore || opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg)
        return LLVMGetVolatile(inst);
    return LLVMIsAMemIntrinsic(inst) && !LLVMIsNull(operand(inst, 3));
}

static bool has_segment_operand(LLVMValueRef inst)
{
    for (unsigned i = 0; i < operand_count(inst); i++) {
        LLVMTypeRef type = lane_type(LLVMTypeOf(operand(inst, i)));
        if (LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
            LLVMGetPointerAddressSpace(type) >= FIRST_SEGMENT_ADDRESS_SPACE)
            return true;
    }
    return false;
}

/* A constrained intrinsic does not set the mode that it names. It assumes that the caller has. */
static bool assumes_directed_rounding(LLVMValueRef inst)
{
    if (!inst_is_call(inst) ||
        !g_str_has_prefix(value_name(LLVMGetCalledValue(inst)), "llvm.experimental.constrained."))
        return false;
    unsigned length;
    const char *mode = LLVMGetMDString(operand(inst, LLVMGetNumArgOperands(inst) - 2), &length);
    g_autofree char *name = mode ? g_strndup(mode, length) : NULL;
    return name && g_str_has_prefix(name, "round.") && !g_str_equal(name, "round.tonearest") &&
           !g_str_equal(name, "round.dynamic");
}

static void survey_code(struct survey *survey, LLVMValueRef function)
{
    const char *unseen = NULL;
    FOR_EACH_INST_IN_FUNCTION(inst, function) {
        if (inst_is_call(inst))
            survey_call(survey, inst);
        if (inst_opcode(inst) == LLVMVAArg || inst_is_intrinsic(inst, "llvm.va_start"))
            survey->found->to_blaming = "a va_list, which the interpreter lays out in its own way";
        if (inst_is_intrinsic(inst, "llvm.eh.typeid.for"))
            survey->found->to_blaming = "the number of an exception's type";
        if (assumes_directed_rounding(inst))
            survey->found->to_blaming = "a rounding mode other than the processor's default";
        survey->has_fp128 |= kind_of_lanes(LLVMTypeOf(inst)) == LLVMFP128TypeKind;
        if (has_segment_operand(inst))
            survey->found->to_running = "a pointer into a special address space";
        unseen = inst_opcode(inst) == LLVMLandingPad ? "a landing pad, which machine code never enters here"
                 : is_volatile(inst)                 ? "volatile accesses, which machine code does not show"
                                                     : unseen;
    }
    if (unseen)
        compared_code_leave_out(&survey->found->functions, value_name(function), unseen);
}

/* Before LLVM 18, x86 aligned i128 and wider integers to 8 bytes. The interpreter goes by today's layout. */
static bool depends_on_new_layout(LLVMModuleRef module)
{
    g_autofree char *text = module_to_text(module);
    return g_regex_match_simple(
        "(getelementptr|global|constant|alloca|byval|[{]|[[]\\d+ x).*\\bi(6[5-9]|[7-9]\\d|\\d{3,})\\b", text,
        G_REGEX_RAW, 0);
}

static const char *layout_obstacle(LLVMModuleRef module)
{
    char *layout = LLVMCopyStringRepOfTargetData(target_layout(LLVMGetTarget(module)));
    bool is_same = g_str_equal(layout, LLVMGetDataLayoutStr(module));
    LLVMDisposeMessage(layout);
    return is_same ? NULL : "a data layout that is not the target's";
}

bool has_scalable_vectors(LLVMValueRef function)
{
    g_autofree char *cpu = function_string_attr(function, "target-cpu"),
                    *features = function_string_attr(function, "target-features");
    LLVMTargetMachineRef machine = target_machine_for(LLVMGetTarget(LLVMGetGlobalParent(function)),
                                                      cpu ? cpu : "", features ? features : "");
    bool has_them = !machine || bridge_has_feature(machine, "sve") || bridge_has_feature(machine, "sme") ||
                    bridge_has_feature(machine, "zve32x");
    g_clear_pointer(&machine, LLVMDisposeTargetMachine);
    return has_them;
}

static void note_type(LLVMTypeRef type, bool *is_scalable, bool *is_fp80)
{
    *is_scalable |= type_is_scalable(type);
    *is_fp80 |= kind_of_lanes(type) == LLVMX86_FP80TypeKind;
}

const char *find_foreign_type(LLVMModuleRef module)
{
    bool is_x86 = bridge_same_architecture(LLVMGetTarget(module), "x86_64") ||
                  bridge_same_architecture(LLVMGetTarget(module), "i386");
    FOR_EACH_FUNCTION(function, module) {
        bool is_scalable = false, is_fp80 = false;
        for (unsigned i = 0; !LLVMIsDeclaration(function) && i < LLVMCountParams(function); i++)
            note_type(LLVMTypeOf(LLVMGetParam(function, i)), &is_scalable, &is_fp80);
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            note_type(LLVMIsAAllocaInst(inst) ? LLVMGetAllocatedType(inst) : LLVMTypeOf(inst), &is_scalable,
                      &is_fp80);
            for (unsigned i = 0; i < operand_count(inst); i++)
                note_type(LLVMTypeOf(operand(inst, i)), &is_scalable, &is_fp80);
        }
        if (is_fp80 && !is_x86)
            return "x86_fp80 on another target than x86";
        if (is_scalable && !has_scalable_vectors(function))
            return "scalable vectors on a processor that has none";
    }
    return NULL;
}

struct obstacles find_obstacles(struct arena *arena, LLVMModuleRef module, unsigned version)
{
    const struct architecture *architecture = architecture_of(LLVMGetTarget(module));
    if (!architecture)
        return (struct obstacles){
            .to_running = arena_printf(arena, "code for %s cannot be run", LLVMGetTarget(module))};
    struct obstacles found = {.to_blaming = layout_obstacle(module)};
    struct survey survey = {arena, &found, .indirect_keys = {.arena = arena}};
    if (version < FIRST_VERSION_WITH_ALIGNED_I128 && !architecture->emulator && depends_on_new_layout(module))
        found.to_blaming = "wide integers in memory, which this llc aligns in another way";
    FOR_EACH_FUNCTION(function, module) {
        if (!found.to_running && !LLVMGetIntrinsicID(function))
            found.to_running = function_obstacle(arena, function, &found);
        survey_code(&survey, function);
    }
    FOR_EACH_FUNCTION(function, module) {
        const char *key = map_get(&survey.indirect_keys, LLVMGlobalGetValueType(function));
        if (key && !LLVMGetIntrinsicID(function) && !g_str_equal(key, passing_key(arena, function, function)))
            found.to_blaming = ABI_MISMATCH;
    }
    FOR_EACH_GLOBAL(global, module)
        if (LLVMIsThreadLocal(global))
            found.to_running = "a thread-local variable";
    size_t assembly_length;
    LLVMGetModuleInlineAsm(module, &assembly_length);
    if (assembly_length)
        found.to_running = "module-level assembly";
    found.makes_nan_payloads = survey.has_fp128 && architecture->elf_machine == EM_AARCH64;
    return found;
}
