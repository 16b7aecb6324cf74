/* Control flow that only goes forward: triangles, diamonds, switches, gotos and dead ends. */
#include "generators/builder/builder.h"

#include "base/map.h"

enum { MAX_TARGETS = 5, MAX_CASES = 8 };

static void return_early(struct builder *b)
{
    b->frame.depth++;
    emit_return(b);
    b->frame.depth--;
}

/* Leaves the current block for `join`, or now and then for an outer label or the caller. */
static void leave(struct builder *b, struct block_label *join)
{
    if (sometimes(b, FEATURE_GOTOS, 15) && join->outer) {
        jump(b, join->outer);
    } else if (join->edges.count && chance(b, 12)) {
        return_early(b);
    } else {
        jump(b, join);
    }
}

static void fill_arm(struct builder *b, struct block_label *arm, unsigned most)
{
    value_set older = b->frame.value_count < MAX_VALUES ? ((value_set)1 << b->frame.value_count) - 1 : 0;
    place(b, arm);
    b->frame.guards++;
    emit_body(b, !chance(b, 25), most);
    b->frame.guards--;
    observe_unused(b, ~older & ~b->frame.everywhere, 2);
}

/* Repeats the straight code of another arm, which is what hoisting and sinking of common code look for. */
static void copy_arm(struct builder *b, LLVMBasicBlockRef model)
{
    struct map copies = {.arena = &b->arena}, values = copies;
    LLVMValueRef end = LLVMGetBasicBlockTerminator(model);
    for (LLVMValueRef inst = LLVMGetFirstInstruction(model); inst != end;
         inst = LLVMGetNextInstruction(inst)) {
        if (inst_opcode(inst) == LLVMPHI || inst_opcode(inst) == LLVMAlloca ||
            (inst_opcode(inst) == LLVMCall && LLVMGetTailCallKind(inst) == LLVMTailCallKindMustTail))
            return;
        LLVMValueRef copy = LLVMInstructionClone(inst);
        for (unsigned i = 0; i < operand_count(copy); i++) {
            LLVMValueRef mapped = map_get(&copies, operand(copy, i));
            struct value *value = map_get(&values, operand(copy, i));
            if (mapped)
                LLVMSetOperand(copy, i, value ? use(b, value) : mapped);
        }
        map_put(&values, inst, emit_copy_of(b, copy, NULL));
        map_put(&copies, inst, LLVMGetLastInstruction(current_block(b)));
    }
}

void emit_if(struct builder *b)
{
    struct value *test = condition(b);
    struct block_label *first = new_label(b), *second = chance(b, 50) ? new_label(b) : NULL,
                       *join = new_label(b);
    struct block_label *other = second ? second : chance(b, 3) ? first : join;
    bool swap = chance(b, 30);
    value_set warm[3];
    memcpy(warm, b->frame.warm, sizeof warm);
    branch(b, test, swap ? other : first, swap ? first : other);
    make_pending(b, join);
    fill_arm(b, first, 3);
    leave(b, join);
    if (second) {
        memcpy(b->frame.warm, warm, sizeof warm);
        if (sometimes(b, FEATURE_ECHOES, 50)) {
            place(b, second);
            copy_arm(b, first->block);
        } else {
            fill_arm(b, second, 3);
        }
        leave(b, join);
    }
    place(b, join);
}

struct value *either(struct builder *b, struct value *first, struct value *second)
{
    struct value *test = condition(b);
    if (!sometimes(b, FEATURE_BRANCHES, 35))
        return emit(b, LLVMBuildSelect(b->ir, test->ref, use(b, first), use(b, second), ""));
    LLVMBasicBlockRef start = current_block(b), arm = new_label(b)->block, join = new_label(b)->block;
    emit(b, LLVMBuildCondBr(b->ir, test->ref, arm, join));
    enter_block(b, arm);
    emit(b, LLVMBuildBr(b->ir, join));
    enter_block(b, join);
    LLVMValueRef phi = LLVMBuildPhi(b->ir, first->type->ref, "");
    phi_add_entry(phi, use(b, first), arm);
    phi_add_entry(phi, use(b, second), start);
    return emit(b, phi);
}

/* A test, and an operation that is defined only where the test holds. */
struct guard {
    struct value *test, *value;
    bool holds_if_true;
};

