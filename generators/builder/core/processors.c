/*
 * The processor that a module's functions are compiled for. Cost models ask about it, so it decides what the
 * vectorizers and many late passes do. Unless the user names one, it varies from module to module.
 */
#include "generators/builder/builder.h"

/* The chance of a processor other than the target's default. */
enum { SCALAR_PERCENT = 12, VECTOR_PERCENT = 65, VECTOR_PERCENT_WITHOUT_DEFAULT_UNIT = 95 };

struct processor {
    const char *cpu, *features;
    unsigned weight;
    bool is_scalar; /* it adds no vector instructions */
    struct vscale_range vscale;
    unsigned since; /* the first version of LLVM that knows it, if that is after 15 */
};

static const struct processor x86[] = {
    {"x86-64-v2", "", .weight = 2},
    {"x86-64-v3", "", .weight = 5},
    {"x86-64-v4", "", .weight = 3},
    {"", "+avx", .weight = 1},
    {"", "+avx2", .weight = 1},
    {"", "+avx512f,+avx512bw,+avx512vl", .weight = 2},
    {"znver3", "", .weight = 1},
    {"sapphirerapids", "", .weight = 1},
    {"", "+popcnt", .weight = 1, .is_scalar = true},
    {"", "+bmi,+bmi2,+lzcnt,+popcnt", .weight = 2, .is_scalar = true},
    {0},
};

static const struct processor aarch64[] = {
    {"", "+neon,+dotprod", .weight = 2},
    {"", "+neon,+dotprod,+i8mm,+fullfp16,+bf16", .weight = 1},
    {"cortex-a55", "", .weight = 1},
    {"apple-m1", "", .weight = 1},
    {"", "+sve", .weight = 3, .vscale = {1, 16}},
    {"", "+sve", .weight = 1, .vscale = {2, 2}},
    {"", "+sve2,+dotprod", .weight = 3, .vscale = {1, 16}},
    {"neoverse-v1", "", .weight = 2, .vscale = {1, 16}},
    {"neoverse-v2", "", .weight = 1, .vscale = {1, 16}, .since = 16},
    {"", "+cssc,+mops", .weight = 1, .is_scalar = true, .since = 16},
    {0},
};

static const struct processor riscv[] = {
    {"", "+m,+f,+d,+v", .weight = 6, .vscale = {2, 1024}},
    {"", "+m,+f,+d,+v,+zba,+zbb,+zbs", .weight = 4, .vscale = {2, 1024}},
    {"", "+m,+f,+d,+v,+zvl256b", .weight = 2, .vscale = {4, 1024}},
    {"", "+m,+f,+d,+v", .weight = 1, .vscale = {2, 2}},
    {"", "+m,+f,+d,+zve64d", .weight = 1, .vscale = {1, 1024}},
    {"", "+m,+f,+d,+v,+zbb,+zbc,+zfh,+zicond,+zvbb,+zvfh", .weight = 2, .vscale = {2, 1024}, .since = 19},
    {"", "+m,+a,+f,+d,+c", .weight = 1, .is_scalar = true},
    {"", "+m,+zba,+zbb,+zbs", .weight = 1, .is_scalar = true},
    {"", "+m,+zbb,+zbc", .weight = 1, .is_scalar = true},
    {0},
};

static const struct processor arm[] = {{"cortex-a9", "", .weight = 1}, {"cortex-a15", "", .weight = 1}, {0}};
static const struct processor powerpc64[] = {
    {"pwr8", "", .weight = 1}, {"pwr9", "", .weight = 1}, {"pwr10", "", .weight = 1}, {0}};
static const struct processor systemz[] = {{"z13", "", .weight = 1}, {"z15", "", .weight = 1}, {0}};
static const struct processor loongarch[] = {
    {"", "+d,+lsx", .weight = 1, .since = 18}, {"", "+d,+lasx", .weight = 1, .since = 18}, {0}};
static const struct processor wasm[] = {{"", "+simd128", .weight = 1}, {0}};
static const struct processor amdgcn[] = {{"gfx90a", "", .weight = 1}, {"gfx1030", "", .weight = 1}, {0}};

