#include "oracles/interp/vscale.h"

#include "ir/attributes.h"

/* The bits of a vector register at vscale 1 */
enum { RISCV_BLOCK_BITS = 64, SVE_BLOCK_BITS = 128, SVE_MAX_VSCALE = 16 };

/* A `most` of 0 is no limit. */
static uint32_t vscales_between(uint64_t least, uint64_t most)
{
    uint32_t set = 0;
    for (uint32_t vscale = 1; vscale <= MAX_VSCALE; vscale *= 2)
        set |= vscale >= least && (!most || vscale <= most) ? vscale : 0;
    return set;
}

uint32_t target_vscales(const char *triple, const char *cpu, const char *features)
{
    static GHashTable *known; /* asking LLVM costs as much as many modules */
    if (g_str_has_prefix(triple, "aarch64") || g_str_has_prefix(triple, "arm64"))
        return 2 * SVE_MAX_VSCALE - 1;
    if (!g_str_has_prefix(triple, "riscv"))
        return ALL_VSCALES;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strjoin(" ", triple, cpu, features, NULL);
    void *set;
    if (!g_hash_table_lookup_extended(known, key, NULL, &set)) {
        set = GUINT_TO_POINTER(
            vscales_between(riscv_least_vector_bits(triple, cpu, features) / RISCV_BLOCK_BITS, 0));
        g_hash_table_insert(known, g_steal_pointer(&key), set);
    }
    return GPOINTER_TO_UINT(set);
}

static const char *string_attribute(LLVMValueRef function, const char *name)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, name, (unsigned)strlen(name));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return length ? value : "";
}

uint32_t function_vscales(LLVMValueRef function)
{
    LLVMAttributeRef range = attr_get(function, ATTRS_OF_FUNCTION, "vscale_range");
    uint64_t bounds = range ? LLVMGetEnumAttributeValue(range) : 0;
    return (range ? vscales_between(bounds >> 32, (uint32_t)bounds) : ALL_VSCALES) &
           target_vscales(LLVMGetTarget(LLVMGetGlobalParent(function)),
                          string_attribute(function, "target-cpu"),
                          string_attribute(function, "target-features"));
}

uint32_t llvm_option_vscales(const char *const *words)
{
    static const struct limit {
        const char *option;
        uint32_t block_bits;
        bool is_upper;
    } limits[] = {{"riscv-v-vector-bits-min", RISCV_BLOCK_BITS, false},
                  {"riscv-v-vector-bits-max", RISCV_BLOCK_BITS, true},
                  {"aarch64-sve-vector-bits-min", SVE_BLOCK_BITS, false},
                  {"aarch64-sve-vector-bits-max", SVE_BLOCK_BITS, true}};
    uint32_t set = ALL_VSCALES;
    for (; words && *words; words++)
        for (const struct limit *limit = limits; limit < limits + G_N_ELEMENTS(limits); limit++) {
            const char *name = *words + strspn(*words, "-");
            if (!g_str_has_prefix(name, limit->option))
                continue;
            const char *equals = strchr(name, '='), *value = equals ? equals + 1 : words[1];
            int64_t bound = value ? g_ascii_strtoll(value, NULL, 0) / limit->block_bits : 0;
            if (bound > 0)
                set &= limit->is_upper ? vscales_between(1, (uint64_t)bound)
                                       : vscales_between((uint64_t)bound, 0);
        }
    return set;
}
