#include "oracles/native/relocations.h"

#include "oracles/interp/slot.h"

#include <elf.h>
#include <string.h>

/* Newer than Debian's elf.h */
enum { X86_64_CODE_4_GOTPCRELX = 43, AARCH64_PLT32 = 314, RISCV_PLT32 = 59 };

#define WORD(bits) {{0, bits, 0}}
#define X86(type, ...) {EM_X86_64, type, __VA_ARGS__}
#define ARM(type, ...) {EM_AARCH64, type, __VA_ARGS__}
#define RISCV(type, ...) {EM_RISCV, type, __VA_ARGS__}

/* clang-format off */
static const struct relocation relocations[] = {
    X86(R_X86_64_64, BASE_ZERO, 0, .fields = WORD(64)),
    X86(R_X86_64_32, BASE_ZERO, 32, .fields = WORD(32)),
    X86(R_X86_64_32S, BASE_ZERO, 32, .fields = WORD(32)),
    X86(R_X86_64_PC64, BASE_PLACE, 0, .fields = WORD(64)),
    X86(R_X86_64_PC32, BASE_PLACE, 32, .fields = WORD(32)),
    X86(R_X86_64_PLT32, BASE_PLACE, 32, .fields = WORD(32)),
    X86(R_X86_64_GOTPCREL, BASE_PLACE, 32, WORD(32), .uses_got = true),
    X86(R_X86_64_GOTPCRELX, BASE_PLACE, 32, WORD(32), .uses_got = true),
    X86(R_X86_64_REX_GOTPCRELX, BASE_PLACE, 32, WORD(32), .uses_got = true),
    X86(X86_64_CODE_4_GOTPCRELX, BASE_PLACE, 32, WORD(32), .uses_got = true),

    ARM(R_AARCH64_ABS64, BASE_ZERO, 0, .fields = WORD(64)),
    ARM(R_AARCH64_PREL64, BASE_PLACE, 0, .fields = WORD(64)),
    ARM(R_AARCH64_PREL32, BASE_PLACE, 32, .fields = WORD(32)),
    ARM(AARCH64_PLT32, BASE_PLACE, 32, .fields = WORD(32)),
    ARM(R_AARCH64_CALL26, BASE_PLACE, 28, .fields = {{2, 26, 0}}),
    ARM(R_AARCH64_JUMP26, BASE_PLACE, 28, .fields = {{2, 26, 0}}),
    ARM(R_AARCH64_CONDBR19, BASE_PLACE, 21, .fields = {{2, 19, 5}}),
    ARM(R_AARCH64_TSTBR14, BASE_PLACE, 16, .fields = {{2, 14, 5}}),
    ARM(R_AARCH64_ADR_PREL_PG_HI21, BASE_PAGE, 33, .fields = {{12, 2, 29}, {14, 19, 5}}),
    ARM(R_AARCH64_ADR_GOT_PAGE, BASE_PAGE, 33, {{12, 2, 29}, {14, 19, 5}}, .uses_got = true),
    ARM(R_AARCH64_LD64_GOT_LO12_NC, BASE_ZERO, 0, {{3, 9, 10}}, .uses_got = true),
    ARM(R_AARCH64_ADD_ABS_LO12_NC, BASE_ZERO, 0, .fields = {{0, 12, 10}}),
    ARM(R_AARCH64_LDST8_ABS_LO12_NC, BASE_ZERO, 0, .fields = {{0, 12, 10}}),
    ARM(R_AARCH64_LDST16_ABS_LO12_NC, BASE_ZERO, 0, .fields = {{1, 11, 10}}),
    ARM(R_AARCH64_LDST32_ABS_LO12_NC, BASE_ZERO, 0, .fields = {{2, 10, 10}}),
    ARM(R_AARCH64_LDST64_ABS_LO12_NC, BASE_ZERO, 0, .fields = {{3, 9, 10}}),
    ARM(R_AARCH64_LDST128_ABS_LO12_NC, BASE_ZERO, 0, .fields = {{4, 8, 10}}),

    RISCV(R_RISCV_64, BASE_ZERO, 0, .fields = WORD(64)),
    RISCV(R_RISCV_32_PCREL, BASE_PLACE, 32, .fields = WORD(32)),
    RISCV(RISCV_PLT32, BASE_PLACE, 32, .fields = WORD(32)),
    RISCV(R_RISCV_ADD32, BASE_ZERO, 0, WORD(32), .adds = true),
    RISCV(R_RISCV_SUB32, BASE_NEGATED, 0, WORD(32), .adds = true),
    RISCV(R_RISCV_ADD64, BASE_ZERO, 0, WORD(64), .adds = true),
    RISCV(R_RISCV_SUB64, BASE_NEGATED, 0, WORD(64), .adds = true),
    RISCV(R_RISCV_CALL, BASE_PLACE, 32, {{12, 20, 12}, {0, 12, 52}}, .rounds_upper = true),
    RISCV(R_RISCV_CALL_PLT, BASE_PLACE, 32, {{12, 20, 12}, {0, 12, 52}}, .rounds_upper = true),
    RISCV(R_RISCV_PCREL_HI20, BASE_PLACE, 32, {{12, 20, 12}}, .rounds_upper = true),
    RISCV(R_RISCV_GOT_HI20, BASE_PLACE, 32, {{12, 20, 12}}, .rounds_upper = true, .uses_got = true),
    RISCV(R_RISCV_HI20, BASE_ZERO, 32, {{12, 20, 12}}, .rounds_upper = true),
    RISCV(R_RISCV_PCREL_LO12_I, BASE_UPPER_PART, 0, .fields = {{0, 12, 20}}),
    RISCV(R_RISCV_PCREL_LO12_S, BASE_UPPER_PART, 0, .fields = {{0, 5, 7}, {5, 7, 25}}),
    RISCV(R_RISCV_BRANCH, BASE_PLACE, 13, .fields = {{11, 1, 7}, {1, 4, 8}, {5, 6, 25}, {12, 1, 31}}),
    RISCV(R_RISCV_JAL, BASE_PLACE, 21, .fields = {{12, 8, 12}, {11, 1, 20}, {1, 10, 21}, {20, 1, 31}}),
    RISCV(R_RISCV_RVC_BRANCH, BASE_PLACE, 9, .fields = {{5, 1, 2}, {1, 2, 3}, {6, 2, 5}, {3, 2, 10}, {8, 1, 12}}),
    RISCV(R_RISCV_RVC_JUMP, BASE_PLACE, 12,
          .fields = {{5, 1, 2}, {1, 3, 3}, {7, 1, 6}, {6, 1, 7}, {10, 1, 8}, {8, 2, 9}, {4, 1, 11}, {11, 1, 12}}),
    /* Code that is not relaxed is right as it is. */
    RISCV(R_RISCV_RELAX, .base = BASE_ZERO),
    RISCV(R_RISCV_ALIGN, .base = BASE_ZERO),
};
/* clang-format on */

