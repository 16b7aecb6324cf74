/* Everything that can be pointed to is hashed as its number in order of first mention. Types, constants,
 * attributes and metadata are also queued then, and their contents are hashed once, at the end. So nothing
 * recurses, and cycles need no care. */
#include "ir/fingerprint.h"

#include "base/map.h"
#include "base/random.h"
#include "ir/attributes.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

struct hasher;
typedef void hash_contents(struct hasher *hasher, void *thing);

struct pending {
    hash_contents *hash;
    void *thing;
};

struct hasher {
    uint64_t hash;
    struct arena *arena;
    LLVMContextRef context;
    struct map numbers;
    VEC(struct pending) queue;
    bool is_partial;              /* it may meet values whose definitions it does not hash */
    const struct map *parameters; /* if it hashes one block: the number of each */
};

static hash_contents hash_type, hash_operand;

static inline void add(struct hasher *hasher, uint64_t word)
{
    hasher->hash = hash_add(hasher->hash, word);
}

static void add_text(struct hasher *hasher, const char *text, size_t length)
{
    hasher->hash = hash_bytes(hasher->hash, text, length);
}

static void add_string(struct hasher *hasher, const char *text)
{
    add_text(hasher, text, text ? strlen(text) : 0);
}

/* Returns whether this is the first mention. */
static inline bool mention(struct hasher *hasher, const void *thing)
{
    if (!thing) {
        add(hasher, 0);
        return false;
    }
    struct map_entry *entry = map_insert(&hasher->numbers, thing);
    bool first = entry->number == 0;
    if (first)
        entry->number = hasher->numbers.count;
    add(hasher, entry->number);
    return first;
}

static inline void mention_and_queue(struct hasher *hasher, void *thing, hash_contents *hash)
{
    if (mention(hasher, thing))
        VEC_PUSH(hasher->arena, &hasher->queue, (struct pending){hash, thing});
}

static void add_type(struct hasher *hasher, LLVMTypeRef type)
{
    mention_and_queue(hasher, type, hash_type);
}

static void add_value(struct hasher *hasher, LLVMValueRef value)
{
    mention_and_queue(hasher, value, hash_operand);
}

static void add_operands(struct hasher *hasher, LLVMValueRef user)
{
    unsigned count = operand_count(user);
    add(hasher, count);
    for (unsigned i = 0; i < count; i++)
        add_value(hasher, operand(user, i));
}

static void hash_type(struct hasher *hasher, void *type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    unsigned count = LLVMGetNumContainedTypes(type);
    add(hasher, (uint64_t)count << 8 | kind);
    switch (kind) {
    case LLVMIntegerTypeKind: add(hasher, LLVMGetIntTypeWidth(type)); break;
    case LLVMPointerTypeKind: add(hasher, LLVMGetPointerAddressSpace(type)); break;
    case LLVMArrayTypeKind: add(hasher, LLVMGetArrayLength2(type)); break;
    case LLVMVectorTypeKind:
    case LLVMScalableVectorTypeKind: add(hasher, LLVMGetVectorSize(type)); break;
    case LLVMFunctionTypeKind: add(hasher, LLVMIsFunctionVarArg(type) != 0); break;
    case LLVMStructTypeKind: add(hasher, LLVMIsPackedStruct(type) * 2 + LLVMIsOpaqueStruct(type)); break;
    case LLVMTargetExtTypeKind: add_string(hasher, LLVMGetTargetExtTypeName(type)); break;
    default: break;
    }
    if (!count)
        return;
    LLVMTypeRef *parts = ARENA_NEW(hasher->arena, LLVMTypeRef, count);
    LLVMGetSubtypes(type, parts);
    for (unsigned i = 0; i < count; i++)
        add_type(hasher, parts[i]);
}

static bool is_debug_info(LLVMMetadataRef metadata)
{
    LLVMMetadataKind kind = LLVMGetMetadataKind(metadata);
    return kind != LLVMMDStringMetadataKind && kind != LLVMConstantAsMetadataMetadataKind &&
           kind != LLVMLocalAsMetadataMetadataKind && kind != LLVMMDTupleMetadataKind;
}

