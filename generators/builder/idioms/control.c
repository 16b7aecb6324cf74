/* The statements of an instance, and the expressions that may branch. Assigned letters become phis. */
#include "generators/builder/idioms/instance.h"

static LLVMBasicBlockRef new_block(struct instance *in)
{
    return LLVMAppendBasicBlockInContext(in->b->context, in->b->frame.function, "");
}

/* Both return the block that they end. */
static LLVMBasicBlockRef end_with_jump(struct instance *in, LLVMBasicBlockRef to)
{
    return LLVMGetInstructionParent(counted(in, LLVMBuildBr(in->b->ir, to)));
}

static LLVMBasicBlockRef end_with_branch(struct instance *in, LLVMValueRef test, LLVMBasicBlockRef if_true,
                                         LLVMBasicBlockRef if_false)
{
    return LLVMGetInstructionParent(counted(in, LLVMBuildCondBr(in->b->ir, test, if_true, if_false)));
}

static LLVMValueRef new_phi(struct instance *in, LLVMValueRef value, LLVMBasicBlockRef from)
{
    LLVMValueRef phi = counted(in, LLVMBuildPhi(in->b->ir, LLVMTypeOf(value), ""));
    phi_add_entry(phi, value, from);
    return phi;
}

static LLVMValueRef evaluate_test(struct instance *in, const struct node *node)
{
    LLVMValueRef test = evaluate_node(in, node, in->b->boolean);
    return coerce(in, test, vector_type(in->b, in->b->boolean, type_of_value(in, test)->lanes));
}

/* All links of `a && b && c` leave for one block. Returns the last link's value. */
static LLVMValueRef evaluate_links(struct instance *in, const struct node *node, bool is_or, LLVMValueRef phi)
{
    const struct node *left = node->operands[0];
    LLVMValueRef test = left->operation && left->operation == node->operation && !perturbation_at(in, left)
                            ? evaluate_links(in, left, is_or, phi)
                            : evaluate_as(in, left, in->b->boolean);
    LLVMBasicBlockRef next = new_block(in), join = LLVMGetInstructionParent(phi);
    phi_add_entry(phi, int_constant(in->b->boolean->ref, is_or),
                  end_with_branch(in, test, is_or ? join : next, is_or ? next : join));
    enter_block(in->b, next);
    return evaluate_as(in, node->operands[1], in->b->boolean);
}

LLVMValueRef evaluate_connective(struct instance *in, const struct node *node, bool is_or)
{
    struct builder *b = in->b;
    if (in->branches) {
        LLVMBasicBlockRef join = new_block(in);
        LLVMValueRef phi = counted(in, phi_new(join, b->boolean->ref, ""));
        LLVMValueRef last = evaluate_links(in, node, is_or, phi);
        phi_add_entry(phi, last, end_with_jump(in, join));
        enter_block(b, join);
        return phi;
    }
    LLVMValueRef left = evaluate_test(in, node->operands[0]);
    LLVMValueRef right = evaluate_as(in, node->operands[1], type_of_value(in, left));
    if (chance(b, 55))
        return counted(in, LLVMBuildBinOp(b->ir, is_or ? LLVMOr : LLVMAnd, left, right, ""));
    LLVMValueRef fixed = int_constant(LLVMTypeOf(left), is_or);
    return counted(in, LLVMBuildSelect(b->ir, left, is_or ? fixed : right, is_or ? right : fixed, ""));
}

LLVMValueRef evaluate_conditional(struct instance *in, const struct node *node, bool swaps)
{
    struct builder *b = in->b;
    LLVMValueRef test = evaluate_test(in, node->operands[0]), values[2];
    const struct node *arms[] = {node->operands[1 + swaps], node->operands[2 - swaps]};
    LLVMBasicBlockRef blocks[2] = {0}, join = in->branches ? new_block(in) : NULL;
    if (join) {
        blocks[0] = new_block(in);
        blocks[1] = new_block(in);
        end_with_branch(in, test, blocks[0], blocks[1]);
    }
    struct type *type = NULL;
    for (unsigned turn = 0; turn < 2; turn++) {
        unsigned i = turn ^ (arms[0]->is_constant && !arms[0]->type); /* the arm that has a type goes first */
        if (join)
            enter_block(b, blocks[i]);
        values[i] = type ? evaluate_as(in, arms[i], type) : evaluate_node(in, arms[i], NULL);
        type = type_of_value(in, values[i]);
        blocks[i] = join ? end_with_jump(in, join) : NULL;
    }
    if (!join) {
        if (type_of_value(in, test)->lanes)
            test = coerce(in, test, vector_type(b, b->boolean, type->lanes));
        return counted(in, LLVMBuildSelect(b->ir, test, values[0], values[1], ""));
    }
    enter_block(b, join);
    LLVMValueRef phi = new_phi(in, values[0], blocks[0]);
    phi_add_entry(phi, values[1], blocks[1]);
    return phi;
}

