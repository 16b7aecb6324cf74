/* Code on scalable vectors, as the vectorizers and the intrinsics of SVE and RVV lead to. */
#include "generators/builder/shapes/vector_chain.h"

static void step_operator(struct chain *c)
{
    LLVMOpcode opcode = some_opcode(c->b, c->element);
    LLVMValueRef right = chain_right_operand(c, opcode);
    chain_advance(c, LLVMBuildBinOp(c->b->ir, opcode, c->last, right, ""));
}

static void step_select(struct chain *c)
{
    LLVMValueRef test = chance(c->b, 20) ? condition(c->b)->ref : chain_mask(c);
    LLVMValueRef arms[] = {c->last, chain_operand(c, c->element)};
    bool swaps = chance(c->b, 50);
    chain_advance(c, LLVMBuildSelect(c->b->ir, test, arms[swaps], arms[!swaps], ""));
}

static void step_cast(struct chain *c)
{
    LLVMOpcode opcode;
    struct type *element = chain_cast_target(c, &opcode);
    chain_advance(c, element ? LLVMBuildCast(c->b->ir, opcode, c->last, chain_type(c, element), "")
                             : LLVMBuildFreeze(c->b->ir, c->last, ""));
}

static void step_minimum(struct chain *c)
{
    static const char *const of_integers[] = {"llvm.smin", "llvm.smax",     "llvm.umin",
                                              "llvm.umax", "llvm.uadd.sat", "llvm.ssub.sat"};
    static const char *const of_floats[] = {"llvm.minnum", "llvm.maximum", "llvm.copysign"};
    const char *name = c->element->kind == KIND_FLOAT ? PICK(c->b, of_floats) : PICK(c->b, of_integers);
    LLVMValueRef other = chain_operand(c, c->element);
    chain_advance(c, CHAIN_CALL(c, name, OVERLOADS(LLVMTypeOf(other)), c->last, other));
}

/* The same bits in lanes of half or twice the width. */
static void step_regroup(struct chain *c)
{
    unsigned bits = c->element->bits;
    bool splits = c->lanes == 1 || bits > 32 || chance(c->b, 50);
    if (splits && (bits % 2 || bits < 4 || c->lanes >= 16))
        return;
    c->lanes = splits ? c->lanes * 2 : c->lanes / 2;
    chain_advance(c, LLVMBuildBitCast(c->b->ir, c->last,
                                      chain_type(c, int_type(c->b, splits ? bits / 2 : bits * 2)), ""));
}

/* Mostly a lane that every vscale has, or the last one. */
static LLVMValueRef some_lane(struct chain *c)
{
    struct builder *b = c->b;
    if (chance(b, 25))
        return chain_keep(c, LLVMBuildSub(b->ir, chain_scaled(c, 32, c->lanes), chain_number(c, 32, 1), ""));
    unsigned bound = chance(b, 25) ? 4 * c->lanes : c->lanes;
    return chance(b, 20) ? index_below(b, bound)->ref : chain_number(c, 64, below(b, bound));
}

static void step_insert(struct chain *c)
{
    LLVMValueRef scalar = operand_of(c->b, c->element)->ref, lane = some_lane(c);
    chain_advance(c, LLVMBuildInsertElement(c->b->ir, c->last, scalar, lane, ""));
}

static void step_broadcast(struct chain *c)
{
    LLVMValueRef zeros = LLVMConstNull(chain_type(c, int_type(c->b, 32)));
    chain_advance(c,
                  LLVMBuildShuffleVector(c->b->ir, c->last, LLVMGetPoison(LLVMTypeOf(c->last)), zeros, ""));
}

static void step_reverse(struct chain *c)
{
    chain_advance(c, CHAIN_CALL(c, "llvm.vector.reverse", OVERLOADS(LLVMTypeOf(c->last)), c->last));
}

static void step_splice(struct chain *c)
{
    if (c->b->llvm_version < 22)
        return;
    bool is_right = chance(c->b, 60);
    LLVMValueRef shift = chain_number(c, 32, below(c->b, c->lanes) + is_right),
                 other = chain_operand(c, c->element);
    chain_advance(c, CHAIN_CALL(c, is_right ? "llvm.vector.splice.right" : "llvm.vector.splice.left",
                                OVERLOADS(LLVMTypeOf(other)), other, c->last, shift));
}

static void step_compress(struct chain *c)
{
    LLVMValueRef mask = chain_mask(c), rest = chain_operand(c, c->element);
    chain_advance(c, CHAIN_CALL(c, "llvm.experimental.vector.compress", OVERLOADS(LLVMTypeOf(rest)), c->last,
                                mask, rest));
}

