/*
 * Chains of llvm.vp.* calls, on fixed or scalable vectors. Lanes that are switched off are poison, so a chain
 * keeps to one mask and one length, and ends with a call that leaves those lanes out.
 */
#include "generators/builder/shapes/vector_chain.h"

static LLVMValueRef some_length(struct chain *c)
{
    struct builder *b = c->b;
    switch (below(b, 6)) {
    case 0:
    case 1: return chain_scaled(c, 32, c->lanes);
    case 2: return chain_number(c, 32, between(b, 0, c->lanes));
    case 3: {
        struct value *count = index_below(b, c->lanes + 1);
        return use(b, convert(b, count, int_type(b, 32)));
    }
    default: {
        LLVMValueRef count =
            chance(b, 50) ? index_below(b, 4 * c->lanes)->ref : operand_of(b, some_int_type(b))->ref;
        return chain_keep(c, CHAIN_CALL(c, "llvm.experimental.get.vector.length",
                                        OVERLOADS(LLVMTypeOf(count)), count, chain_number(c, 32, c->lanes),
                                        chain_number(c, 1, c->is_scalable)));
    }
    }
}

static LLVMValueRef all_lanes(const struct chain *c)
{
    return LLVMConstAllOnes(chain_type(c, c->b->boolean));
}

static const char *name_for(LLVMOpcode opcode)
{
    static const char *const names[] = {
        [LLVMAdd] = "llvm.vp.add",         [LLVMSub] = "llvm.vp.sub",       [LLVMMul] = "llvm.vp.mul",
        [LLVMUDiv] = "llvm.vp.udiv",       [LLVMSDiv] = "llvm.vp.sdiv",     [LLVMURem] = "llvm.vp.urem",
        [LLVMSRem] = "llvm.vp.srem",       [LLVMShl] = "llvm.vp.shl",       [LLVMLShr] = "llvm.vp.lshr",
        [LLVMAShr] = "llvm.vp.ashr",       [LLVMAnd] = "llvm.vp.and",       [LLVMOr] = "llvm.vp.or",
        [LLVMXor] = "llvm.vp.xor",         [LLVMFAdd] = "llvm.vp.fadd",     [LLVMFSub] = "llvm.vp.fsub",
        [LLVMFMul] = "llvm.vp.fmul",       [LLVMFDiv] = "llvm.vp.fdiv",     [LLVMFRem] = "llvm.vp.frem",
        [LLVMTrunc] = "llvm.vp.trunc",     [LLVMZExt] = "llvm.vp.zext",     [LLVMSExt] = "llvm.vp.sext",
        [LLVMFPTrunc] = "llvm.vp.fptrunc", [LLVMFPExt] = "llvm.vp.fpext",   [LLVMFPToUI] = "llvm.vp.fptoui",
        [LLVMFPToSI] = "llvm.vp.fptosi",   [LLVMUIToFP] = "llvm.vp.uitofp", [LLVMSIToFP] = "llvm.vp.sitofp"};
    return names[opcode];
}

static void step_operator(struct chain *c)
{
    LLVMOpcode opcode = some_opcode(c->b, c->element);
    LLVMValueRef right = chain_right_operand(c, opcode);
    chain_advance(c, chance(c->b, 20) ? LLVMBuildBinOp(c->b->ir, opcode, c->last, right, "")
                                      : CHAIN_CALL(c, name_for(opcode), OVERLOADS(LLVMTypeOf(right)), c->last,
                                                   right, c->mask, c->length));
}

static void step_function(struct chain *c)
{
    static const struct function {
        const char *name;
        unsigned operands;
        bool has_flag;
    } of_integers[] = {{"llvm.vp.smin", 2, false},      {"llvm.vp.smax", 2, false},
                       {"llvm.vp.umin", 2, false},      {"llvm.vp.umax", 2, false},
                       {"llvm.vp.uadd.sat", 2, false},  {"llvm.vp.ssub.sat", 2, false},
                       {"llvm.vp.fshl", 3, false},      {"llvm.vp.fshr", 3, false},
                       {"llvm.vp.abs", 1, true},        {"llvm.vp.ctlz", 1, true},
                       {"llvm.vp.cttz", 1, true},       {"llvm.vp.ctpop", 1, false},
                       {"llvm.vp.bitreverse", 1, false}},
      of_floats[] = {{"llvm.vp.fneg", 1, false},        {"llvm.vp.fabs", 1, false},
                     {"llvm.vp.sqrt", 1, false},        {"llvm.vp.floor", 1, false},
                     {"llvm.vp.roundtozero", 1, false}, {"llvm.vp.copysign", 2, false},
                     {"llvm.vp.minnum", 2, false},      {"llvm.vp.maximum", 2, false},
                     {"llvm.vp.fma", 3, false},         {"llvm.vp.fmuladd", 3, false}};
    struct function function =
        c->element->kind == KIND_FLOAT ? PICK(c->b, of_floats) : PICK(c->b, of_integers);
    LLVMValueRef arguments[5] = {c->last};
    unsigned count = 1;
    while (count < function.operands)
        arguments[count++] = chain_operand(c, c->element);
    if (function.has_flag)
        arguments[count++] = chain_number(c, 1, chance(c->b, 30));
    arguments[count++] = c->mask;
    arguments[count++] = c->length;
    chain_advance(c, call_intrinsic(c->b, function.name, OVERLOADS(LLVMTypeOf(c->last)), arguments, count));
}

