/*
 * The initial contents of global variables. Numbers are written into an image. Whatever needs an address is
 * stored by a small function, which the machine runs when it first touches the variable.
 */
#include "base/random.h"
#include "oracles/interp/lower/lower.h"

struct image {
    struct lowering *l;
    struct symbol *symbol;
    LLVMValueRef global;
};

static void set_state(struct image *image, uint64_t offset, uint64_t count, uint8_t state)
{
    struct symbol *symbol = image->symbol;
    if (!count)
        return;
    if (!symbol->states)
        symbol->states = arena_alloc(image->l->arena, symbol->size_bytes);
    memset(symbol->states + offset, state, count);
}

static void set_number(struct image *image, uint64_t offset, const uint64_t *words, uint64_t bytes)
{
    struct symbol *symbol = image->symbol;
    if (!symbol->bytes)
        symbol->bytes = arena_alloc(image->l->arena, symbol->size_bytes);
    for (uint64_t i = 0; i < bytes; i++)
        symbol->bytes[offset + (image->l->program->is_big_endian ? bytes - 1 - i : i)] =
            (uint8_t)(words[i / 8] >> i % 8 * 8);
}

static void store_by_code(struct image *image, uint64_t offset, LLVMValueRef constant)
{
    struct lowering *l = image->l;
    const struct shape *shape = shape_of(l, constant);
    reg global = register_of(l, image->global), value = register_of(l, constant);
    struct op *op = emit_op(l, DO_INITIALIZE, NO_REG, global, value);
    op->c = (reg)offset;
    op->shape = shape;
}

static void write_constant(struct image *image, uint64_t offset, LLVMValueRef constant);

static void write_members(struct image *image, uint64_t offset, LLVMValueRef constant)
{
    LLVMTargetDataRef layout = image->l->layout;
    LLVMTypeRef type = LLVMTypeOf(constant);
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    uint64_t count = is_struct ? LLVMCountStructElementTypes(type) : LLVMGetArrayLength2(type), end = 0;
    for (unsigned i = 0; i < count && !image->l->unmodelled; i++) {
        LLVMTypeRef member = member_type(type, i);
        uint64_t start =
            is_struct ? LLVMOffsetOfElement(layout, type, i) : i * LLVMABISizeOfType(layout, member);
        set_state(image, offset + end, start - end, TAG_UNCERTAIN);
        write_constant(image, offset + start, LLVMGetAggregateElement(constant, i));
        end = start + LLVMStoreSizeOfType(layout, member);
    }
    set_state(image, offset + end, LLVMStoreSizeOfType(layout, type) - end, TAG_UNCERTAIN);
}

/* LLVM keeps arrays of plain numbers in the byte order of this machine. */
static void write_data(struct image *image, uint64_t offset, LLVMValueRef constant)
{
    LLVMTypeRef element = LLVMGetElementType(LLVMTypeOf(constant));
    uint64_t bytes = LLVMStoreSizeOfType(image->l->layout, element),
             stride = LLVMABISizeOfType(image->l->layout, element);
    size_t size_bytes;
    const char *data = LLVMGetRawDataValues(constant, &size_bytes);
    for (uint64_t i = 0; i * bytes < size_bytes; i++) {
        uint64_t word = 0;
        memcpy(&word, data + i * bytes, bytes);
        set_number(image, offset + i * stride, &word, bytes);
    }
}

static void write_constant(struct image *image, uint64_t offset, LLVMValueRef constant)
{
    struct lowering *l = image->l;
    LLVMValueKind kind = LLVMGetValueKind(constant);
    bool is_vector = value_type_kind(constant) == LLVMVectorTypeKind;
    uint64_t bytes = LLVMStoreSizeOfType(l->layout, LLVMTypeOf(constant)), words[2];
    if (++l->depth > MAX_TYPE_DEPTH) {
        note_unmodelled(l, UNMODELLED_DEEP_NESTING);
    } else if (kind == LLVMUndefValueValueKind || kind == LLVMPoisonValueValueKind) {
        set_state(image, offset, bytes, kind == LLVMUndefValueValueKind ? TAG_UNDEF : TAG_POISON);
    } else if (kind == LLVMConstantIntValueKind && !is_vector) {
        set_number(image, offset, const_int_words(constant), bytes);
    } else if (kind == LLVMConstantFPValueKind && !is_vector) {
        const_float_bits(constant, words);
        set_number(image, offset, words, bytes);
    } else if (kind == LLVMConstantDataArrayValueKind) {
        write_data(image, offset, constant);
    } else if (kind == LLVMConstantArrayValueKind || kind == LLVMConstantStructValueKind) {
        write_members(image, offset, constant);
    } else if (!LLVMIsNull(constant)) {
        image->symbol->holds_pointers |= !is_vector;
        store_by_code(image, offset, constant);
    }
    l->depth--;
}

void lower_initializer(struct lowering *l, LLVMValueRef global, struct symbol *symbol)
{
    struct function scratch = {0};
    struct image image = {.l = l, .symbol = symbol, .global = global};
    code_begin(l, &scratch);
    write_constant(&image, 0, LLVMGetInitializer(global));
    uint64_t stored_bytes = l->unmodelled || !symbol->size_bytes
                                ? symbol->size_bytes
                                : LLVMStoreSizeOfType(l->layout, LLVMGlobalGetValueType(global));
    /* The LangRef leaves open whether a poison initializer covers its padding, and LLVM folds it so. */
    set_state(&image, stored_bytes, symbol->size_bytes - stored_bytes,
              LLVMIsPoison(LLVMGetInitializer(global)) ? TAG_STATE : TAG_UNCERTAIN);
    symbol->unmodelled = l->unmodelled;
    if (l->body.ops.count && !l->unmodelled) {
        emit_op(l, DO_RETURN, NO_REG, NO_REG, NO_REG)->code = OP_RETURN;
        code_finish(l);
        scratch.index = l->program->functions.count;
        scratch.signature =
            (struct signature){.result = {.shape = lower_type(l, LLVMVoidTypeInContext(l->context))},
                               .effects = MEMORY_ANY_EFFECT};
        symbol->function = arena_copy(l->arena, &scratch, sizeof scratch);
        VEC_PUSH(l->arena, &l->program->functions, symbol->function);
    }
    symbol->hash = hash_bytes(hash_bytes(scratch.hash, symbol->bytes, symbol->bytes ? symbol->size_bytes : 0),
                              symbol->states, symbol->states ? symbol->size_bytes : 0);
}
