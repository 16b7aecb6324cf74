/* The profile for code generators, and the processors that it varies. */
#include "generators/backend/backend.h"

#include "oracles/native/obstacles.h"

enum { BACKEND_PERCENT = 88, BACKEND_PERCENT_AFTER_PASSES = 25 };

#define RV64GC "+m,+a,+f,+d,+c"

/* Debian's qemu has all those of AArch64 and RISC-V. Those of x86 that this processor lacks are left out. */
static const struct processor {
    const char *prefix, *cpu, *features;
    unsigned weight;
    struct vscale_range vscale;
} processors[] = {
    {"x86_64", "x86-64", "", .weight = 4},
    {"x86_64", "x86-64-v2", "", .weight = 3},
    {"x86_64", "sandybridge", "", .weight = 2},
    {"x86_64", "x86-64-v3", "", .weight = 5},
    {"x86_64", "znver3", "-sse4a", .weight = 1},
    {"x86_64", "x86-64-v3", "+avx512f", .weight = 2},
    {"x86_64", "x86-64-v4", "", .weight = 4},
    {"x86_64", "icelake-server", "", .weight = 3},
    {"x86_64", "sapphirerapids", "", .weight = 3},
    {"aarch64", "generic", "", .weight = 6},
    {"aarch64", "generic", "+fullfp16,+dotprod,+i8mm,+bf16,+lse", .weight = 4},
    {"aarch64", "cortex-a55", "", .weight = 1},
    {"aarch64", "apple-m1", "", .weight = 1},
    {"aarch64", "generic", "+sve", 2, {1, 16}},
    {"aarch64", "generic", "+sve2,+dotprod", 3, {1, 16}},
    {"aarch64", "neoverse-v1", "", 2, {2, 2}},
    {"aarch64", "generic", "+sve2", 1, {4, 4}},
    {"riscv64", "", RV64GC, .weight = 3},
    {"riscv64", "", RV64GC ",+zba,+zbb,+zbs,+zbc,+zfh", .weight = 3},
    {"riscv64", "", RV64GC ",+zbb,+zbkb", .weight = 1},
    {"riscv64", "", RV64GC ",+v", 4, {2, 1024}},
    {"riscv64", "", RV64GC ",+v,+zba,+zbb,+zbs", 4, {2, 1024}},
    {"riscv64", "", RV64GC ",+v,+zbb", 2, {2, 2}},
    {"riscv64", "", RV64GC ",+v,+zvl256b", 1, {4, 1024}},
};
G_STATIC_ASSERT(G_N_ELEMENTS(processors) <= 32);

void profile_aim_at_code_generator(struct profile *profile, bool has_passes)
{
    static const enum feature left_out[] = {
        FEATURE_EXCEPTIONS,     FEATURE_VOLATILE,       FEATURE_INLINE_ASSEMBLY,
        FEATURE_ADDRESS_SPACES, FEATURE_DENORMAL_MODES, FEATURE_IDIOM_FUNCTIONS,
        FEATURE_VARARGS,        FEATURE_HAZARDS,        FEATURE_MATRICES};
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++)
        profile->percent[left_out[i]] = 0;
    if (!g_str_has_prefix(profile->triple, "x86_64")) /* one of them is x86_fp80 */
        profile->percent[FEATURE_RARE_FLOATS] = 0;
    const struct architecture *architecture = architecture_of(profile->triple);
    if (architecture && architecture->emulator) /* workers inherit the answer, which costs two cases */
        emulator_version(architecture, NULL);
    profile->backend_percent = has_passes ? BACKEND_PERCENT_AFTER_PASSES : BACKEND_PERCENT;
    for (size_t i = 0; i < G_N_ELEMENTS(processors) && !*profile->cpu && !*profile->cpu_features; i++)
        if (g_str_has_prefix(profile->triple, processors[i].prefix) && architecture &&
            !processor_obstacle(profile->triple, processors[i].cpu, processors[i].features))
            profile->backend_processors |= 1u << i;
}

void backend_choose_processor(struct profile *profile, struct tape *tape)
{
    unsigned total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(processors); i++)
        total += (profile->backend_processors >> i & 1) * processors[i].weight;
    unsigned choice = tape_below(tape, total);
    for (size_t i = 0; i < G_N_ELEMENTS(processors); i++) {
        unsigned weight = (profile->backend_processors >> i & 1) * processors[i].weight;
        if (choice < weight) {
            g_strlcpy(profile->cpu, processors[i].cpu, sizeof profile->cpu);
            g_strlcpy(profile->cpu_features, processors[i].features, sizeof profile->cpu_features);
            profile->vscale = processors[i].vscale;
            break;
        }
        choice -= weight;
    }
    if (!profile->vscale.min)
        profile->percent[FEATURE_SCALABLE_VECTORS] = profile->percent[FEATURE_VP_INTRINSICS] = 0;
}