static void hash_metadata(struct hasher *hasher, LLVMValueRef node)
{
    unsigned length;
    const char *text = LLVMGetMDString(node, &length);
    add_text(hasher, text, length);
    if (text || is_debug_info(LLVMValueAsMetadata(node)))
        return;
    for (unsigned i = 0, count = operand_count(node); i < count; i++) {
        LLVMValueRef part = operand(node, i);
        if (!part || !LLVMIsAMDNode(part) || !is_debug_info(LLVMValueAsMetadata(part)))
            add_value(hasher, part);
    }
}

static void hash_integer(struct hasher *hasher, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    unsigned bits =
        LLVMGetIntTypeWidth(LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? type : LLVMGetElementType(type));
    const uint64_t *words = const_int_words(constant);
    for (unsigned i = 0; i * 64 < bits; i++)
        add(hasher, words[i]);
}

static void hash_inline_assembly(struct hasher *hasher, LLVMValueRef value)
{
    size_t length;
    const char *text = LLVMGetInlineAsmAsmString(value, &length);
    add_text(hasher, text, length);
    text = LLVMGetInlineAsmConstraintString(value, &length);
    add_text(hasher, text, length);
    add(hasher, LLVMGetInlineAsmHasSideEffects(value) * 2 + LLVMGetInlineAsmCanUnwind(value));
}

static void hash_global_reference(struct hasher *hasher, LLVMValueRef global)
{
    add_string(hasher, value_name(global));
    if (!*value_name(global) && LLVMIsAGlobalVariable(global))
        add_value(hasher, LLVMGetInitializer(global));
    else if (LLVMIsAGlobalAlias(global))
        add_operands(hasher, global);
}

static void hash_local_reference(struct hasher *hasher, LLVMValueRef value)
{
    if (LLVMIsAArgument(value))
        add(hasher, map_get_number(hasher->parameters, value, 0));
    else if (LLVMValueIsBasicBlock(value))
        add_string(hasher, value_name(value));
    else
        add(hasher, inst_opcode(value));
}

/* The C API takes `no_cfi` and `dso_local_equivalent` for instructions, and only their text tells them apart.
 */
static void hash_unknown_constant(struct hasher *hasher, LLVMValueRef constant)
{
    char *text = LLVMPrintValueToString(constant);
    add_text(hasher, text, strcspn(text, "@"));
    LLVMDisposeMessage(text);
    add_operands(hasher, constant);
}

/* What has a definition in the module is hashed there. This is for the rest. */
static void hash_operand(struct hasher *hasher, void *value)
{
    LLVMValueKind kind = LLVMGetValueKind(value);
    uint64_t words[2];
    size_t length;
    add(hasher, kind);
    switch (kind) {
    case LLVMArgumentValueKind:
    case LLVMBasicBlockValueKind:
    case LLVMInstructionValueKind:
        if (LLVMIsConstant(value))
            hash_unknown_constant(hasher, value);
        else if (hasher->parameters)
            hash_local_reference(hasher, value);
        return;
    case LLVMFunctionValueKind:
    case LLVMGlobalAliasValueKind:
    case LLVMGlobalIFuncValueKind:
    case LLVMGlobalVariableValueKind:
        if (hasher->is_partial)
            hash_global_reference(hasher, value);
        return;
    case LLVMMetadataAsValueValueKind: hash_metadata(hasher, value); return;
    case LLVMInlineAsmValueKind: hash_inline_assembly(hasher, value); return;
    case LLVMConstantIntValueKind: hash_integer(hasher, value); break;
    case LLVMBlockAddressValueKind: mention(hasher, LLVMGetBlockAddressBasicBlock(value)); break;
    case LLVMConstantFPValueKind:
        const_float_bits(value, words);
        add(hasher, words[0]);
        add(hasher, words[1]);
        break;
    case LLVMConstantDataArrayValueKind:
    case LLVMConstantDataVectorValueKind: {
        const char *data = LLVMGetRawDataValues(value, &length);
        add_text(hasher, data, length);
        break;
    }
    case LLVMConstantExprValueKind:
        add(hasher, (uint64_t)inst_flags(value) << 8 | LLVMGetConstOpcode(value));
        if (LLVMGetConstOpcode(value) == LLVMGetElementPtr)
            add_type(hasher, LLVMGetGEPSourceElementType(value));
        add_operands(hasher, value);
        break;
    default: add_operands(hasher, value); break;
    }
    add_type(hasher, LLVMTypeOf(value));
}

