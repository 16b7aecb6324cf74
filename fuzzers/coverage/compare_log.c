/*
 * A breakpoint here must fire more than once, since one helper often tests several operands. So its handler
 * restores the instruction, steps over it with the trap flag, and then plants the breakpoint again.
 */
#include "fuzzers/coverage/compare_log.h"

#include <Zydis/Zydis.h>
#include <signal.h>

enum {
    INT3 = 0xcc,
    TRAP_FLAG = 0x100,
    MAX_BLOCK_BYTES = 256,
    MAX_HITS_PER_SITE = 6,
    MAX_RECORDS = 2048,
    MANY_SITES = 600,      /* with more, only those in front of an unreached block are watched */
    LEAST_LONE_NUMBER = 9, /* smaller constants are tried anyway */
};

/* An instruction that compares two operands, or that loads a constant which a callee may compare with. */
struct compare_site {
    uint8_t *address, *next, saved;
    uint32_t block;
    const uint8_t *successors[2]; /* NULL unless the block ends in a conditional jump */
    ZydisDecodedOperand operands[2];
    unsigned bits, hits;
    bool is_lone_constant, is_planted, is_frontier;
};

struct compare_record {
    struct compared_pair pair;
    bool is_frontier;
};

struct compare_log {
    struct coverage *coverage;
    ZydisDecoder decoder;
    GArray *own_sites; /* of the plugins and the pf- passes, kept from run to run */
    bool *is_decoded;  /* for each of their blocks */
    GArray *watched;   /* by ascending address */
    struct compare_site *stepping;
    struct compare_record records[MAX_RECORDS];
    unsigned record_count;
};

struct compare_log *compare_log_new(struct coverage *coverage)
{
    struct compare_log *log = g_new0(struct compare_log, 1);
    log->coverage = coverage;
    log->own_sites = g_array_new(false, false, sizeof(struct compare_site));
    log->watched = g_array_new(false, false, sizeof(struct compare_site));
    log->is_decoded = g_new0(bool, coverage_first_llvm_block(coverage));
    ZydisDecoderInit(&log->decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    return log;
}

void compare_log_free(struct compare_log *log)
{
    g_array_unref(log->own_sites);
    g_array_unref(log->watched);
    g_free(log->is_decoded);
    g_free(log);
}

static bool is_general_register(ZydisRegister reg)
{
    ZydisRegisterClass class = ZydisRegisterGetClass(reg);
    return class >= ZYDIS_REGCLASS_GPR8 && class <= ZYDIS_REGCLASS_GPR64 &&
           (reg < ZYDIS_REGISTER_AH || reg > ZYDIS_REGISTER_BH);
}

static bool can_read(const ZydisDecodedOperand *operand)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
        return is_general_register(operand->reg.value);
    return operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE ||
           (operand->type == ZYDIS_OPERAND_TYPE_MEMORY && operand->size <= 64 &&
            operand->mem.segment != ZYDIS_REGISTER_FS && operand->mem.segment != ZYDIS_REGISTER_GS);
}

static bool is_stack_pointer(const ZydisDecodedOperand *operand)
{
    return operand->type == ZYDIS_OPERAND_TYPE_REGISTER && operand->reg.value == ZYDIS_REGISTER_RSP;
}

static bool compares(const ZydisDecodedInstruction *inst, const ZydisDecodedOperand *operands)
{
    bool subtracts = inst->mnemonic == ZYDIS_MNEMONIC_SUB || inst->mnemonic == ZYDIS_MNEMONIC_XOR;
    if (subtracts && operands[1].type == ZYDIS_OPERAND_TYPE_REGISTER &&
        operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER && operands[0].reg.value == operands[1].reg.value)
        return false;
    return (subtracts || inst->mnemonic == ZYDIS_MNEMONIC_CMP) && !is_stack_pointer(&operands[0]) &&
           can_read(&operands[0]) && can_read(&operands[1]);
}

