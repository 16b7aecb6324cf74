#include "passes/inline/callee.h"

#include "passes/support/framework.h"
#include "passes/utils/calls.h"
#include "passes/utils/clone.h"
#include "passes/utils/effects.h"

DEFINE_FAULT(inline_trusts_weak_callee, "pf-inline", "Inline a function that the linker may replace");
DEFINE_FAULT(inline_takes_callers_varargs, "pf-inline",
             "Inline a function that reads its variable arguments");
DEFINE_FAULT(inline_ignores_denormal_mode, "pf-inline", "Inline into a function with another denormal mode");

/* These speak of the frame that they are in, and the callee's frame is about to vanish. */
static bool depends_on_frame(LLVMValueRef call)
{
    static const char *const intrinsics[] = {"llvm.returnaddress",
                                             "llvm.addressofreturnaddress",
                                             "llvm.frameaddress",
                                             "llvm.sponentry",
                                             "llvm.localaddress",
                                             "llvm.gcroot",
                                             "llvm.icall.branch.funnel",
                                             "llvm.experimental.deoptimize",
                                             "llvm.experimental.guard",
                                             "llvm.experimental.convergence.entry",
                                             "llvm.experimental.convergence.anchor"};
    if (!LLVMIsAIntrinsicInst(call))
        return call_is_musttail(call) || call_attr_get(call, ATTRS_OF_FUNCTION, "returns_twice");
    for (size_t i = 0; i < G_N_ELEMENTS(intrinsics); i++)
        if (inst_is_intrinsic(call, intrinsics[i]))
            return true;
    return call_is_musttail(call) ||
           (inst_is_intrinsic(call, "llvm.va_start") && !FAULT(inline_takes_callers_varargs));
}

static void summarise_inst(struct summary *summary, LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMLandingPad: summary->exception_type = LLVMTypeOf(inst); break;
    case LLVMResume: summary->exception_type = LLVMTypeOf(operand(inst, 0)); break;
    case LLVMCatchSwitch:
    case LLVMCleanupPad: summary->can_be_inlined = false; break;
    case LLVMAlloca: summary->can_be_inlined &= !alloca_has_abi_role(inst); break;
    case LLVMCall:
    case LLVMInvoke:
        summary->can_be_inlined &= !depends_on_frame(inst) && LLVMGetCalledValue(inst) != summary->function;
        summary->needs_plain_call |= LLVMIsAIntrinsicInst(inst) && inst_may_unwind(inst);
        break;
    default: break;
    }
}

struct summary summarise(LLVMValueRef function)
{
    struct summary summary = {.function = function};
    summary.can_be_inlined = (!function_may_be_replaced(function) || FAULT(inline_trusts_weak_callee)) &&
                             function_can_be_cloned(function);
    FOR_EACH_INST_IN_FUNCTION(inst, function) {
        summary.size++;
        summarise_inst(&summary, inst);
    }
    return summary;
}

/* String attributes choose the processor, the floating-point modes and the like. Only a few are mere hints.
 */
static bool is_setting(LLVMAttributeRef attribute)
{
    static const char *const hints[] = {"frame-pointer", "min-legal-vector-width",
                                        "stack-protector-buffer-size", "tune-cpu"};
    static const char *const settings[] = {"strictfp",
                                           "null_pointer_is_valid",
                                           "vscale_range",
                                           "noimplicitfloat",
                                           "safestack",
                                           "shadowcallstack",
                                           "speculative_load_hardening",
                                           "ssp",
                                           "sspstrong",
                                           "sspreq",
                                           "sanitize_address",
                                           "sanitize_hwaddress",
                                           "sanitize_memory",
                                           "sanitize_memtag",
                                           "sanitize_thread"};
    for (size_t i = 0; attribute_kind(attribute) && i < G_N_ELEMENTS(settings); i++)
        if (attribute_kind(attribute) == attr_kind_named(settings[i]))
            return true;
    if (attribute_kind(attribute))
        return false;
    unsigned length;
    const char *key = LLVMGetStringAttributeKind(attribute, &length);
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (g_str_equal(key, hints[i]))
            return false;
    return !(FAULT(inline_ignores_denormal_mode) && g_str_has_prefix(key, "denormal-fp-math"));
}

/* In LLVM's order, which is the same for every function. */
static attribute_vec settings_of(struct arena *arena, LLVMValueRef function)
{
    attribute_vec all = attrs_list(arena, function, ATTRS_OF_FUNCTION), settings = {0};
    VEC_FOR_EACH(attribute, &all)
        if (is_setting(*attribute))
            VEC_PUSH(arena, &settings, *attribute);
    return settings;
}

static bool have_same_settings(struct arena *arena, LLVMValueRef caller, LLVMValueRef callee)
{
    if (g_strcmp0(LLVMGetGC(caller), LLVMGetGC(callee)) != 0)
        return false;
    if (attributes_identity(caller) == attributes_identity(callee))
        return true;
    attribute_vec a = settings_of(arena, caller), b = settings_of(arena, callee);
    return a.count == b.count && (!a.count || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

static bool exceptions_agree(LLVMValueRef call, const struct summary *caller, const struct summary *callee)
{
    if (inst_opcode(call) == LLVMInvoke &&
        (callee->needs_plain_call || !LLVMIsALandingPadInst(block_first_non_phi(LLVMGetUnwindDest(call)))))
        return false;
    if (!callee->exception_type || !LLVMHasPersonalityFn(caller->function))
        return true;
    return LLVMGetPersonalityFn(caller->function) == LLVMGetPersonalityFn(callee->function) &&
           (!caller->exception_type || caller->exception_type == callee->exception_type);
}

/* A byval argument becomes an alloca, which call and callee must describe alike. */
static bool argument_can_be_bound(LLVMValueRef call, LLVMValueRef callee, unsigned number)
{
    if (!argument_is_copied(call, number))
        return true;
    LLVMAttributeRef byval = attr_get(callee, attrs_of_param(number), "byval");
    return byval && byval == call_attr_get(call, attrs_of_param(number), "byval") &&
           type_has_fixed_size(LLVMGetTypeAttributeValue(byval)) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(operand(call, number))) ==
               layout_alloca_address_space(LLVMGetModuleDataLayout(LLVMGetGlobalParent(callee)));
}

bool can_inline(struct arena *arena, LLVMValueRef call, const struct summary *caller,
                const struct summary *callee)
{
    if (!callee->can_be_inlined || LLVMGetNumOperandBundles(call) ||
        LLVMGetInstructionCallConv(call) != LLVMGetFunctionCallConv(callee->function) ||
        call_attr_get(call, ATTRS_OF_FUNCTION, "returns_twice") || !function_body_tells_all(caller->function))
        return false;
    for (unsigned i = 0; i < LLVMCountParams(callee->function); i++)
        if (!argument_can_be_bound(call, callee->function, i))
            return false;
    return exceptions_agree(call, caller, callee) &&
           have_same_settings(arena, caller->function, callee->function);
}
