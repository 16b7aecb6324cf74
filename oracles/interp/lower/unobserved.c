/* Hashes of the parts of a module that no run shows, so that a change to one is at least noticed. They are
 * sums, which do not depend on the order of the symbols. */
#include "ir/fingerprint.h"
#include "oracles/interp/lower/lower.h"

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}

/* 0 where there is no constant. */
static uint64_t hash_owned(struct lowering *l, LLVMValueRef owner, LLVMValueRef constant)
{
    return constant ? hash_text(constant_fingerprint(l->scratch, constant), value_name(owner)) : 0;
}

static LLVMValueRef initializer_named(struct lowering *l, const char *name)
{
    LLVMValueRef global = LLVMGetNamedGlobal(l->module, name);
    return global ? LLVMGetInitializer(global) : NULL;
}

static uint64_t hash_indirect_symbols(struct lowering *l)
{
    uint64_t sum = 0;
    FOR_EACH_ALIAS(alias, l->module) {
        LLVMValueRef base = alias;
        while (LLVMIsAGlobalAlias(base) || LLVMIsAConstantExpr(base))
            base = operand(base, 0);
        if (LLVMIsAGlobalVariable(base) && !global_has_local_linkage(alias))
            sum += hash_owned(l, alias, LLVMAliasGetAliasee(alias)) +
                   hash_owned(l, alias, LLVMGetInitializer(base));
    }
    for (LLVMValueRef ifunc = LLVMGetFirstGlobalIFunc(l->module); ifunc;
         ifunc = LLVMGetNextGlobalIFunc(ifunc))
        if (!global_has_local_linkage(ifunc) || !only_implementation(ifunc))
            sum += hash_owned(l, ifunc, operand(ifunc, 0));
    return sum;
}

static bool is_exported(LLVMValueRef global)
{
    return LLVMGetLinkage(global) == LLVMExternalLinkage && !LLVMIsDeclaration(global);
}

static uint64_t hash_section(LLVMValueRef global)
{
    const char *section = LLVMGetSection(global);
    return section && *section ? hash_text(hash_text(0, section), value_name(global)) : 0;
}

static uint64_t hash_visibility(LLVMValueRef global)
{
    return LLVMGetVisibility(global) * hash_text(1, value_name(global));
}

/* The attributes that pass an argument or the result in memory. */
static uint64_t hash_abi(LLVMValueRef function)
{
    static const char *const names[] = {"byval", "byref", "sret"};
    uint64_t sum = 0;
    for (LLVMAttributeIndex index = ATTRS_OF_RESULT; index <= LLVMCountParams(function); index++)
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            if (attr_get(function, index, names[i]))
                sum += hash_text(hash_text(index, names[i]), value_name(function));
    return sum;
}

static uint64_t hash_properties(struct lowering *l)
{
    uint64_t sum = 0;
    FOR_EACH_GLOBAL(global, l->module)
        if (is_exported(global))
            sum += hash_section(global) + hash_visibility(global) +
                   (2 * LLVMGetThreadLocalMode(global) + LLVMIsGlobalConstant(global)) *
                       hash_text(0, value_name(global));
    FOR_EACH_FUNCTION(function, l->module)
        if (is_exported(function))
            sum +=
                hash_section(function) + hash_visibility(function) + hash_abi(function) +
                hash_owned(l, function,
                           LLVMHasPrologueData(function) ? LLVMGetPrologueData(function) : NULL) +
                3 * hash_owned(l, function, LLVMHasPrefixData(function) ? LLVMGetPrefixData(function) : NULL);
    LLVMValueRef used = initializer_named(l, "llvm.used");
    struct map seen = {.arena = l->scratch};
    for (unsigned i = 0; LLVMIsAConstantArray(used) && i < operand_count(used); i++)
        if (map_add(&seen, operand(used, i)))
            sum += constant_fingerprint(l->scratch, operand(used, i));
    return sum;
}

static uint64_t hash_opaque_variables(struct lowering *l)
{
    uint64_t sum = 0;
    FOR_EACH_GLOBAL(global, l->module) {
        const struct symbol *symbol = map_get(&l->symbols, global);
        if (symbol->unmodelled && symbol->is_visible)
            sum += hash_owned(l, global, LLVMGetInitializer(global));
    }
    return sum;
}

void lower_unobserved_parts(struct lowering *l)
{
    size_t length;
    const char *assembly = LLVMGetModuleInlineAsm(l->module, &length);
    const struct unobserved_part parts[] = {
        {UNMODELLED_MODULE_ASSEMBLY, hash_bytes(0, assembly, length)},
        {UNMODELLED_INDIRECT_SYMBOL, hash_indirect_symbols(l)},
        {UNMODELLED_OPAQUE_VARIABLE, hash_opaque_variables(l)},
        {UNMODELLED_SYMBOL_PROPERTIES, hash_properties(l)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        VEC_PUSH(l->arena, &l->program->unobserved, parts[i]);
}
