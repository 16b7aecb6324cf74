/*
 * Registers, constants and the emission of operations. A constant is part of the frame's image. What depends
 * on an address is computed by the function's prologue, which runs once for each frame that the machine
 * creates.
 */
#include "base/random.h"
#include "oracles/interp/lower/lower.h"
#include "oracles/interp/machine.h"

enum { MAX_LITERALS = 256 };

reg new_registers(struct lowering *l, uint32_t slots)
{
    reg first = l->frame.count * SLOT;
    if (l->frame.count + slots > MAX_FRAME_SLOTS) {
        note_unmodelled(l, UNMODELLED_LARGE_FUNCTION);
        return NO_REG;
    }
    for (uint32_t i = 0; i < slots; i++)
        VEC_PUSH(l->scratch, &l->frame, (struct slot){0});
    return first;
}

static struct slot *image_of(struct lowering *l, reg at)
{
    return &l->frame.items[at / SLOT];
}

reg constant_register(struct lowering *l, uint64_t bits)
{
    reg at = new_registers(l, 1);
    if (at)
        image_of(l, at)->bits = bits;
    hash_into_function(l, bits);
    return at;
}

void code_begin(struct lowering *l, struct function *function)
{
    l->function = function;
    function->registers = (struct map){.arena = l->arena};
    l->frame.count = 0;
    l->has_alias_scopes = false;
    l->body.ops.count = l->body.origins.count = l->prologue.ops.count = l->prologue.origins.count = 0;
    l->out = &l->body;
    l->inst = NULL;
    l->unmodelled = UNMODELLED_NOTHING;
    new_registers(l, 1);
}

struct op *emit_op(struct lowering *l, enum action action, reg dst, reg a, reg b)
{
    VEC_PUSH(l->scratch, &l->out->origins, l->inst);
    VEC_PUSH(l->scratch, &l->out->ops,
             (struct op){.code = OP_SLOW, .action = action, .dst = dst, .a = a, .b = b});
    return &VEC_LAST(&l->out->ops);
}

void emit_move(struct lowering *l, reg dst, reg from, uint32_t slots)
{
    if (!slots || dst == from)
        return;
    struct op *op = emit_op(l, DO_MOVE, dst, from, NO_REG);
    op->c = slots;
    op->code = slots == 1 ? OP_MOVE : OP_SLOW;
}

void emit_unmodelled(struct lowering *l, enum unmodelled what)
{
    emit_op(l, DO_MARK_UNMODELLED, NO_REG, NO_REG, NO_REG)->c = what;
}

static uint64_t hash_op(uint64_t hash, const struct op *op)
{
    uint64_t head = op->action | op->kind << 8 | (uint32_t)op->flags << 16 | (uint64_t)op->width << 32;
    uint64_t tail = op->action == DO_SYMBOL || op->action == DO_PASS_BLOCK ? 0 : op->c;
    hash = hash_add(hash, head ^ op->number * 31);
    return hash_add(hash, (op->dst | (uint64_t)op->a << 32) ^ (op->b | tail << 32) * 31);
}

void code_finish(struct lowering *l)
{
    struct function *function = l->function;
    l->out = &l->body;
    function->prologue = l->prologue.ops.count ? l->body.ops.count : 0;
    for (uint32_t i = 0; i < l->prologue.ops.count; i++) {
        VEC_PUSH(l->scratch, &l->body.ops, l->prologue.ops.items[i]);
        VEC_PUSH(l->scratch, &l->body.origins, l->prologue.origins.items[i]);
    }
    if (function->prologue) {
        l->inst = NULL;
        reg back = (reg)(-(int64_t)l->body.ops.count * (int64_t)sizeof(struct op));
        struct op *jump = emit_op(l, DO_JUMP, NO_REG, NO_REG, NO_REG);
        jump->code = OP_JUMP;
        jump->c = back;
    }
    VEC_FOR_EACH(op, &l->body.ops)
        function->hash = hash_op(function->hash, op);
    function->op_count = l->body.ops.count;
    function->ops = arena_copy(l->arena, l->body.ops.items, function->op_count * sizeof(struct op));
    function->origins =
        arena_copy(l->arena, l->body.origins.items, function->op_count * sizeof(LLVMValueRef));
    function->frame_slots = l->frame.count;
    function->frame = arena_copy(l->arena, l->frame.items, (size_t)l->frame.count * SLOT);
}

