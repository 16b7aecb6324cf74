/*
 * Putting an operation's counterpart in its place: signed for unsigned, `or` for `and`, `<=` for `<`. A pass
 * that handles one mostly handles the other, by code that has had less thought. The change is made in one
 * place, or in step throughout the function.
 */
#include "generators/mutator/mutations.h"

enum { MAX_PAIRS = 6 };

/* Each list holds pairs. `names` are of intrinsics and library functions, separated by spaces. */
struct counterparts {
    uint8_t opcodes[2 * MAX_PAIRS], predicates[2 * MAX_PAIRS], float_predicates[2 * MAX_PAIRS];
    const char *names;
    bool swaps_wrap_flags;
};

static const struct counterparts signedness = {
    .opcodes = {LLVMSDiv, LLVMUDiv, LLVMSRem, LLVMURem, LLVMAShr, LLVMLShr, LLVMSExt, LLVMZExt, LLVMSIToFP,
                LLVMUIToFP, LLVMFPToSI, LLVMFPToUI},
    .predicates = {LLVMIntSLT, LLVMIntULT, LLVMIntSLE, LLVMIntULE, LLVMIntSGT, LLVMIntUGT, LLVMIntSGE,
                   LLVMIntUGE},
    .float_predicates = {LLVMRealOEQ, LLVMRealUEQ, LLVMRealONE, LLVMRealUNE, LLVMRealOLT, LLVMRealULT,
                         LLVMRealOLE, LLVMRealULE, LLVMRealOGT, LLVMRealUGT, LLVMRealOGE, LLVMRealUGE},
    .names = "smin umin smax umax scmp ucmp sadd uadd ssub usub smul umul sshl ushl fptosi fptoui minnum "
             "minimum maxnum maximum fmin fminimum fmax fmaximum",
    .swaps_wrap_flags = true,
};

static const struct counterparts direction = {
    .opcodes = {LLVMShl, LLVMLShr},
    .predicates = {LLVMIntSLT, LLVMIntSGT, LLVMIntSLE, LLVMIntSGE, LLVMIntULT, LLVMIntUGT, LLVMIntULE,
                   LLVMIntUGE},
    .float_predicates = {LLVMRealOLT, LLVMRealOGT, LLVMRealOLE, LLVMRealOGE, LLVMRealULT, LLVMRealUGT,
                         LLVMRealULE, LLVMRealUGE},
    .names = "smin smax umin umax minnum maxnum minimum maximum fmin fmax fshl fshr ctlz cttz floor ceil "
             "strchr strrchr memchr memrchr",
};

static const struct counterparts strictness = {
    .predicates = {LLVMIntSLT, LLVMIntSLE, LLVMIntSGT, LLVMIntSGE, LLVMIntULT, LLVMIntULE, LLVMIntUGT,
                   LLVMIntUGE},
    .float_predicates = {LLVMRealOLT, LLVMRealOLE, LLVMRealOGT, LLVMRealOGE, LLVMRealULT, LLVMRealULE,
                         LLVMRealUGT, LLVMRealUGE},
    .names = "memcpy memmove memcmp bcmp strcpy stpcpy strncpy stpncpy strspn strcspn round roundeven trunc "
             "rint fma fmuladd",
};

static const struct counterparts negation = {
    .opcodes = {LLVMAnd, LLVMOr},
    .predicates = {LLVMIntEQ, LLVMIntNE, LLVMIntSLT, LLVMIntSGE, LLVMIntSGT, LLVMIntSLE, LLVMIntULT,
                   LLVMIntUGE, LLVMIntUGT, LLVMIntULE},
    .float_predicates = {LLVMRealOEQ, LLVMRealUNE, LLVMRealONE, LLVMRealUEQ, LLVMRealOLT, LLVMRealUGE,
                         LLVMRealOLE, LLVMRealUGT, LLVMRealOGT, LLVMRealULE, LLVMRealOGE, LLVMRealULT},
    .names = "and or",
};

static const struct counterparts inverses = {
    .opcodes = {LLVMAdd, LLVMSub, LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv, LLVMSDiv, LLVMSRem, LLVMUDiv,
                LLVMURem},
    .names = "sadd ssub uadd usub strncmp memcmp",
};

static const struct counterparts alike = {
    .opcodes = {LLVMOr, LLVMXor, LLVMAdd, LLVMMul, LLVMFAdd, LLVMFMul},
    .names = "or xor add mul fadd fmul strcpy strcat",
};

static const struct counterparts sums = {
    .opcodes = {LLVMAdd, LLVMOr},
    .names = "add or",
};

static LLVMValueRef put_in_place(LLVMValueRef inst, LLVMValueRef new)
{
    inst_set_flags(new, inst_flags(inst));
    value_take_name(new, inst);
    inst_replace_and_erase(inst, new);
    return new;
}

LLVMValueRef with_predicate(struct builder *b, LLVMValueRef compare, unsigned predicate)
{
    LLVMValueRef left = operand(compare, 0), right = operand(compare, 1);
    LLVMPositionBuilderBefore(b->ir, compare);
    return put_in_place(compare, inst_opcode(compare) == LLVMICmp
                                     ? LLVMBuildICmp(b->ir, predicate, left, right, "")
                                     : LLVMBuildFCmp(b->ir, predicate, left, right, ""));
}

/* 0 if it has none. */
static unsigned other_predicate(const struct counterparts *table, LLVMValueRef compare)
{
    bool of_floats = inst_opcode(compare) == LLVMFCmp;
    const uint8_t *pairs = of_floats ? table->float_predicates : table->predicates;
    unsigned old = of_floats ? LLVMGetFCmpPredicate(compare) : LLVMGetICmpPredicate(compare);
    for (unsigned i = 0; i < 2 * MAX_PAIRS && pairs[i]; i++)
        if (pairs[i] == old)
            return pairs[i ^ 1];
    return 0;
}