static void step_interleave(struct chain *c)
{
    if (c->lanes == 1 || (c->lanes < 16 && chance(c->b, 50))) {
        LLVMValueRef other = chain_operand(c, c->element);
        c->lanes *= 2;
        chain_advance(c, CHAIN_CALL(c, "llvm.vector.interleave2", OVERLOADS(chain_type(c, c->element)),
                                    c->last, other));
        return;
    }
    LLVMValueRef halves =
        chain_keep(c, CHAIN_CALL(c, "llvm.vector.deinterleave2", OVERLOADS(LLVMTypeOf(c->last)), c->last));
    c->lanes /= 2;
    unsigned first = chance(c->b, 50);
    chain_keep(c, LLVMBuildExtractValue(c->b->ir, halves, !first, ""));
    chain_advance(c, LLVMBuildExtractValue(c->b->ir, halves, first, ""));
}

/* Takes a part, fixed or scalable, and perhaps puts it into another vector. */
static void step_subvector(struct chain *c)
{
    struct builder *b = c->b;
    bool is_fixed = chance(b, 50);
    unsigned halvings = below(b, 3), lanes = MAX(c->lanes >> halvings, 1),
             places = c->lanes / lanes * (is_fixed && chance(b, 20) ? 2 : 1);
    LLVMTypeRef whole = LLVMTypeOf(c->last),
                part_type = (is_fixed ? LLVMVectorType : LLVMScalableVectorType)(c->element->ref, lanes);
    LLVMValueRef from = chain_number(c, 64, (int64_t)lanes * below(b, places)),
                 to = chain_number(c, 64, (int64_t)lanes * below(b, places));
    LLVMValueRef part =
        chain_keep(c, CHAIN_CALL(c, "llvm.vector.extract", OVERLOADS(part_type, whole), c->last, from));
    if (!is_fixed && chance(b, 40)) {
        c->lanes = lanes;
        c->last = part;
        return;
    }
    LLVMValueRef rest = chain_operand(c, c->element);
    chain_advance(c, CHAIN_CALL(c, "llvm.vector.insert", OVERLOADS(whole, part_type), rest, part, to));
}

/* Slot 0 or 1 of two vectors in a row, by either way to write its address. */
static LLVMValueRef slot_address(struct chain *c, LLVMValueRef slots, unsigned slot)
{
    if (!slot)
        return slots;
    bool in_bytes = chance(c->b, 50);
    LLVMValueRef offset = in_bytes ? chain_scaled(c, c->b->index->bits, c->lanes * c->element->size_bytes)
                                   : chain_number(c, 64, 1);
    return chain_keep(c, LLVMBuildGEP2(c->b->ir, in_bytes ? int_type(c->b, 8)->ref : LLVMTypeOf(c->last),
                                       slots, &offset, 1, ""));
}

static LLVMValueRef element_aligned(const struct chain *c, LLVMValueRef access)
{
    LLVMSetAlignment(access, c->element->align_bytes);
    return access;
}

/* An access of fixed size at a fixed offset, which overlaps one slot or the other depending on vscale. */
static void access_fixed_part(struct chain *c, LLVMValueRef slots)
{
    struct builder *b = c->b;
    struct type *type = chance(b, 50) ? c->element : vector_type(b, c->element, c->lanes);
    LLVMValueRef index = chain_number(c, 64, below(b, c->lanes + 1));
    LLVMValueRef address = chain_keep(c, LLVMBuildGEP2(b->ir, c->element->ref, slots, &index, 1, ""));
    emit(b, element_aligned(c, chance(b, 50) ? LLVMBuildLoad2(b->ir, type->ref, address, "")
                                             : LLVMBuildStore(b->ir, operand_of(b, type)->ref, address)));
}

/* Spills two vectors to the stack and reloads one. */
static void step_spill(struct chain *c)
{
    struct builder *b = c->b;
    if (c->element->bits != 8 * c->element->size_bytes)
        return;
    LLVMTypeRef type = LLVMTypeOf(c->last), members[] = {type, type};
    LLVMValueRef slots =
        chance(b, 35)   ? LLVMBuildAlloca(b->ir, LLVMStructTypeInContext(b->context, members, 2, false), "")
        : chance(b, 50) ? LLVMBuildAlloca(b->ir, LLVMScalableVectorType(c->element->ref, 2 * c->lanes), "")
                        : LLVMBuildArrayAlloca(b->ir, type, chain_number(c, 32, 2), "");
    LLVMValueRef entry = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(b->frame.function));
    if (entry != slots)
        inst_move_before(slots, entry);
    b->instructions++;
    unsigned first = chance(b, 30);
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef value = i ? chain_operand(c, c->element) : c->last,
                     address = slot_address(c, slots, first ^ i);
        emit(b, element_aligned(c, LLVMBuildStore(b->ir, value, address)));
    }
    if (chance(b, 60))
        access_fixed_part(c, slots);
    LLVMValueRef address = slot_address(c, slots, first ^ chance(b, 25));
    c->lanes /= c->lanes > 1 && chance(b, 25) ? 2 : 1;
    struct type *element = chance(b, 25) ? int_type(b, c->element->bits) : c->element;
    chain_advance(c, element_aligned(c, LLVMBuildLoad2(b->ir, chain_type(c, element), address, "")));
}