static bool loads_constant(const ZydisDecodedInstruction *inst, const ZydisDecodedOperand *operands)
{
    if (inst->mnemonic == ZYDIS_MNEMONIC_MOV)
        return operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE &&
               operands[1].imm.value.u >= LEAST_LONE_NUMBER;
    return (inst->mnemonic == ZYDIS_MNEMONIC_MOVSD || inst->mnemonic == ZYDIS_MNEMONIC_UCOMISD) &&
           operands[1].type == ZYDIS_OPERAND_TYPE_MEMORY && operands[1].mem.base == ZYDIS_REGISTER_RIP;
}

static void add_sites(struct compare_log *log, uint32_t block, GArray *sites)
{
    uint8_t code[MAX_BLOCK_BYTES], *start = NULL;
    size_t size_bytes = coverage_read_block(log->coverage, block, code, sizeof code, &start);
    unsigned first = sites->len;
    ZydisDecodedInstruction inst;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    for (size_t at = 0;
         ZYAN_SUCCESS(ZydisDecoderDecodeFull(&log->decoder, code + at, size_bytes - at, &inst, operands));
         at += inst.length) {
        uint8_t *next = start + at + inst.length;
        for (unsigned i = first; inst.meta.category == ZYDIS_CATEGORY_COND_BR && i < sites->len; i++) {
            g_array_index(sites, struct compare_site, i).successors[0] = next;
            g_array_index(sites, struct compare_site, i).successors[1] = next + operands[0].imm.value.s;
        }
        /* What follows may be padding, or no code at all. */
        if (inst.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE && inst.mnemonic != ZYDIS_MNEMONIC_CALL)
            return;
        if (inst.operand_count_visible != 2 ||
            (!compares(&inst, operands) && !loads_constant(&inst, operands)))
            continue;
        struct compare_site site = {.address = start + at,
                                    .next = next,
                                    .block = block,
                                    .operands = {operands[0], operands[1]},
                                    .bits = MIN(operands[0].size, 64),
                                    .is_lone_constant = !compares(&inst, operands)};
        g_array_append_val(sites, site);
    }
}

static int compare_addresses(const void *a, const void *b)
{
    const struct compare_site *first = a, *second = b;
    return (first->address > second->address) - (first->address < second->address);
}

static void plant(struct compare_site *site)
{
    site->saved = *site->address;
    *site->address = INT3;
    site->is_planted = true;
}

static void lift(struct compare_site *site)
{
    if (site->is_planted)
        *site->address = site->saved;
    site->is_planted = false;
}

#ifdef __x86_64__

static uint64_t read_register(const greg_t *registers, ZydisRegister reg)
{
    static const int places[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                 REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    unsigned number = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg) - ZYDIS_REGISTER_RAX;
    return number < G_N_ELEMENTS(places) ? (uint64_t)registers[places[number]] : 0;
}

/* Sign-extended. The instruction is about to read the same memory. */
static uint64_t read_operand(const greg_t *registers, const struct compare_site *site, unsigned index)
{
    const ZydisDecodedOperand *operand = &site->operands[index];
    uint64_t value = 0;
    if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
        value = operand->imm.value.u;
    } else if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        value = read_register(registers, operand->reg.value);
    } else {
        uintptr_t base = operand->mem.base == ZYDIS_REGISTER_RIP
                             ? (uintptr_t)site->next
                             : read_register(registers, operand->mem.base);
        uintptr_t address = base + read_register(registers, operand->mem.index) * operand->mem.scale +
                            (uintptr_t)operand->mem.disp.value;
        memcpy(&value, (const void *)address, operand->size / 8); /* NOLINT(performance-no-int-to-ptr) */
    }
    return (uint64_t)((int64_t)(value << (64 - site->bits)) >> (64 - site->bits));
}

