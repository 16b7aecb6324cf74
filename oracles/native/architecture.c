#include "oracles/native/architecture.h"

#include "subjects/tool.h"

#include <elf.h>

#define EMBED(name)                                                                                \
    __asm__(".pushsection .rodata\n" #name "_runtime: .incbin \"build/runtime/" #name "\"\n" #name \
            "_runtime_end:\n" #name "_enter: .incbin \"oracles/native/runtime/enter_" #name        \
            ".S\"\n.byte 0\n.popsection");                                                         \
    extern const uint8_t name##_runtime[] __attribute__((visibility("hidden"))),                   \
        name##_runtime_end[] __attribute__((visibility("hidden")));                                \
    extern const char name##_enter[] __attribute__((visibility("hidden")))
EMBED(x86_64);
EMBED(aarch64);
EMBED(riscv64);
__asm__(".pushsection .rodata\n.globl narrow_floats_source\n.hidden narrow_floats_source\n"
        "narrow_floats_source: .incbin \"oracles/native/runtime/narrow_floats.c\"\n.byte 0\n.popsection");

enum { SVE_VSCALES = 1 | 2 | 4 | 8 | 16, RVV_VSCALES = 2 | 4 | 8 | 16, FIRST_QEMU_WITH_RISCV_MAX = 9 };

static const struct architecture architectures[] = {
    /* jmp *10(%rip) */
    {"x86_64", "amd64", NULL, EM_X86_64, 1, x86_64_runtime, x86_64_runtime_end, x86_64_enter, {0x000a25ff}},
    /* ldr x16, .+16; br x16 */
    {"aarch64",
     "arm64",
     "qemu-aarch64",
     EM_AARCH64,
     SVE_VSCALES,
     aarch64_runtime,
     aarch64_runtime_end,
     aarch64_enter,
     {0x58000090, 0xd61f0200}},
    /* auipc t1, 0; ld t1, 16(t1); jr t1 */
    {"riscv64",
     "riscv64",
     "qemu-riscv64",
     EM_RISCV,
     RVV_VSCALES,
     riscv64_runtime,
     riscv64_runtime_end,
     riscv64_enter,
     {0x00000317, 0x01033303, 0x00030067}},
};

/* Without an operating system, LLVM writes the same kind of object file as for Linux. */
const struct architecture *architecture_of(const char *triple)
{
    static GRegex *rest;
    static char *last_triple; /* a case asks many times */
    static const struct architecture *last;
    if (last && g_str_equal(triple, last_triple))
        return last;
    if (!rest)
        rest = g_regex_new("^(-(unknown|pc|none|elf|linux|gnu|musl|redhat|suse|alpine|))*$", G_REGEX_RAW, 0,
                           NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(architectures); i++)
        if (g_str_has_prefix(triple, architectures[i].name) &&
            g_regex_match(rest, triple + strlen(architectures[i].name), 0, NULL)) {
            g_free(last_triple);
            last_triple = g_strdup(triple);
            return last = &architectures[i];
        }
    return NULL;
}

bool architecture_is_trap(const struct architecture *architecture, uint32_t instruction)
{
    uint16_t start = (uint16_t)instruction;
    switch (architecture->elf_machine) {
    case EM_X86_64: return start == 0x0b0f || (instruction & 0xffffff) == 0xb90f67; /* ud2, ud1 */
    case EM_AARCH64: return (instruction & 0xffe0001f) == 0xd4200000;               /* brk */
    default: return start == 0 || instruction == 0xc0001073;                        /* unimp */
    }
}

static char *library_folder(const struct architecture *architecture)
{
    return g_strdup_printf("/usr/%s-linux-gnu", architecture->name);
}

static char *ask_version(const struct architecture *architecture)
{
    g_auto(tool_result) result =
        tool_run((const char *[]){architecture->emulator, "--version", NULL}, NULL, TOOL_QUESTION_TIMEOUT_MS);
    g_autofree char *text = tool_output_text(&result);
    const char *found = strstr(text, " version ");
    return found ? g_strndup(found + strlen(" version "), strcspn(found + strlen(" version "), " \n"))
                 : g_strdup("");
}

const char *emulator_version(const struct architecture *architecture, GError **error)
{
    static char *versions[G_N_ELEMENTS(architectures)];
    char **version = &versions[architecture - architectures];
    if (!*version)
        *version = ask_version(architecture);
    if (!**version) {
        fail(error, "%s is not installed; Debian has it in the package qemu-user", architecture->emulator);
        return NULL;
    }
    return *version;
}

static uint64_t emulator_major_version(const struct architecture *architecture)
{
    return g_ascii_strtoull(emulator_version(architecture, NULL), NULL, 10);
}

const char *emulator_find_misemulated(const struct architecture *architecture, const GByteArray *code)
{
    static const struct {
        unsigned elf_machine, fixed_in_version;
        uint32_t mask, bits;
        const char *name;
    } faults[] = {{EM_RISCV, 8, 0xfff0707f, 0x6010101b, "ctzw"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        if (faults[i].elf_machine != architecture->elf_machine ||
            emulator_major_version(architecture) >= faults[i].fixed_in_version)
            continue;
        for (uint32_t at = 0, word; at + sizeof word <= code->len; at += 2) {
            memcpy(&word, code->data + at, sizeof word);
            if ((word & faults[i].mask) == faults[i].bits)
                return faults[i].name;
        }
    }
    return NULL;
}

/*
 * qemu 7 aborts when it translates vfcvt.rtz, vfwcvt.rtz or vfncvt.rtz, unless an instruction before it has
 * used the dynamic rounding mode. `fcvt.w.s zero, ft0` does, and changes no register.
 */
uint32_t emulator_needed_prefix(const struct architecture *architecture, uint32_t instruction)
{
    return architecture->elf_machine == EM_RISCV && (instruction & 0xfc03707f) == 0x48031057 &&
                   emulator_version(architecture, NULL) && emulator_major_version(architecture) < 8
               ? 0xc0007053
               : 0;
}

/* Where RISC-V leaves lanes open, the emulator is told to fill them with ones, as hardware may. */
void emulator_spell(const struct architecture *architecture, uint32_t vscale, GStrvBuilder *words)
{
    bool has_max = emulator_major_version(architecture) >= FIRST_QEMU_WITH_RISCV_MAX;
    g_autofree char *libraries = library_folder(architecture);
    g_autofree char *processor =
        architecture->elf_machine == EM_AARCH64
            ? g_strdup_printf("max,pauth-impdef=on,sve-default-vector-length=%u", 16 * vscale)
            : g_strdup_printf("%s,vlen=%u,rvv_ta_all_1s=true,rvv_ma_all_1s=true",
                              has_max ? "max" : "rv64,v=true,vext_spec=v1.0,Zfh=true,zbkb=true,zbkx=true",
                              64 * vscale);
    g_strv_builder_add_many(words, architecture->emulator, "-L", libraries, "-cpu", processor, NULL);
}

char *architecture_describe_processor(const struct architecture *architecture)
{
    return architecture->emulator
               ? g_strdup_printf("under %s %s", architecture->emulator, emulator_version(architecture, NULL))
               : g_strdup("natively");
}