/* Writes or reads as many lanes as an array has. */
static void step_masked_access(struct chain *c)
{
    unsigned count;
    bool writes = chance(c->b, 50);
    struct value *array = chain_array(c, writes, &count);
    if (!array)
        return;
    LLVMTypeRef type = LLVMTypeOf(c->last);
    LLVMValueRef end = chain_number(c, 64, chance(c->b, 30) ? between(c->b, 0, count) : count);
    LLVMValueRef mask = chain_keep(c, CHAIN_CALL(c, "llvm.get.active.lane.mask",
                                                 OVERLOADS(chain_type(c, c->b->boolean), LLVMTypeOf(end)),
                                                 chain_number(c, 64, 0), end));
    if (writes)
        emit(c->b, chain_aligned(c,
                                 CHAIN_CALL(c, "llvm.masked.store", OVERLOADS(type, array->type->ref),
                                            c->last, array->ref, mask),
                                 1, array));
    LLVMValueRef rest = writes ? chain_operand(c, c->element) : c->last;
    chain_advance(c, chain_aligned(c,
                                   CHAIN_CALL(c, "llvm.masked.load", OVERLOADS(type, array->type->ref),
                                              array->ref, mask, rest),
                                   0, array));
}

static LLVMValueRef reduce(struct chain *c, LLVMValueRef vector, bool is_float)
{
    static const char *const of_integers[] = {"llvm.vector.reduce.add",  "llvm.vector.reduce.add",
                                              "llvm.vector.reduce.mul",  "llvm.vector.reduce.and",
                                              "llvm.vector.reduce.or",   "llvm.vector.reduce.xor",
                                              "llvm.vector.reduce.smax", "llvm.vector.reduce.umin"};
    if (!is_float || chance(c->b, 40))
        return CHAIN_CALL(c, is_float ? "llvm.vector.reduce.fmaximum" : PICK(c->b, of_integers),
                          OVERLOADS(LLVMTypeOf(vector)), vector);
    LLVMValueRef start = operand_of(c->b, c->element)->ref;
    return CHAIN_CALL(c, "llvm.vector.reduce.fadd", OVERLOADS(LLVMTypeOf(vector)), start, vector);
}

/* A scalar or a fixed vector, or NULL. */
static LLVMValueRef summarize(struct chain *c)
{
    struct builder *b = c->b;
    LLVMTypeRef type = LLVMTypeOf(c->last);
    switch (below(b, 12)) {
    case 0:
    case 1:
    case 2: return LLVMBuildExtractElement(b->ir, c->last, some_lane(c), "");
    case 3:
    case 4: return reduce(c, c->last, c->element->kind == KIND_FLOAT);
    case 5: return reduce(c, chain_mask(c), false);
    case 6:
        return CHAIN_CALL(c, "llvm.vector.extract",
                          OVERLOADS(vector_type(b, c->element, c->lanes)->ref, type), c->last,
                          chain_number(c, 64, 0));
    case 7: {
        LLVMValueRef mask = chain_mask(c), is_partial = chain_number(c, 1, chance(b, 30));
        return CHAIN_CALL(c, "llvm.experimental.cttz.elts", OVERLOADS(int_type(b, 32)->ref, LLVMTypeOf(mask)),
                          mask, is_partial);
    }
    case 8: {
        LLVMValueRef mask = chain_mask(c), otherwise = operand_of(b, c->element)->ref;
        return CHAIN_CALL(c, "llvm.experimental.vector.extract.last.active", OVERLOADS(type), c->last, mask,
                          otherwise);
    }
    default: return NULL;
    }
}

void emit_scalable(struct builder *b)
{
    static void (*const steps[])(struct chain *) = {
        step_operator,  step_operator, step_operator, step_operator,     step_select,   step_select,
        step_cast,      step_cast,     step_minimum,  step_regroup,      step_insert,   step_insert,
        step_broadcast, step_reverse,  step_reverse,  step_splice,       step_compress, step_interleave,
        step_subvector, step_spill,    step_spill,    step_masked_access};
    if (b->llvm_version < CHAINS_SINCE || !target_takes_scalable_vectors(b)) {
        emit_arithmetic(b);
        return;
    }
    if (chance(b, 12)) { /* for the builder's own arithmetic */
        emit(b, call_intrinsic(b, "llvm.vscale", &some_int_type(b)->ref, 1, NULL, 0));
        return;
    }
    struct chain c = chain_begin(b, true);
    for (unsigned count = between(b, 1, 4); count; count = has_room(b) ? count - 1 : 0)
        PICK(b, steps)(&c);
    LLVMValueRef result = summarize(&c);
    if (result)
        emit_annotated(b, result);
    else
        chain_observe(&c, c.last);
}