static uint64_t assigned_letters(const struct node *first)
{
    uint64_t letters = 0;
    for (const struct node *node = first; node; node = node->next)
        letters |= node->kind == NODE_ASSIGNMENT ? letter_bit(node->letter)
                   : node->kind >= NODE_IF       ? assigned_letters(node->operands[1])
                                                 : 0;
    return letters;
}

/* The values of all letters at the end of a block. */
struct state {
    LLVMValueRef values[LETTERS];
    LLVMBasicBlockRef block;
};

static struct state current_state(const struct instance *in)
{
    struct state state = {.block = current_block(in->b)};
    memcpy(state.values, in->values, sizeof state.values);
    return state;
}

/* Gives a phi to each of `letters` that has a value in `from`, and forgets the others. */
static void begin_phis(struct instance *in, uint64_t letters, const struct state *from)
{
    for (unsigned i = 0; i < LETTERS; i++)
        if (letters >> i & 1)
            in->values[i] = from->values[i] ? new_phi(in, from->values[i], from->block) : NULL;
}

static void extend_phis(LLVMValueRef const *phis, uint64_t letters, const struct state *from)
{
    for (unsigned i = 0; i < LETTERS; i++)
        if (letters >> i & 1 && phis[i])
            phi_add_entry(phis[i], from->values[i], from->block);
}

static void run_loop(struct instance *in, const struct node *node, bool tests_first)
{
    struct builder *b = in->b;
    uint64_t letters = assigned_letters(node->operands[1]);
    LLVMBasicBlockRef header = new_block(in), exit = new_block(in);
    struct state before = current_state(in);
    end_with_jump(in, header);
    enter_block(b, header);
    begin_phis(in, letters, &before);
    struct state phis = current_state(in), leaving = phis;
    if (tests_first) {
        LLVMBasicBlockRef body = new_block(in);
        leaving.block = end_with_branch(in, evaluate_as(in, node->operands[0], b->boolean), body, exit);
        enter_block(b, body);
    }
    run_statements(in, node->operands[1]);
    if (tests_first)
        end_with_jump(in, header);
    else
        end_with_branch(in, evaluate_as(in, node->operands[0], b->boolean), header, exit);
    struct state latch = current_state(in);
    extend_phis(phis.values, letters, &latch);
    leaving = tests_first ? leaving : latch;
    enter_block(b, exit);
    memcpy(in->values, leaving.values, sizeof in->values);
}

/* An `if`, or the test in front of a rotated loop. */
static void run_guarded(struct instance *in, const struct node *node)
{
    uint64_t letters = assigned_letters(node->operands[1]);
    LLVMBasicBlockRef body = new_block(in), join = new_block(in);
    end_with_branch(in, evaluate_as(in, node->operands[0], in->b->boolean), body, join);
    struct state skipped = current_state(in);
    enter_block(in->b, body);
    if (node->kind == NODE_IF)
        run_statements(in, node->operands[1]);
    else
        run_loop(in, node, false);
    struct state taken = current_state(in);
    end_with_jump(in, join);
    enter_block(in->b, join);
    begin_phis(in, letters, &skipped);
    extend_phis(in->values, letters, &taken);
}

static void run_statement(struct instance *in, const struct node *node)
{
    if (node->kind == NODE_ASSIGNMENT) {
        LLVMValueRef *value = value_of(in, node->letter);
        *value = *value ? evaluate_as(in, node->operands[0], type_of_value(in, *value))
                        : evaluate_node(in, node->operands[0], NULL);
    } else if (node->kind == NODE_IF || (node->kind == NODE_WHILE && chance(in->b, 65))) {
        run_guarded(in, node);
    } else if (node->kind > NODE_IF) {
        run_loop(in, node, node->kind == NODE_WHILE);
    } else {
        LLVMValueRef result = evaluate_node(in, node, NULL);
        if (result)
            VEC_PUSH(&in->b->arena, &in->results, result);
    }
}

void run_statements(struct instance *in, const struct node *first)
{
    for (const struct node *node = first; node; node = node->next)
        run_statement(in, node);
}