static void hash_attribute(struct hasher *hasher, void *attribute)
{
    add(hasher, attribute_kind(attribute));
    if (LLVMIsEnumAttribute(attribute)) {
        add(hasher, LLVMGetEnumAttributeValue(attribute));
    } else if (LLVMIsTypeAttribute(attribute)) {
        add_type(hasher, LLVMGetTypeAttributeValue(attribute));
    } else {
        g_autofree char *text = attribute_to_string(attribute);
        add_string(hasher, text);
    }
}

static void add_attributes(struct hasher *hasher, LLVMValueRef holder, unsigned parameter_count)
{
    if (!mention(hasher, attributes_identity(holder)))
        return;
    /* The function's own index is the one before the result's. */
    for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; index != attrs_of_param(parameter_count); index++) {
        attribute_vec attributes = attrs_list(hasher->arena, holder, index);
        add(hasher, attributes.count);
        VEC_FOR_EACH(attribute, &attributes)
            mention_and_queue(hasher, *attribute, hash_attribute);
    }
}

/* Frees `entries`. */
static void add_attachments(struct hasher *hasher, LLVMValueMetadataEntry *entries, size_t count)
{
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef node = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (is_debug_info(node))
            continue;
        add(hasher, LLVMValueMetadataEntriesGetKind(entries, i));
        add_value(hasher, LLVMMetadataAsValue(hasher->context, node));
    }
    LLVMDisposeValueMetadataEntries(entries);
}

static void add_call(struct hasher *hasher, LLVMValueRef call)
{
    add_type(hasher, LLVMGetCalledFunctionType(call));
    add_attributes(hasher, call, LLVMGetNumArgOperands(call));
    for (unsigned i = 0, count = LLVMGetNumOperandBundles(call); i < count; i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, i);
        size_t length;
        const char *tag = LLVMGetOperandBundleTag(bundle, &length);
        add_text(hasher, tag, length);
        add(hasher, LLVMGetNumOperandBundleArgs(bundle));
        LLVMDisposeOperandBundle(bundle);
    }
}

/* What an instruction holds beside its operands and its packed details. */
static void add_particulars(struct hasher *hasher, LLVMValueRef inst, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMPHI:
        for (unsigned i = 0, count = LLVMCountIncoming(inst); i < count; i++)
            mention(hasher, LLVMGetIncomingBlock(inst, i));
        break;
    case LLVMSwitch:
        for (unsigned i = 1, count = LLVMGetNumSuccessors(inst); i < count; i++)
            add_value(hasher, LLVMGetSwitchCaseValue(inst, i));
        break;
    case LLVMShuffleVector:
        for (unsigned i = 0, count = LLVMGetNumMaskElements(inst); i < count; i++)
            add(hasher, (uint64_t)LLVMGetMaskValue(inst, i));
        break;
    case LLVMExtractValue:
    case LLVMInsertValue:
        add_text(hasher, (const char *)LLVMGetIndices(inst), LLVMGetNumIndices(inst) * sizeof(unsigned));
        break;
    case LLVMAlloca: add_type(hasher, LLVMGetAllocatedType(inst)); break;
    case LLVMGetElementPtr: add_type(hasher, LLVMGetGEPSourceElementType(inst)); break;
    case LLVMCall:
    case LLVMInvoke:
    case LLVMCallBr: add_call(hasher, inst); break;
    case LLVMLoad:
    case LLVMStore:
    case LLVMFence:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: add(hasher, LLVMIsAtomic(inst) ? LLVMGetAtomicSyncScopeID(inst) : 0); break;
    default: break;
    }
}

