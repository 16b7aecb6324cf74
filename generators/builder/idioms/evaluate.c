/* Writes the expressions of an instance, and applies its perturbations on the way. */
#include "generators/builder/idioms/instance.h"

enum change { CHANGE_NOTHING, CHANGE_OPERATION, CHANGE_ORDER, CHANGE_FLAGS, CHANGE_USES };

const struct perturbation *perturbation_at(const struct instance *in, const struct node *node)
{
    for (int i = 0; i < MAX_PERTURBATIONS; i++)
        if (node->number && in->perturbations[i].node == node->number)
            return &in->perturbations[i];
    return NULL;
}

struct type *named_type(struct instance *in, uint8_t name)
{
    struct builder *b = in->b;
    struct type *scalar;
    switch (name) {
    case 'V': return NULL;
    case 'P': return b->pointer;
    case 'Z': return b->index;
    case 'Y':
    case 'b': return b->boolean;
    case 'C':
    case 'o': return int_type(b, 8);
    case 'r': return type_of(b, LLVMDoubleTypeInContext(b->context));
    case 'I':
    case 'i': return int_type(b, 32);
    case 'L':
    case 'z': return int_type(b, 64);
    case 'T': scalar = in->integer; break;
    case 'H': scalar = in->narrow; break;
    case 'W': scalar = in->wide; break;
    case 'B': scalar = b->boolean; break;
    case 'F': scalar = in->real; break;
    case 'G': scalar = in->other_real; break;
    case 'J': scalar = int_type(b, 32); break;
    default: scalar = int_type(b, name - TYPE_OF_BITS);
    }
    return vector_type(b, scalar, in->lanes);
}

LLVMValueRef other_value(struct instance *in, LLVMTypeRef type, LLVMValueRef old, unsigned roll)
{
    LLVMValueRef candidates[LETTERS];
    unsigned count = 0;
    for (unsigned i = 0; i < LETTERS; i++)
        if (in->values[i] && in->values[i] != old && LLVMTypeOf(in->values[i]) == type)
            candidates[count++] = in->values[i];
    return count ? candidates[roll % count] : NULL;
}

static LLVMValueRef evaluate_letter(struct instance *in, const struct node *node)
{
    LLVMValueRef value = *value_of(in, node->letter);
    const struct perturbation *change = perturbation_at(in, node);
    LLVMValueRef other = change ? other_value(in, LLVMTypeOf(value), value, change->roll) : NULL;
    if (change && !other && type_of_value(in, value)->kind & ANY_NUMBER)
        other = some_constant(in->b, LLVMTypeOf(value));
    return other ? other : value;
}

static struct type *constant_type(struct instance *in, const struct node *node)
{
    return named_type(in, node->type ? node->type : node->is_real ? 'F' : 'T');
}

static bool takes_any_type(const struct node *node)
{
    return node->is_constant && !node->type;
}

/* `first` is the type of the first operand, and `common` that of those marked `=`. */
static struct type *signature_type(struct instance *in, char letter, struct type *first, struct type *common)
{
    switch (letter) {
    case '=': return common;
    case 'e': return first->scalar;
    case '?': return vector_type(in->b, in->b->boolean, first->lanes);
    default: return named_type(in, (uint8_t)letter);
    }
}

/* Constants come last, since they take their types from the others. */
static void evaluate_operands(struct application *call, const struct node *node)
{
    struct instance *in = call->in;
    const char *letters = call->operation->signature + 2;
    size_t last = strlen(letters) - 1;
    struct type *common = NULL, *first = NULL;
    for (unsigned i = 0; i < node->count; i++) {
        if (takes_any_type(node->operands[i]))
            continue;
        call->operands[i] = evaluate_node(in, node->operands[i], NULL);
        if (!common && letters[MIN(i, last)] == '=')
            common = type_of_value(in, call->operands[i]);
    }
    for (unsigned i = 0; i < node->count; i++) {
        const struct node *operand = node->operands[i];
        char letter = letters[MIN(i, last)];
        common = common || letter != '=' ? common : constant_type(in, operand);
        if (operand->is_constant && !operand->type && letter == '*' &&
            g_str_equal(call->operation->name, "store"))
            letter = (char)(node->type ? node->type : 'T');
        struct type *type = letter != '*' && letter != '.' ? signature_type(in, letter, first, common)
                            : call->operands[i]            ? type_of_value(in, call->operands[i])
                                                           : constant_type(in, operand);
        bool is_offset = i == 1 && type->kind == KIND_POINTER && operation_is_binary(call->operation) &&
                         (!call->operands[i] || value_type_kind(call->operands[i]) != LLVMPointerTypeKind);
        type = is_offset ? in->b->index : type;
        call->operands[i] = strchr("boizr", letter) ? fold_immediate(in, operand, type)
                            : call->operands[i]     ? coerce(in, call->operands[i], type)
                                                    : fold_constant(in, operand, type);
        first = first ? first : type;
    }
    call->type = node->type ? named_type(in, node->type)
                            : signature_type(in, call->operation->signature[0], first, common);
}