struct symbol *new_symbol(struct lowering *l, const void *key, enum symbol_kind kind, const char *name)
{
    struct symbol *symbol = ARENA_NEW(l->arena, struct symbol, 1);
    *symbol = (struct symbol){.name = arena_strndup(l->arena, name, strlen(name)),
                              .index = l->program->symbols.count,
                              .kind = kind,
                              .alignment = 1};
    VEC_PUSH(l->arena, &l->program->symbols, symbol);
    map_put(&l->symbols, key, symbol);
    return symbol;
}

struct symbol *label_symbol(struct lowering *l, LLVMBasicBlockRef block)
{
    struct symbol *symbol = map_get(&l->symbols, block);
    if (!symbol) {
        symbol = new_symbol(l, block, SYMBOL_LABEL, "");
        symbol->is_defined = symbol->is_constant = symbol->is_unnamed_addr = true;
    }
    return symbol;
}

static void emit_symbol(struct lowering *l, const struct symbol *symbol, reg dst)
{
    emit_op(l, DO_SYMBOL, dst, NO_REG, NO_REG)->c = symbol->index;
    VEC_PUSH(l->arena, &l->function->references, symbol);
    hash_into_function(l, hash_bytes(0, symbol->name, strlen(symbol->name)));
}

static void set_words(struct lowering *l, reg dst, const uint64_t *words, const struct shape *shape)
{
    for (uint32_t i = 0; i < shape->slots; i++) {
        *image_of(l, dst + i * SLOT) = slot_of(words[i]);
        hash_into_function(l, words[i]);
    }
    if (l->function->literals.count < MAX_LITERALS) {
        const struct leaf *leaf = shape->leaves;
        VEC_PUSH(l->arena, &l->function->literals,
                 leaf->kind == LEAF_INTEGER ? (uint64_t)sign_extend(words[0], leaf->width) : words[0]);
    }
}

static void fill(struct lowering *l, reg dst, const struct shape *shape, uint32_t tag)
{
    for (uint32_t i = 0; i < shape->leaf_count; i++)
        scalar_fill(image_of(l, dst) + shape->leaves[i].slot, shape->leaves[i].width, tag);
    hash_into_function(l, tag);
}

static void lower_constant(struct lowering *l, LLVMValueRef constant, reg dst);

static void lower_members(struct lowering *l, LLVMValueRef constant, const struct shape *shape, reg dst)
{
    LLVMValueRef splat = shape->is_vector ? const_splat_value(constant) : NULL;
    for (uint32_t i = 0, slot = 0; slot < shape->slots && !l->unmodelled; i++) {
        LLVMValueRef member = splat ? splat : LLVMGetAggregateElement(constant, i);
        lower_constant(l, member, dst + slot * SLOT);
        slot += shape_of(l, member)->slots;
    }
}

LLVMValueRef only_implementation(LLVMValueRef ifunc)
{
    LLVMValueRef resolver = LLVMIsAFunction(LLVMGetGlobalIFuncResolver(ifunc));
    if (!resolver || LLVMIsDeclaration(resolver) || global_is_interposable(resolver) ||
        global_is_interposable(ifunc))
        return NULL;
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(resolver));
    return inst_opcode(first) == LLVMRet && operand_count(first) ? LLVMIsAFunction(operand(first, 0)) : NULL;
}