static void step_cast(struct chain *c)
{
    LLVMOpcode opcode;
    struct type *element = chain_cast_target(c, &opcode);
    if (element)
        chain_advance(c,
                      CHAIN_CALL(c, name_for(opcode), OVERLOADS(chain_type(c, element), LLVMTypeOf(c->last)),
                                 c->last, c->mask, c->length));
}

static LLVMValueRef predicated_compare(struct chain *c, LLVMValueRef other)
{
    static const char *const of_integers[] = {"eq",  "ne",  "ugt", "uge", "ult",
                                              "ule", "sgt", "sge", "slt", "sle"};
    static const char *const of_floats[] = {"oeq", "ogt", "ole", "one", "ord",
                                            "uno", "ueq", "uge", "ult", "une"};
    bool is_float = c->element->kind == KIND_FLOAT;
    const char *name = is_float ? PICK(c->b, of_floats) : PICK(c->b, of_integers);
    LLVMValueRef predicate =
        LLVMMetadataAsValue(c->b->context, LLVMMDStringInContext2(c->b->context, name, strlen(name)));
    return chain_keep(c,
                      CHAIN_CALL(c, is_float ? "llvm.vp.fcmp" : "llvm.vp.icmp", OVERLOADS(LLVMTypeOf(other)),
                                 c->last, other, predicate, c->mask, c->length));
}

static void step_select(struct chain *c)
{
    LLVMValueRef other = chain_operand(c, c->element),
                 test = chance(c->b, 50) ? predicated_compare(c, other) : chain_mask(c);
    chain_advance(c, CHAIN_CALL(c, chance(c->b, 50) ? "llvm.vp.select" : "llvm.vp.merge",
                                OVERLOADS(LLVMTypeOf(other)), test, c->last, other, c->length));
}

static void step_reverse(struct chain *c)
{
    chain_advance(c, CHAIN_CALL(c, "llvm.experimental.vp.reverse", OVERLOADS(LLVMTypeOf(c->last)), c->last,
                                c->mask, c->length));
}

/* As for a recurrence: the last lane of a whole earlier vector comes first. */
static void step_splice(struct chain *c)
{
    LLVMValueRef earlier = chain_operand(c, c->element), whole = chain_scaled(c, 32, c->lanes);
    LLVMValueRef offset = chain_number(c, 32, chance(c->b, 60) ? -1 : (int)below(c->b, c->lanes));
    chain_advance(c, CHAIN_CALL(c, "llvm.experimental.vp.splice", OVERLOADS(LLVMTypeOf(earlier)), earlier,
                                c->last, offset, c->mask, whole, c->length));
}

/* From here on the chain has no more lanes than the array. */
static struct value *fitted_array(struct chain *c, bool writing, unsigned *count)
{
    struct value *array = chain_array(c, writing, count);
    if (array && c->is_scalable)
        c->length = chain_keep(c, CHAIN_CALL(c, "llvm.umin", OVERLOADS(LLVMTypeOf(c->length)), c->length,
                                             chain_number(c, 32, *count)));
    return array;
}

enum layout { CONTIGUOUS, STRIDED, SCATTERED };