static void add_instruction(struct hasher *hasher, LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    uint32_t details = inst_details(inst);
    mention(hasher, inst);
    add(hasher, (uint64_t)(details & ~DETAIL_HAS_METADATA) << 8 | opcode);
    add_type(hasher, LLVMTypeOf(inst));
    add_operands(hasher, inst);
    add_particulars(hasher, inst, opcode);
    if (details & DETAIL_HAS_METADATA) {
        size_t count;
        LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
        add_attachments(hasher, entries, count);
    }
}

static void add_symbol(struct hasher *hasher, LLVMValueRef global)
{
    mention(hasher, global);
    add_string(hasher, global_has_local_linkage(global) ? "" : value_name(global));
    add(hasher, LLVMGetValueKind(global) << 24 | LLVMGetLinkage(global) << 16 |
                    LLVMGetVisibility(global) << 12 | LLVMGetDLLStorageClass(global) << 8 |
                    LLVMGetUnnamedAddress(global) << 4 | global_is_dso_local(global));
    add_type(hasher, LLVMTypeOf(global));
    add_type(hasher, LLVMGlobalGetValueType(global));
}

static void add_object(struct hasher *hasher, LLVMValueRef global)
{
    add_symbol(hasher, global);
    add(hasher, LLVMGetAlignment(global));
    add_string(hasher, LLVMGetSection(global));
    LLVMComdatRef comdat = LLVMGetComdat(global);
    if (mention(hasher, comdat))
        add(hasher, LLVMGetComdatSelectionKind(comdat));
    if (!global_has_attachments(global))
        return;
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    add_attachments(hasher, entries, count);
}

static void add_block(struct hasher *hasher, LLVMBasicBlockRef block)
{
    mention(hasher, block);
    FOR_EACH_INST(inst, block)
        add_instruction(hasher, inst);
}

static void add_code(struct hasher *hasher, LLVMValueRef function)
{
    add(hasher, LLVMGetFunctionCallConv(function));
    add_string(hasher, LLVMGetGC(function));
    add_attributes(hasher, function, LLVMCountParams(function));
    add_value(hasher, LLVMHasPersonalityFn(function) ? LLVMGetPersonalityFn(function) : NULL);
    add_value(hasher, LLVMHasPrefixData(function) ? LLVMGetPrefixData(function) : NULL);
    add_value(hasher, LLVMHasPrologueData(function) ? LLVMGetPrologueData(function) : NULL);
    if (LLVMIsDeclaration(function))
        return;
    FOR_EACH_PARAM(parameter, function)
        mention(hasher, parameter);
    FOR_EACH_BLOCK(block, function)
        add_block(hasher, block);
}

static void add_function(struct hasher *hasher, LLVMValueRef function)
{
    add_object(hasher, function);
    add_code(hasher, function);
}

static bool is_debug_version_flag(LLVMValueRef node)
{
    static const char key[] = "Debug Info Version";
    unsigned length = 0;
    LLVMValueRef second = operand_count(node) == 3 ? operand(node, 1) : NULL;
    const char *text = second ? LLVMGetMDString(second, &length) : NULL;
    return text && length == strlen(key) && memcmp(text, key, length) == 0;
}