static bool on_trap(void *context, const siginfo_t *info, void *machine)
{
    struct compare_log *log = context;
    greg_t *registers = ((ucontext_t *)machine)->uc_mcontext.gregs;
    if (info->si_code == TRAP_TRACE && registers[REG_EFL] & TRAP_FLAG) {
        registers[REG_EFL] &= ~TRAP_FLAG;
        if (log->stepping)
            plant(g_steal_pointer(&log->stepping));
        return true;
    }
    const struct compare_site key = {.address = (uint8_t *)(registers[REG_RIP] - 1)};
    struct compare_site *site =
        bsearch(&key, log->watched->data, log->watched->len, sizeof key, compare_addresses);
    if (!site || !site->is_planted)
        return false;
    lift(site);
    registers[REG_RIP]--;
    if (log->record_count == MAX_RECORDS)
        return true;
    uint64_t right = read_operand(registers, site, 1);
    uint64_t left = site->is_lone_constant ? right : read_operand(registers, site, 0);
    if (site->is_lone_constant || left != right)
        log->records[log->record_count++] = (struct compare_record){{left, right}, site->is_frontier};
    if (!site->is_lone_constant && ++site->hits < MAX_HITS_PER_SITE) {
        log->stepping = site;
        registers[REG_EFL] |= TRAP_FLAG;
    }
    return true;
}

#else

static bool on_trap(void *context G_GNUC_UNUSED, const siginfo_t *info G_GNUC_UNUSED,
                    void *machine G_GNUC_UNUSED)
{
    return false;
}

#endif

static bool leads_to_unreached_block(const struct coverage *coverage, const struct compare_site *site)
{
    return site->successors[0] && (coverage_is_unreached(coverage, site->successors[0]) ||
                                   coverage_is_unreached(coverage, site->successors[1]));
}

void compare_log_start(struct compare_log *log, const uint32_t *blocks, uint32_t block_count)
{
    uint32_t own_blocks = coverage_first_llvm_block(log->coverage);
    for (uint32_t block = 0; block < own_blocks; block++) {
        if (log->is_decoded[block] || coverage_block_state(log->coverage, block) != BLOCK_IN_PASS)
            continue;
        log->is_decoded[block] = true;
        add_sites(log, block, log->own_sites);
    }
    for (unsigned i = 0; i < log->own_sites->len; i++) {
        const struct compare_site *site = &g_array_index(log->own_sites, struct compare_site, i);
        if (log->own_sites->len <= MANY_SITES || leads_to_unreached_block(log->coverage, site))
            g_array_append_val(log->watched, *site);
    }
    for (uint32_t i = 0; i < block_count; i++)
        if (blocks[i] >= own_blocks)
            add_sites(log, blocks[i], log->watched);
    g_array_sort(log->watched, compare_addresses);
    log->record_count = 0;
    coverage_set_trap_hook(log->coverage, on_trap, log);
    for (unsigned i = 0; i < log->watched->len; i++) {
        struct compare_site *site = &g_array_index(log->watched, struct compare_site, i);
        site->is_frontier = leads_to_unreached_block(log->coverage, site);
        if (!i || site->address != site[-1].address)
            plant(site);
    }
}

/* Addresses differ from run to run, and no case may depend on them. */
static bool is_address(uint64_t number)
{
    return number >> 32 != 0 && number >> 47 == 0 && number % 4 == 0 && (uint32_t)number != 0;
}

static void add_pair(struct pattern_step *step, struct compared_pair pair)
{
    bool is_useless =
        step->pair_count == PATTERN_MAX_PAIRS || is_address(pair.left) || is_address(pair.right);
    for (unsigned i = 0; i < step->pair_count; i++)
        is_useless |= step->pairs[i].left == pair.left && step->pairs[i].right == pair.right;
    if (!is_useless)
        step->pairs[step->pair_count++] = pair;
}

void compare_log_finish(struct compare_log *log, struct pattern_step *step)
{
    for (unsigned i = 0; i < log->watched->len; i++)
        lift(&g_array_index(log->watched, struct compare_site, i));
    coverage_set_trap_hook(log->coverage, NULL, NULL);
    g_array_set_size(log->watched, 0);
    step->pair_count = 0;
    for (int frontier = 1; frontier >= 0; frontier--)
        for (unsigned i = log->record_count; i--;)
            if (log->records[i].is_frontier == frontier &&
                (!frontier || step->pair_count < PATTERN_MAX_PAIRS / 2))
                add_pair(step, log->records[i].pair);
}