/* Loads or stores the lanes in order, backwards, all at one place, or through a vector of pointers. */
static LLVMValueRef access_array(struct chain *c, struct value *array, unsigned count, bool writes)
{
    static const char *const names[][2] = {
        {"llvm.vp.load", "llvm.vp.store"},
        {"llvm.experimental.vp.strided.load", "llvm.experimental.vp.strided.store"},
        {"llvm.vp.gather", "llvm.vp.scatter"}};
    struct builder *b = c->b;
    enum layout layout = chance(b, 50) ? CONTIGUOUS : between(b, STRIDED, SCATTERED);
    int direction = layout == STRIDED ? (int)below(b, 3) - 1 : 1;
    LLVMValueRef address = use(b, element_address(b, array, c->element, direction < 0 ? (int)count - 1 : 0));
    if (layout == SCATTERED) {
        LLVMValueRef steps =
            chain_keep(c, call_intrinsic(b, "llvm.stepvector", OVERLOADS(chain_type(c, b->index)), NULL, 0));
        address = chain_keep(c, LLVMBuildGEP2(b->ir, c->element->ref, address, &steps, 1, ""));
    }
    LLVMValueRef arguments[5] = {c->last};
    unsigned given = writes;
    arguments[given++] = address;
    if (layout == STRIDED)
        arguments[given++] = int_constant(b->index->ref, (int64_t)direction * c->element->size_bytes);
    arguments[given++] = c->mask;
    arguments[given++] = c->length;
    LLVMTypeRef overloads[] = {LLVMTypeOf(c->last), LLVMTypeOf(address), b->index->ref};
    return chain_aligned(
        c, call_intrinsic(b, names[layout][writes], overloads, 2 + (layout == STRIDED), arguments, given),
        writes, array);
}

/* Loads another operand, perhaps from where `last` was just stored. */
static void step_load(struct chain *c)
{
    unsigned count;
    bool stores_first = chance(c->b, 40);
    struct value *array = fitted_array(c, stores_first, &count);
    if (!array)
        return;
    if (stores_first)
        emit(c->b, access_array(c, array, count, true));
    chain_advance(c, access_array(c, array, count, false));
}

static void end_with_reduction(struct chain *c)
{
    static const char *const of_integers[] = {
        "llvm.vp.reduce.add",  "llvm.vp.reduce.mul",  "llvm.vp.reduce.and",
        "llvm.vp.reduce.or",   "llvm.vp.reduce.xor",  "llvm.vp.reduce.smin",
        "llvm.vp.reduce.smax", "llvm.vp.reduce.umin", "llvm.vp.reduce.umax"};
    static const char *const of_floats[] = {"llvm.vp.reduce.fadd",     "llvm.vp.reduce.fmul",
                                            "llvm.vp.reduce.fmin",     "llvm.vp.reduce.fmax",
                                            "llvm.vp.reduce.fminimum", "llvm.vp.reduce.fmaximum"};
    const char *name = c->element->kind == KIND_FLOAT ? PICK(c->b, of_floats) : PICK(c->b, of_integers);
    LLVMValueRef start = operand_of(c->b, c->element)->ref;
    emit_annotated(c->b,
                   CHAIN_CALL(c, name, OVERLOADS(LLVMTypeOf(c->last)), start, c->last, c->mask, c->length));
}

static void end_with_search(struct chain *c)
{
    LLVMValueRef found = predicated_compare(c, chain_operand(c, c->element)),
                 is_partial = chain_number(c, 1, chance(c->b, 30));
    emit(c->b, CHAIN_CALL(c, "llvm.vp.cttz.elts", OVERLOADS(int_type(c->b, 32)->ref, LLVMTypeOf(found)),
                          found, is_partial, c->mask, c->length));
}

static void end_with_merge(struct chain *c)
{
    LLVMValueRef rest = chain_operand(c, c->element);
    LLVMValueRef merged =
        CHAIN_CALL(c, "llvm.vp.merge", OVERLOADS(LLVMTypeOf(rest)), c->mask, c->last, rest, c->length);
    if (!emit_annotated(c->b, merged))
        chain_observe(c, merged);
}

static void end_with_store(struct chain *c)
{
    unsigned count;
    struct value *array = fitted_array(c, true, &count);
    if (array)
        emit(c->b, access_array(c, array, count, true));
    else
        end_with_merge(c);
}

void emit_predicated(struct builder *b)
{
    static void (*const steps[])(struct chain *) = {
        step_operator, step_operator, step_operator, step_function, step_cast,
        step_select,   step_reverse,  step_reverse,  step_splice,   step_load};
    static void (*const endings[])(struct chain *) = {end_with_merge,     end_with_merge, end_with_reduction,
                                                      end_with_reduction, end_with_store, end_with_store,
                                                      end_with_search};
    if (b->llvm_version < CHAINS_SINCE) {
        emit_arithmetic(b);
        return;
    }
    struct chain c =
        chain_begin(b, target_takes_scalable_vectors(b) && sometimes(b, FEATURE_SCALABLE_VECTORS, 70));
    c.mask = chance(b, 50) ? chain_mask(&c) : all_lanes(&c);
    c.length = some_length(&c);
    for (unsigned count = between(b, 1, 3); count; count = has_room(b) ? count - 1 : 0)
        PICK(b, steps)(&c);
    PICK(b, endings)(&c);
}