static struct guard guard_against(struct builder *b, struct value *value, LLVMIntPredicate predicate,
                                  LLVMValueRef other)
{
    bool inverted = predicate != LLVMIntULT && chance(b, 40);
    if (inverted)
        predicate = predicate == LLVMIntEQ ? LLVMIntNE : LLVMIntEQ;
    return (struct guard){emit(b, LLVMBuildICmp(b->ir, predicate, use(b, value), other, "")), value,
                          !inverted};
}

static struct guard guard_pointer(struct builder *b)
{
    struct value *pointer = pointer_to(b, 1, false);
    struct value *other = sometimes(b, FEATURE_POINTER_COMPARES, 70) ? pointer_to(b, 1, false) : pointer;
    if (sometimes(b, FEATURE_POINTER_CASTS, 30))
        other = constant_value(b, LLVMConstNull(pointer->type->ref));
    if (other == pointer || other->type != pointer->type)
        return guard_against(b, pointer, LLVMIntNE, LLVMConstNull(pointer->type->ref));
    return guard_against(b, chance(b, 70) ? towards(b, pointer, other) : pointer, LLVMIntEQ, other->ref);
}

static void use_guarded(struct builder *b, struct value *value, LLVMOpcode opcode)
{
    if (value->type->kind != KIND_POINTER) {
        binary(b, opcode, operand_of(b, value->type), value);
        return;
    }
    struct value *pointer = back_in_bounds(b, value);
    struct type *type = access_type(b, pointer);
    if (!pointer->reach.read_only && chance(b, 35))
        store(b, operand_of(b, type), pointer);
    else
        load(b, pointer, type);
}

void emit_guarded(struct builder *b)
{
    static const LLVMOpcode opcodes[] = {LLVMUDiv, LLVMSDiv, LLVMURem, LLVMSRem, LLVMShl, LLVMLShr};
    LLVMOpcode opcode = PICK(b, opcodes);
    struct guard guard;
    if (sometimes(b, FEATURE_MEMORY, 65)) {
        guard = guard_pointer(b);
    } else {
        struct value *value = variable_like(b, KIND_INT, some_int_type(b));
        bool shifts = opcode == LLVMShl || opcode == LLVMLShr;
        guard = guard_against(b, value, shifts ? LLVMIntULT : LLVMIntNE,
                              int_constant(value->type->ref, shifts ? value->type->bits : 0));
    }
    struct block_label *arm = new_label(b), *join = new_label(b);
    branch(b, guard.test, guard.holds_if_true ? arm : join, guard.holds_if_true ? join : arm);
    place(b, arm);
    b->frame.guards++;
    use_guarded(b, guard.value, opcode);
    emit_body(b, 0, 1);
    b->frame.guards--;
    jump(b, join);
    place(b, join);
}

/* Fills the arms but `join`. Each ends at the join or falls through to the next. */
static void fill_arms(struct builder *b, struct block_label **targets, unsigned count,
                      struct block_label *join)
{
    make_pending(b, join);
    unsigned most = below(b, 3);
    for (unsigned i = 0; i < count; i++) {
        if (targets[i] == join)
            continue;
        if (most)
            fill_arm(b, targets[i], most);
        else
            place(b, targets[i]);
        if (i + 1 < count && chance(b, 15))
            jump(b, targets[i + 1]);
        else if (i + 1 == count && join->edges.count && sometimes(b, FEATURE_UNREACHABLE, 25))
            emit(b, LLVMBuildUnreachable(b->ir));
        else
            leave(b, join);
    }
    place(b, join);
}

static unsigned choose_targets(struct builder *b, struct block_label **targets, struct block_label *join)
{
    unsigned count = between(b, 2, MAX_TARGETS);
    for (unsigned i = 0; i < count; i++)
        targets[i] = chance(b, 20) ? join : new_label(b);
    return count;
}

bool switch_has_case(LLVMValueRef inst, LLVMValueRef value)
{
    for (unsigned i = 1; i < LLVMGetNumSuccessors(inst); i++)
        if (LLVMGetSwitchCaseValue(inst, i) == value)
            return true;
    return false;
}