const struct relocation *relocation_find(uint16_t machine, uint32_t type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(relocations); i++)
        if (relocations[i].type == type && relocations[i].machine == machine)
            return &relocations[i];
    return NULL;
}

uint64_t relocation_value(const struct relocation *relocation, uint64_t symbol, int64_t addend,
                          uint64_t place, GHashTable *upper_parts)
{
    uint64_t target = symbol + (uint64_t)addend;
    if (relocation->rounds_upper)
        g_hash_table_insert(upper_parts, GSIZE_TO_POINTER(place), GSIZE_TO_POINTER(target - place));
    switch (relocation->base) {
    case BASE_PLACE: return target - place;
    case BASE_PAGE: return (target & ~low_bits(12)) - (place & ~low_bits(12));
    case BASE_UPPER_PART: return GPOINTER_TO_SIZE(g_hash_table_lookup(upper_parts, GSIZE_TO_POINTER(symbol)));
    case BASE_NEGATED: return -target;
    default: return target;
    }
}

bool relocation_apply(const struct relocation *relocation, uint8_t *place, uint64_t value)
{
    if (relocation->range_bits && sign_extend(value, relocation->range_bits) != (int64_t)value)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(relocation->fields) && relocation->fields[i].count; i++) {
        const struct bit_field *field = &relocation->fields[i];
        size_t size_bytes = (field->to + field->count + 7u) / 8;
        uint64_t word = 0, mask = low_bits(field->count) << field->to,
                 rounded = relocation->rounds_upper && field->from == 12 ? value + 0x800 : value;
        memcpy(&word, place, size_bytes);
        word =
            (word & ~mask) | (((rounded >> field->from << field->to) + (relocation->adds ? word : 0)) & mask);
        memcpy(place, &word, size_bytes);
    }
    return true;
}