static bool commutes(const struct operation *operation)
{
    unsigned code = operation_is_binary(operation) ? operation->code : 0;
    return code == LLVMAdd || code == LLVMMul || code == LLVMAnd || code == LLVMOr || code == LLVMXor;
}

static LLVMValueRef apply(struct instance *in, const struct node *node, const struct operation *operation,
                          bool swaps)
{
    if (!operation->build)
        return node->count == 3 ? evaluate_conditional(in, node, swaps)
                                : evaluate_connective(in, node, operation->code == LLVMOr);
    struct application call = {.in = in, .operation = operation, .count = node->count};
    evaluate_operands(&call, node);
    LLVMValueRef first = call.operands[0], second = call.operands[1];
    swaps |= commutes(operation) && !LLVMIsConstant(second) && chance(in->b, 20);
    if (swaps && second && g_str_has_prefix(operation->signature + 2, "==") &&
        LLVMTypeOf(first) == LLVMTypeOf(second)) {
        call.operands[0] = second;
        call.operands[1] = first;
    }
    return operation->build(&call);
}

static void choose_flags(struct instance *in, LLVMValueRef inst, bool toggles)
{
    unsigned possible = inst_possible_flags(inst), flags = inst_flags(inst);
    if (!possible)
        return;
    if (possible & FLAGS_FAST_MATH)
        flags |= in->fast_math_flags;
    else if (!flags && in->flag_percent &&
             chance(in->b, in->flag_percent / (possible & FLAG_SAMESIGN ? 3 : 1)))
        flags = some_flags(in->b, inst);
    inst_set_flags(inst, !toggles ? flags : flags ? 0 : some_flags(in->b, inst));
}

static LLVMValueRef evaluate_call(struct instance *in, const struct node *node)
{
    static const enum change changes[] = {CHANGE_OPERATION, CHANGE_OPERATION, CHANGE_OPERATION,
                                          CHANGE_OPERATION, CHANGE_ORDER,     CHANGE_FLAGS,
                                          CHANGE_FLAGS,     CHANGE_USES};
    const struct operation *operation = node->operation;
    if (!operation && !in->choices[node->choice])
        in->choices[node->choice] = node->group->members[below(in->b, node->group->count)];
    operation = operation ? operation : in->choices[node->choice];
    const struct perturbation *perturbation = perturbation_at(in, node);
    enum change change = perturbation ? changes[perturbation->roll % G_N_ELEMENTS(changes)] : CHANGE_NOTHING;
    if (change == CHANGE_OPERATION)
        operation = sibling_operation(operation, perturbation->roll / G_N_ELEMENTS(changes));
    LLVMValueRef last = LLVMGetLastInstruction(current_block(in->b));
    LLVMValueRef value = apply(in, node, operation, change == CHANGE_ORDER);
    if (!value || value_type_kind(value) == LLVMVoidTypeKind)
        return NULL;
    bool is_new = value != last && value == LLVMGetLastInstruction(current_block(in->b));
    if (is_new)
        choose_flags(in, value, change == CHANGE_FLAGS);
    if (change == CHANGE_USES)
        observe(in->b, constant_value(in->b, value));
    return value;
}

LLVMValueRef evaluate_node(struct instance *in, const struct node *node, struct type *type)
{
    if (node->is_constant)
        return fold_constant(in, node, type && !node->type ? type : constant_type(in, node));
    if (node->kind == NODE_STRING)
        return string_constant(in->b, node->text, node->count);
    return node->kind == NODE_LETTER ? evaluate_letter(in, node) : evaluate_call(in, node);
}

LLVMValueRef evaluate_as(struct instance *in, const struct node *node, struct type *type)
{
    return coerce(in, evaluate_node(in, node, type), type);
}