static const struct architecture {
    const char *prefix; /* of the triple */
    const struct processor *processors;
    bool has_default_unit; /* its default processor has vector instructions */
} architectures[] = {
    {"x86_64", x86, true},
    {"i686", x86, false},
    {"i386", x86, false},
    {"aarch64", aarch64, true},
    {"arm64", aarch64, true},
    {"riscv", riscv, false},
    {"arm-", arm, false},
    {"armv7-", arm, false},
    {"powerpc64", powerpc64, false},
    {"s390x", systemz, false},
    {"loongarch64", loongarch, false},
    {"wasm", wasm, false},
    {"amdgcn", amdgcn, true},
};

/* Vector code gets mostly processors with vector instructions. */
static unsigned weight_of(const struct builder *b, const struct processor *processor, bool is_vector_code)
{
    if (processor->since > b->llvm_version)
        return 0;
    if (has(b, FEATURE_SCALABLE_VECTORS) && processor->vscale.min)
        return processor->weight * 20;
    return processor->weight * (processor->is_scalar == is_vector_code ? 1 : 3);
}

static const struct processor *pick_processor(struct builder *b, const struct architecture *architecture,
                                              bool is_vector_code)
{
    if (!chance(b, !is_vector_code                  ? SCALAR_PERCENT
                   : architecture->has_default_unit ? VECTOR_PERCENT
                                                    : VECTOR_PERCENT_WITHOUT_DEFAULT_UNIT))
        return NULL;
    unsigned total = 0;
    for (const struct processor *row = architecture->processors; row->cpu; row++)
        total += weight_of(b, row, is_vector_code);
    unsigned choice = below(b, total);
    for (const struct processor *row = architecture->processors; row->cpu; row++) {
        if (choice < weight_of(b, row, is_vector_code))
            return row;
        choice -= weight_of(b, row, is_vector_code);
    }
    return NULL;
}

/* The same for all functions, or they could not be merged or inlined. */
static void apply(struct builder *b, const struct processor *processor)
{
    VEC_FOR_EACH(callee, &b->definitions) {
        function_add_processor((*callee)->function, processor->cpu, processor->features);
        if (processor->vscale.min)
            attr_add_named((*callee)->function, ATTRS_OF_FUNCTION, "vscale_range",
                           (uint64_t)processor->vscale.min << 32 | processor->vscale.max);
    }
}

/* As clang does for -Os and -Oz. */
static void optimize_for_size(struct builder *b, bool is_minimal)
{
    VEC_FOR_EACH(callee, &b->definitions) {
        attr_add_named((*callee)->function, ATTRS_OF_FUNCTION, "optsize", 0);
        if (is_minimal)
            attr_add_named((*callee)->function, ATTRS_OF_FUNCTION, "minsize", 0);
    }
}

void choose_processor(struct builder *b, const struct profile *profile)
{
    if (*profile->cpu || *profile->cpu_features) {
        apply(b, &(struct processor){profile->cpu, profile->cpu_features, .vscale = profile->vscale});
        return;
    }
    if (*b->needed_features) {
        bool has_sve = strstr(b->needed_features, "+sve") != NULL;
        apply(b, &(struct processor){"", b->needed_features, .vscale = {has_sve, 16}});
        return;
    }
    bool is_vector_code = has(b, FEATURE_VECTORS) || has(b, FEATURE_LANES) || has(b, FEATURE_LOOPS) ||
                          has(b, FEATURE_ARRAY_LOOPS) || has(b, FEATURE_SCALABLE_VECTORS);
    for (size_t i = 0; i < G_N_ELEMENTS(architectures); i++) {
        const struct processor *processor = g_str_has_prefix(profile->triple, architectures[i].prefix)
                                                ? pick_processor(b, &architectures[i], is_vector_code)
                                                : NULL;
        if (processor)
            apply(b, processor);
    }
    if (chance(b, 5))
        optimize_for_size(b, chance(b, 35));
}