static void add_named_metadata(struct hasher *hasher, LLVMModuleRef module, LLVMNamedMDNodeRef list)
{
    size_t length;
    const char *name = LLVMGetNamedMetadataName(list, &length);
    unsigned count = LLVMGetNamedMetadataNumOperands(module, name);
    LLVMValueRef *nodes = ARENA_NEW(hasher->arena, LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(module, name, nodes);
    for (unsigned i = 0; i < count; i++)
        if (!is_debug_info(LLVMValueAsMetadata(nodes[i])) && !is_debug_version_flag(nodes[i])) {
            add_text(hasher, name, length);
            add_value(hasher, nodes[i]);
        }
}

static uint64_t finish(struct hasher *hasher)
{
    for (uint32_t i = 0; i < hasher->queue.count; i++)
        hasher->queue.items[i].hash(hasher, hasher->queue.items[i].thing);
    return hash_finish(hasher->hash);
}

uint64_t module_fingerprint(LLVMModuleRef module)
{
    g_auto(scoped_arena) scratch = {0};
    struct hasher hasher = {
        .arena = &scratch, .context = LLVMGetModuleContext(module), .numbers.arena = &scratch};
    map_reserve(&hasher.numbers, 256);
    size_t length;
    add_string(&hasher, LLVMGetTarget(module));
    add_string(&hasher, LLVMGetDataLayoutStr(module));
    add_string(&hasher, LLVMGetModuleInlineAsm(module, &length));
    FOR_EACH_GLOBAL(global, module) {
        add_object(&hasher, global);
        add(&hasher, LLVMGetThreadLocalMode(global) << 2 | LLVMIsExternallyInitialized(global) << 1 |
                         LLVMIsGlobalConstant(global));
        add_value(&hasher, LLVMGetInitializer(global));
    }
    FOR_EACH_ALIAS(alias, module) {
        add_symbol(&hasher, alias);
        add_operands(&hasher, alias);
    }
    for (LLVMValueRef ifunc = LLVMGetFirstGlobalIFunc(module); ifunc; ifunc = LLVMGetNextGlobalIFunc(ifunc)) {
        add_symbol(&hasher, ifunc);
        add_operands(&hasher, ifunc);
    }
    FOR_EACH_FUNCTION(function, module)
        add_function(&hasher, function);
    for (LLVMNamedMDNodeRef list = LLVMGetFirstNamedMetadata(module); list;
         list = LLVMGetNextNamedMetadata(list))
        add_named_metadata(&hasher, module, list);
    return finish(&hasher);
}

uint64_t function_fingerprint(struct arena *scratch, LLVMValueRef function)
{
    struct hasher hasher = {.arena = scratch, .context = value_context(function), .numbers.arena = scratch};
    add_function(&hasher, function);
    return finish(&hasher);
}

uint64_t type_fingerprint(struct arena *scratch, LLVMTypeRef type)
{
    struct hasher hasher = {.arena = scratch, .numbers.arena = scratch};
    add_type(&hasher, type);
    return finish(&hasher);
}

static struct hasher partial_hasher(struct arena *scratch, LLVMContextRef context)
{
    return (struct hasher){
        .arena = scratch, .context = context, .numbers.arena = scratch, .is_partial = true};
}

uint64_t function_fingerprint_with_names(struct arena *scratch, LLVMValueRef function)
{
    struct hasher hasher = partial_hasher(scratch, value_context(function));
    add_type(&hasher, LLVMGlobalGetValueType(function));
    add_code(&hasher, function);
    return finish(&hasher);
}

uint64_t *block_fingerprints(LLVMValueRef function)
{
    g_auto(scoped_arena) arena = {0}, scratch = {0};
    struct map parameters = {.arena = &arena};
    FOR_EACH_PARAM(parameter, function)
        map_put_number(&parameters, parameter, parameters.count);
    uint64_t *prints = g_new(uint64_t, LLVMCountBasicBlocks(function)), *next = prints;
    FOR_EACH_BLOCK(block, function) {
        struct hasher hasher = partial_hasher(&scratch, value_context(function));
        hasher.parameters = &parameters;
        add_block(&hasher, block);
        *next++ = finish(&hasher);
        arena_reset(&scratch);
    }
    return prints;
}

uint64_t constant_fingerprint(struct arena *scratch, LLVMValueRef constant)
{
    struct hasher hasher = partial_hasher(scratch, value_context(constant));
    add_value(&hasher, constant);
    return finish(&hasher);
}