void emit_switch(struct builder *b)
{
    struct block_label *targets[MAX_TARGETS], *join = new_label(b);
    struct value *value = chance(b, 20) ? index_below(b, 4) : variable_like(b, KIND_INT, some_int_type(b));
    unsigned count = choose_targets(b, targets, join),
             cases = count - 1 + below(b, MAX_CASES - MAX_TARGETS + 1);
    LLVMValueRef tested = chance(b, 5) ? defined_constant(b, value->type->ref) : value->ref;
    LLVMValueRef inst = LLVMBuildSwitch(b->ir, tested, edge_to(b, targets[count - 1]), cases);
    static const uint8_t strides[] = {1, 1, 1, 0, 0, 2, 4};
    uint64_t number = chance(b, 50) ? some_number(b, value->type->bits) : 0, stride = PICK(b, strides);
    for (unsigned i = 0; i < cases;
         i++, number = stride ? number + stride : some_number(b, value->type->bits)) {
        LLVMValueRef constant = int_constant(value->type->ref, (int64_t)number);
        struct block_label *target = targets[i < count - 1 ? i : below(b, count)];
        if (b->frame.pending && i >= count - 1 && sometimes(b, FEATURE_GOTOS, 40))
            target = b->frame.pending;
        if (!switch_has_case(inst, constant))
            LLVMAddCase(inst, constant, edge_to(b, target));
    }
    emit_annotated(b, inst);
    fill_arms(b, targets, count, join);
}

void emit_indirect_branch(struct builder *b)
{
    struct block_label *targets[MAX_TARGETS], *join = new_label(b);
    unsigned count = choose_targets(b, targets, join);
    LLVMValueRef address = LLVMBlockAddress(b->frame.function, targets[below(b, count)]->block);
    if (!chance(b, 25)) {
        LLVMValueRef other = LLVMBlockAddress(b->frame.function, targets[below(b, count)]->block);
        address = LLVMBuildSelect(b->ir, condition(b)->ref, address, other, "");
        b->instructions++;
    }
    LLVMValueRef inst = LLVMBuildIndirectBr(b->ir, address, count);
    for (unsigned i = take_risk(b); i < count; i++)
        LLVMAddDestination(inst, edge_to(b, targets[i]));
    if (chance(b, 20))
        LLVMAddDestination(inst, edge_to(b, targets[below(b, count)]));
    emit(b, inst);
    fill_arms(b, targets, count, join);
}

void emit_block_address(struct builder *b)
{
    struct block_label *next = new_label(b);
    jump(b, next);
    place(b, next);
    struct value *address = add_value(b, LLVMBlockAddress(b->frame.function, next->block));
    if (chance(b, 50))
        compare(b, address, constant_value(b, LLVMConstNull(address->type->ref)));
    else
        observe(b, address);
}

static struct block_label *some_pending_label(struct builder *b)
{
    struct block_label *label = b->frame.pending;
    while (label && label->outer && chance(b, 45))
        label = label->outer;
    return label;
}

void return_if(struct builder *b, struct value *test)
{
    struct block_label *out = new_label(b), *next = new_label(b);
    branch(b, test, out, next);
    place(b, out);
    return_early(b);
    place(b, next);
}

void emit_goto(struct builder *b)
{
    struct value *test = condition(b);
    struct block_label *target = some_pending_label(b);
    if (!target) {
        return_if(b, test);
        return;
    }
    struct block_label *next = new_label(b);
    bool swap = chance(b, 50);
    branch(b, test, swap ? next : target, swap ? target : next);
    place(b, next);
}

/* An instruction that uses itself, which is valid in an unreachable block. */
static void make_self_referential(struct builder *b)
{
    LLVMValueRef inst = LLVMGetLastInstruction(current_block(b));
    if (inst && LLVMIsABinaryOperator(inst))
        LLVMSetOperand(inst, below(b, 2), inst);
}

void emit_unreachable(struct builder *b)
{
    struct block_label *next = new_label(b), *dead = new_label(b);
    if (chance(b, 40)) { /* a path that no defined run takes */
        struct value *value = variable_like(b, KIND_INT, some_int_type(b));
        LLVMValueRef rare = int_constant(value->type->ref, (int64_t)some_number(b, value->type->bits));
        branch(b, emit(b, LLVMBuildICmp(b->ir, LLVMIntEQ, value->ref, rare, "")), dead, next);
        value_set unused = b->frame.unused;
        place(b, dead);
        emit_body(b, 0, 1);
        emit(b, LLVMBuildUnreachable(b->ir));
        b->frame.unused = unused;
    } else {
        jump(b, next);
        place(b, dead);
        emit_body(b, 0, 2);
        if (chance(b, 30))
            make_self_referential(b);
        struct block_label *target = chance(b, 50) ? some_pending_label(b) : NULL;
        if (chance(b, 20)) {
            LLVMValueRef again = condition(b)->ref;
            emit(b, LLVMBuildCondBr(b->ir, again, dead->block, edge_to(b, next)));
        } else {
            jump(b, target ? target : next);
        }
    }
    place(b, next);
}