/* The name with one of the words between its dots replaced, or NULL. */
static char *other_name(const struct counterparts *table, const char *name)
{
    g_auto(GStrv) words = g_strsplit(name, ".", 0), pairs = g_strsplit(table->names, " ", 0);
    for (char **word = words; *word; word++) {
        for (unsigned i = 0; pairs[i]; i++) {
            if (g_str_equal(pairs[i], *word)) {
                g_free(*word);
                *word = g_strdup(pairs[i ^ 1]);
                return g_strjoinv(".", words);
            }
        }
    }
    return NULL;
}

/* An intrinsic's counterpart has its type, unless it belongs to a target or has a longer name. */
static LLVMValueRef intrinsic_sibling(struct builder *b, LLVMValueRef callee, const char *name)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    if (!id)
        return NULL;
    g_autofree char *old_base = intrinsic_base_name(LLVMGetIntrinsicID(callee)),
                    *base = intrinsic_base_name(id);
    if (!g_str_equal(value_name(callee) + strlen(old_base), name + strlen(base)) ||
        !LLVMIntrinsicIsOverloaded(id))
        return NULL;
    LLVMValueRef known = LLVMGetNamedFunction(b->module, name);
    return known ? known : LLVMAddFunction(b->module, name, LLVMGlobalGetValueType(callee));
}

static bool exchange_callee(struct builder *b, const struct counterparts *table, LLVMValueRef call)
{
    LLVMValueRef callee = call_direct_callee(call);
    if (!callee || !LLVMIsDeclaration(callee) || !(LLVMGetIntrinsicID(callee) || function_is_library(callee)))
        return false;
    g_autofree char *name = other_name(table, value_name(callee));
    LLVMValueRef other = !name ? NULL
                         : LLVMGetIntrinsicID(callee)
                             ? intrinsic_sibling(b, callee, name)
                             : library_sibling(b, callee, name, LLVMGlobalGetValueType(callee));
    if (other)
        LLVMSetOperand(call, operand_count(call) - 1, other);
    return other != NULL;
}

static bool exchange(struct builder *b, const struct counterparts *table, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    if (opcode == LLVMCall)
        return exchange_callee(b, table, inst);
    if (LLVMIsACmpInst(inst))
        return other_predicate(table, inst) && with_predicate(b, inst, other_predicate(table, inst));
    for (unsigned i = 0; i < 2 * MAX_PAIRS; i++) {
        if (table->opcodes[i] != opcode)
            continue;
        LLVMPositionBuilderBefore(b->ir, inst);
        put_in_place(
            inst, LLVMIsACastInst(inst)
                      ? LLVMBuildCast(b->ir, table->opcodes[i ^ 1], operand(inst, 0), LLVMTypeOf(inst), "")
                      : LLVMBuildBinOp(b->ir, table->opcodes[i ^ 1], operand(inst, 0), operand(inst, 1), ""));
        return true;
    }
    unsigned flags = inst_flags(inst), wraps = flags & (FLAG_NSW | FLAG_NUW);
    if (!table->swaps_wrap_flags || opcode == LLVMGetElementPtr || (wraps != FLAG_NSW && wraps != FLAG_NUW))
        return false;
    inst_set_flags(inst, flags ^ (FLAG_NSW | FLAG_NUW));
    return true;
}

/* In the site's instruction alone, in all with its opcode, or in all. */
static bool exchange_from_site(struct site *site, const struct counterparts *table)
{
    struct builder *b = site->b;
    unsigned extent = below(b, 5);
    value_vec others = {0};
    FOR_EACH_INST_IN_FUNCTION(inst, site->function)
        if (inst != site->inst &&
            (extent > 2 || (extent == 2 && inst_opcode(inst) == inst_opcode(site->inst))))
            VEC_PUSH(&b->arena, &others, inst);
    if (!exchange(b, table, site->inst))
        return false;
    VEC_FOR_EACH(inst, &others)
        exchange(b, table, *inst);
    return true;
}

bool flip_signedness(struct site *site)
{
    return exchange_from_site(site, &signedness);
}

bool use_counterpart(struct site *site)
{
    static const struct counterparts *const tables[] = {&direction, &strictness, &negation,
                                                        &inverses,  &alike,      &sums};
    return exchange_from_site(site, PICK(site->b, tables));
}

static void swap_operands(LLVMValueRef inst, unsigned first, unsigned second)
{
    LLVMValueRef value = operand(inst, first);
    LLVMSetOperand(inst, first, operand(inst, second));
    LLVMSetOperand(inst, second, value);
}

/* The same comparison in another form: mirrored, or negated along with the branches and selects on it. */
bool restate_comparison(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef inst = site->inst;
    if (!LLVMIsACmpInst(inst))
        return false;
    if (chance(b, 40)) {
        swap_operands(inst, 0, 1);
        exchange(b, &direction, inst);
        return true;
    }
    if (!other_predicate(&negation, inst))
        return false;
    value_vec users = {0};
    FOR_EACH_USE(use, inst)
        if (!use_operand_index(use) &&
            (inst_opcode(LLVMGetUser(use)) == LLVMSelect || inst_opcode(LLVMGetUser(use)) == LLVMBr))
            VEC_PUSH(&b->arena, &users, LLVMGetUser(use));
    VEC_FOR_EACH(user, &users)
        swap_operands(*user, 1, 2);
    return exchange(b, &negation, inst);
}
