/*
 * Inline assembly, and intrinsics that have no model, run as calls of unknown functions. That is all that a
 * pass can know of assembly. It may know more of an intrinsic, so there only agreement counts.
 */
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/modelled.h"

/* A target has thousands, so it stands for them all. */
const char *describe_intrinsic(struct lowering *l, const char *name)
{
    unsigned intrinsic = LLVMLookupIntrinsicID(name, strlen(name));
    g_autofree char *base = intrinsic && !intrinsic_is_of_target(intrinsic)
                                ? intrinsic_base_name(intrinsic)
                                : g_strndup(name, strlen("llvm.") + strcspn(name + strlen("llvm."), "."));
    return arena_printf(l->arena, "the intrinsic %s", base);
}

/* An unknown function without side effects looks at too little of the memory behind a pointer. */
static bool can_pass(LLVMTypeRef type, bool has_side_effects)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind)
        kind = LLVMGetTypeKind(LLVMGetElementType(type));
    return kind != LLVMMetadataTypeKind && kind != LLVMTokenTypeKind &&
           (kind != LLVMPointerTypeKind || has_side_effects);
}

bool intrinsic_runs_as_unknown(LLVMValueRef function)
{
    if (intrinsic_is_modelled(LLVMGetIntrinsicID(function)))
        return false;
    unsigned effects = memory_effects(function);
    bool has_side_effects = effects == MEMORY_ANY_EFFECT,
         fits = can_pass(LLVMGetReturnType(LLVMGlobalGetValueType(function)), has_side_effects) &&
                (!(effects & MEMORY_ALL_WRITES) ||
                 memory_effect_on(effects, MEMORY_INACCESSIBLE) == (MEMORY_READ | MEMORY_WRITE));
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        fits &= can_pass(LLVMTypeOf(LLVMGetParam(function, i)), has_side_effects);
    return fits;
}

/* Up to LLVM 21, codegenprepare turns such assembly into llvm.bswap. */
static bool may_swap_bytes(const char *text)
{
    text += strspn(text, " \t\n");
    return g_str_has_prefix(text, "bswap") || g_str_has_prefix(text, "ro") || g_str_has_prefix(text, "rev");
}

/* As in `asm("" : "+r"(x))`, with which programs hide a value from the optimiser. */
static bool returns_its_operand(LLVMValueRef call)
{
    size_t length;
    return LLVMGetNumArgOperands(call) == 1 && LLVMTypeOf(operand(call, 0)) == LLVMTypeOf(call) &&
           g_regex_match_simple("^=[^,*]+,0(,~|$)",
                                LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length),
                                G_REGEX_RAW, 0);
}

void declare_assembly(struct lowering *l, LLVMValueRef call, const struct signature *site)
{
    LLVMValueRef assembly = LLVMGetCalledValue(call);
    if (map_has(&l->symbols, assembly))
        return;
    size_t length;
    g_autofree char *text = g_strescape(LLVMGetInlineAsmAsmString(assembly, &length), NULL);
    char *type = LLVMPrintTypeToString(LLVMGetCalledFunctionType(call));
    bool has_side_effects = LLVMGetInlineAsmHasSideEffects(assembly);
    struct symbol *symbol = new_symbol(l, assembly, SYMBOL_FUNCTION,
                                       arena_printf(l->scratch, ASSEMBLY_PREFIX "%s%s \"%s\", \"%s\" ",
                                                    has_side_effects ? "sideeffect " : "", type, text,
                                                    LLVMGetInlineAsmConstraintString(assembly, &length)));
    LLVMDisposeMessage(type);
    struct argument *arguments = ARENA_NEW(l->arena, struct argument, site->count);
    for (uint32_t i = 0; i < site->count; i++)
        arguments[i].shape = site->arguments[i].shape;
    struct function *function = symbol->function = ARENA_NEW(l->arena, struct function, 1);
    *function = (struct function){.signature = *site,
                                  .symbol = symbol,
                                  .index = l->program->functions.count,
                                  .aligning_parameter = -1,
                                  .unkept_promise =
                                      may_swap_bytes(text) ? UNMODELLED_OPAQUE_INTRINSIC : UNMODELLED_NOTHING,
                                  .called_effects = MEMORY_ANY_EFFECT};
    function->signature.arguments = arguments;
    function->signature.result = (struct argument){.shape = site->result.shape};
    function->signature.effects = MEMORY_ANY_EFFECT;
    function->signature.promises = PROMISE_NOCALLBACK |
                                   (LLVMGetInlineAsmCanUnwind(assembly) ? 0 : PROMISE_NOUNWIND) |
                                   (has_side_effects ? 0 : PROMISE_WILLRETURN);
    if (!*text && (!site->result.shape->slots || returns_its_operand(call)))
        function->hosted = &hosted_barrier;
    symbol->is_constant = true;
    l->program->has_inline_assembly = true;
    VEC_PUSH(l->arena, &l->program->functions, function);
}
