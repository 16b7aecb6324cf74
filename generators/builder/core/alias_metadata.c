/*
 * `!tbaa` and alias scopes that are true. Both follow from the object that an address plainly lies in: an
 * alloca, a global or, for scopes, a `noalias` parameter.
 */
#include "generators/builder/builder.h"

enum { MAX_SCOPES = 6 };

static LLVMValueRef accessed_object(LLVMValueRef inst)
{
    LLVMOpcode opcode = inst_opcode(inst);
    LLVMValueRef pointer =
        opcode == LLVMLoad || opcode == LLVMStore ? operand(inst, opcode == LLVMStore) : NULL;
    /* In unreachable code the chain may be a circle. */
    for (int steps = 0; pointer && steps < 8 && inst_opcode(pointer) == LLVMGetElementPtr; steps++)
        pointer = operand(pointer, 0);
    return pointer;
}

static LLVMMetadataRef text_node(struct builder *b, const char *text)
{
    return LLVMMDStringInContext2(b->context, text, strlen(text));
}

static void attach(struct builder *b, LLVMValueRef inst, const char *name, LLVMMetadataRef *items,
                   unsigned count)
{
    if (count)
        inst_set_metadata(inst, name,
                          LLVMMetadataAsValue(b->context, LLVMMDNodeInContext2(b->context, items, count)));
}

/* An object has one type, which its declared type decides. Any other access is through `char`. */
static void add_type_tag(struct builder *b, LLVMValueRef inst, LLVMValueRef object)
{
    LLVMMetadataRef zero = LLVMValueAsMetadata(int_constant(int_type(b, 64)->ref, 0));
    LLVMMetadataRef root = LLVMMDNodeInContext2(b->context, (LLVMMetadataRef[]){text_node(b, "types")}, 1);
    LLVMMetadataRef type =
        LLVMMDNodeInContext2(b->context, (LLVMMetadataRef[]){text_node(b, "char"), root, zero}, 3);
    LLVMTypeRef declared = LLVMIsAAllocaInst(object)       ? LLVMGetAllocatedType(object)
                           : LLVMIsAGlobalVariable(object) ? LLVMGlobalGetValueType(object)
                                                           : NULL;
    if (declared && !chance(b, 15)) {
        char *name = LLVMPrintTypeToString(declared);
        type = LLVMMDNodeInContext2(b->context, (LLVMMetadataRef[]){text_node(b, name), type, zero}, 3);
        LLVMDisposeMessage(name);
    }
    attach(b, inst, "tbaa", (LLVMMetadataRef[]){type, type, zero}, 3);
}

struct scopes {
    LLVMValueRef objects[MAX_SCOPES];
    LLVMMetadataRef nodes[MAX_SCOPES];
    unsigned count;
};

/* A node that is its own first operand. */
static LLVMMetadataRef unique_node(struct builder *b, LLVMMetadataRef parent)
{
    LLVMMetadataRef operands[] = {NULL, parent};
    LLVMMetadataRef node =
        node_finish(node_draft(LLVMMDNodeInContext2(b->context, operands, parent ? 2 : 1)), true);
    node_set_operand(node, 0, node);
    return node;
}

static unsigned scope_of(const struct scopes *scopes, LLVMValueRef object)
{
    unsigned i = 0;
    while (i < scopes->count && scopes->objects[i] != object)
        i++;
    return i;
}

/* The scopes hold for one call of the function, so they are declared at its entry. */
static struct scopes declare_scopes(struct builder *b, LLVMValueRef function)
{
    struct scopes scopes = {0};
    FOR_EACH_INST_IN_FUNCTION(inst, function) {
        LLVMValueRef object = accessed_object(inst);
        bool is_identified = object && (LLVMIsAAllocaInst(object) || LLVMIsAGlobalVariable(object) ||
                                        (LLVMIsAArgument(object) && param_attr_get(object, "noalias")));
        if (is_identified && scopes.count < MAX_SCOPES && scope_of(&scopes, object) == scopes.count)
            scopes.objects[scopes.count++] = object;
    }
    if (scopes.count < 2)
        return (struct scopes){0};
    LLVMValueRef position = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (inst_opcode(position) == LLVMAlloca)
        position = LLVMGetNextInstruction(position);
    LLVMPositionBuilderBefore(b->ir, position);
    LLVMMetadataRef domain = unique_node(b, NULL);
    for (unsigned i = 0; i < scopes.count; i++) {
        scopes.nodes[i] = unique_node(b, domain);
        LLVMValueRef list =
            LLVMMetadataAsValue(b->context, LLVMMDNodeInContext2(b->context, &scopes.nodes[i], 1));
        if (LLVMIsAArgument(scopes.objects[i]))
            emit(b, call_intrinsic(b, "llvm.experimental.noalias.scope.decl", NULL, 0, &list, 1));
    }
    return scopes;
}

static void add_scopes(struct builder *b, LLVMValueRef inst, struct scopes *scopes, unsigned own)
{
    LLVMMetadataRef others[MAX_SCOPES];
    unsigned count = 0;
    for (unsigned i = 0; i < scopes->count; i++)
        if (i != own && !chance(b, 15))
            others[count++] = scopes->nodes[i];
    attach(b, inst, "alias.scope", &scopes->nodes[own], !chance(b, 15));
    attach(b, inst, "noalias", others, count);
}

void add_alias_metadata(struct builder *b, LLVMValueRef function)
{
    if (!has(b, FEATURE_ALIAS_METADATA))
        return;
    bool has_types = chance(b, 60);
    struct scopes scopes = !has_types || chance(b, 40) ? declare_scopes(b, function) : (struct scopes){0};
    FOR_EACH_INST_IN_FUNCTION(inst, function) {
        LLVMValueRef object = accessed_object(inst);
        if (object && has_types && !chance(b, 15))
            add_type_tag(b, inst, object);
        if (object && scope_of(&scopes, object) < scopes.count)
            add_scopes(b, inst, &scopes, scope_of(&scopes, object));
    }
}
