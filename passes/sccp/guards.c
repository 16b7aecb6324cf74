/*
 * One walk down the dominator tree. Each value has a stack of the facts learnt about it, each valid below one
 * block; a fact is popped when the walk meets the value outside that subtree. Branching on undef or poison is
 * undefined, so a fact holds for whichever value an undef takes.
 */
#include "passes/sccp/guards.h"

#include "passes/analysis/pointers.h"
#include "passes/sccp/fold.h"
#include "passes/support/framework.h"

DEFINE_FAULT(ipsccp_trusts_pointer_equality, "pf-ipsccp",
             "Replace a pointer by one that it compared equal to");
DEFINE_FAULT(sccp_splits_either_condition, "pf-sccp", "Take both halves of a failed `and` to be false");

enum { MAX_CONDITION_DEPTH = 4 };

struct fact {
    struct lattice_value bound; /* includes the outer facts */
    const struct node *scope;
    struct fact *outer;
};

struct walk {
    struct map facts; /* value -> the top of its stack */
    struct map *bounds;
    const struct node *node;
};

static struct fact *current_fact(struct walk *walk, LLVMValueRef value)
{
    struct map_entry *entry = map_find(&walk->facts, value);
    if (!entry)
        return NULL;
    struct fact *fact = entry->pointer;
    while (fact && !node_dominates(fact->scope, walk->node))
        fact = fact->outer;
    return entry->pointer = fact;
}

static void learn(struct walk *walk, LLVMValueRef value, struct lattice_value bound)
{
    if (LLVMIsConstant(value) || value_has_one_use(value) || bound.kind < LATTICE_CONSTANT ||
        bound.kind == LATTICE_OVERDEFINED)
        return;
    struct fact *outer = current_fact(walk, value), *fact = ARENA_NEW(walk->bounds->arena, struct fact, 1);
    *fact = (struct fact){outer ? lattice_narrow(outer->bound, LLVMTypeOf(value), bound) : bound, walk->node,
                          outer};
    map_put(&walk->facts, value, fact);
}

/* From LLVMIntEQ on: each predicate's opposite, and the one that holds with the operands exchanged. */
static const LLVMIntPredicate negated[] = {LLVMIntNE,  LLVMIntEQ,  LLVMIntULE, LLVMIntULT, LLVMIntUGE,
                                           LLVMIntUGT, LLVMIntSLE, LLVMIntSLT, LLVMIntSGE, LLVMIntSGT};
static const LLVMIntPredicate swapped[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntULT, LLVMIntULE, LLVMIntUGT,
                                           LLVMIntUGE, LLVMIntSLT, LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};

/* Two pointers with one address may still belong to different objects. */
static bool can_stand_in(LLVMValueRef equal, LLVMValueRef value)
{
    if (!LLVMIsConstant(equal) || value_type_kind(equal) != LLVMPointerTypeKind)
        return LLVMIsAConstantInt(equal) != NULL;
    LLVMValueRef object = LLVMIsAGlobalVariable(pointer_underlying_object(equal));
    return (object && object == pointer_underlying_object(value) && !(const_hazards(equal) & HOLDS_UNDEF)) ||
           FAULT(ipsccp_trusts_pointer_equality);
}

static void learn_from_compare(struct walk *walk, LLVMValueRef compare, bool holds)
{
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(compare);
    unsigned constant_side = !LLVMIsConstant(operand(compare, 0));
    LLVMValueRef limit = operand(compare, constant_side), value = operand(compare, !constant_side);
    predicate = constant_side == 0 ? swapped[predicate - LLVMIntEQ] : predicate;
    predicate = holds ? predicate : negated[predicate - LLVMIntEQ];

    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned bits = type_range_bits(type);
    if (bits && LLVMIsAConstantInt(limit))
        learn(walk, value,
              lattice_of_range(type, range_satisfying(predicate, bits, LLVMConstIntGetZExtValue(limit))));
    else if (predicate == LLVMIntNE && LLVMIsAConstantPointerNull(limit))
        learn(walk, value, NOT_NULL);
    else if (predicate == LLVMIntEQ && can_stand_in(limit, value))
        learn(walk, value, lattice_of_constant(limit));
}

static void learn_from_condition(struct walk *walk, LLVMValueRef condition, bool holds, unsigned depth)
{
    LLVMValueRef outcome = LLVMConstInt(LLVMTypeOf(condition), holds, false);
    learn(walk, condition, lattice_of_constant(outcome));
    LLVMOpcode opcode = inst_opcode(condition);
    if (opcode == LLVMICmp)
        learn_from_compare(walk, condition, holds);

    /* A true `and` and a false `or` tell both operands, also when they are written as a select. */
    unsigned second = 0;
    if (opcode == (holds ? LLVMAnd : LLVMOr) || (FAULT(sccp_splits_either_condition) && opcode == LLVMAnd))
        second = 1;
    else if (opcode == LLVMSelect &&
             operand(condition, holds ? 2 : 1) == LLVMConstInt(LLVMTypeOf(condition), !holds, false))
        second = holds ? 1 : 2;
    if (second && depth < MAX_CONDITION_DEPTH) {
        learn_from_condition(walk, operand(condition, 0), holds, depth + 1);
        learn_from_condition(walk, operand(condition, second), holds, depth + 1);
    }
}

static void learn_from_only_edge(struct walk *walk, LLVMUseRef edge)
{
    LLVMValueRef terminator = LLVMGetUser(edge);
    unsigned index = use_operand_index(edge);
    if (inst_opcode(terminator) == LLVMBr && LLVMIsConditional(terminator))
        learn_from_condition(walk, LLVMGetCondition(terminator),
                             LLVMGetSuccessor(terminator, 0) == walk->node->block, 0);
    else if (inst_opcode(terminator) == LLVMSwitch && index > 1)
        learn(walk, operand(terminator, 0),
              lattice_of_constant(LLVMGetSwitchCaseValue(terminator, index - 1)));
}

static void visit_block(struct walk *walk)
{
    LLVMValueRef label = LLVMBasicBlockAsValue(walk->node->block);
    if (value_has_one_use(label))
        learn_from_only_edge(walk, LLVMGetFirstUse(label));
    /* Phis use their operands in other blocks. */
    for (LLVMValueRef inst = block_first_non_phi(walk->node->block); inst;
         inst = LLVMGetNextInstruction(inst)) {
        for (unsigned i = 0, count = walk->facts.count ? operand_count(inst) : 0; i < count; i++) {
            struct fact *fact = current_fact(walk, operand(inst, i));
            if (fact)
                map_put(walk->bounds, LLVMGetOperandUse(inst, i), &fact->bound);
        }
        if (inst_opcode(inst) == LLVMCall && inst_is_intrinsic(inst, "llvm.assume"))
            learn_from_condition(walk, operand(inst, 0), true, 0);
    }
}

void guards_find(struct map *bounds, LLVMValueRef function)
{
    g_auto(scoped_arena) scratch = {0};
    struct function_state *state = state_open(&scratch, function);
    state_provide(state, NEED_DOMINATORS);
    struct node **preorder = ARENA_NEW(state->arena, struct node *, state->cfg->order.count);
    VEC_FOR_EACH(node, &state->cfg->order)
        preorder[(*node)->dominated.first] = *node;

    struct walk walk = {.facts = {.arena = state->arena}, .bounds = bounds};
    for (unsigned i = 0; i < state->cfg->order.count; i++) {
        walk.node = preorder[i];
        visit_block(&walk);
    }
}