static void lower_constant_kind(struct lowering *l, LLVMValueRef constant, const struct shape *shape, reg dst)
{
    uint64_t words[2];
    switch (LLVMGetValueKind(constant)) {
    case LLVMConstantIntValueKind:
        if (shape->is_scalar)
            set_words(l, dst, const_int_words(constant), shape);
        else
            lower_members(l, constant, shape, dst);
        break;
    case LLVMConstantFPValueKind:
        if (shape->is_scalar) {
            const_float_bits(constant, words);
            set_words(l, dst, words, shape);
        } else {
            lower_members(l, constant, shape, dst);
        }
        break;
    case LLVMConstantPointerNullValueKind:
    case LLVMConstantAggregateZeroValueKind:
    case LLVMConstantTargetNoneValueKind:
    case LLVMConstantTokenNoneValueKind: break;
    case LLVMUndefValueValueKind: fill(l, dst, shape, TAG_UNDEF); break;
    case LLVMPoisonValueValueKind: fill(l, dst, shape, TAG_POISON | tag_of(ORIGIN_CONSTANT)); break;
    case LLVMConstantArrayValueKind:
    case LLVMConstantStructValueKind:
    case LLVMConstantVectorValueKind:
    case LLVMConstantDataArrayValueKind:
    case LLVMConstantDataVectorValueKind: lower_members(l, constant, shape, dst); break;
    case LLVMInlineAsmValueKind:
    case LLVMFunctionValueKind:
    case LLVMGlobalVariableValueKind: emit_symbol(l, map_get(&l->symbols, constant), dst); break;
    case LLVMGlobalAliasValueKind: lower_constant(l, LLVMAliasGetAliasee(constant), dst); break;
    case LLVMBlockAddressValueKind:
        emit_symbol(l, label_symbol(l, LLVMGetBlockAddressBasicBlock(constant)), dst);
        break;
    case LLVMConstantExprValueKind:
        if (shape->is_vector && const_splat_value(constant))
            lower_members(l, constant, shape, dst);
        else if (!lower_arithmetic(l, constant, LLVMGetConstOpcode(constant), dst))
            note_unmodelled(l, UNMODELLED_UNUSUAL_OPERATION);
        break;
    case LLVMGlobalIFuncValueKind: note_unmodelled(l, UNMODELLED_IFUNC); break;
    default:
        if (const_no_cfi_target(constant))
            lower_constant(l, const_no_cfi_target(constant), dst);
        else
            note_unmodelled(l, UNMODELLED_UNUSUAL_OPERATION);
        break;
    }
}

static void lower_constant(struct lowering *l, LLVMValueRef constant, reg dst)
{
    const struct shape *shape = shape_of(l, constant);
    if (++l->depth > MAX_TYPE_DEPTH)
        note_unmodelled(l, UNMODELLED_DEEP_NESTING);
    if (!l->unmodelled)
        lower_constant_kind(l, constant, shape, dst);
    l->depth--;
}

reg register_of_new(struct lowering *l, LLVMValueRef value)
{
    const struct shape *shape = shape_of(l, value);
    reg at = new_registers(l, shape->slots);
    LLVMValueKind kind = LLVMGetValueKind(value);
    /* The C API takes `no_cfi` and `dso_local_equivalent` for instructions. */
    if (shape->slots &&
        (kind == LLVMInstructionValueKind ? LLVMIsConstant(value) : kind != LLVMArgumentValueKind)) {
        struct code *out = l->out;
        uint32_t kept = l->prologue.ops.count;
        l->out = &l->prologue;
        lower_constant(l, value, at);
        l->out = out;
        /* Each user of what is not modelled must find that out for itself, so such a value is not remembered.
         */
        if (l->unmodelled) {
            l->prologue.ops.count = l->prologue.origins.count = kept;
            return at;
        }
    }
    if (at && !shape->unmodelled)
        map_put_number(&l->function->registers, value, at);
    return at;
}

reg lane_of(struct lowering *l, LLVMValueRef value, uint32_t lane)
{
    reg at = register_of(l, value);
    if (!lane)
        return at;
    const struct shape *shape = shape_of(l, value);
    return shape->is_vector ? at + shape->leaves[lane].slot * SLOT : at;
}
