/* The metadata of loads and stores that memory/annotations.c enforces. */
#include "oracles/interp/lower/lower.h"

static LLVMMetadataRef attached_node(LLVMValueRef inst, const char *kind)
{
    LLVMValueRef attached = inst_metadata(inst, kind);
    return attached ? LLVMValueAsMetadata(attached) : NULL;
}

static struct alias_scope_list lower_scope_list(struct lowering *l, LLVMMetadataRef list)
{
    uint32_t count = list ? node_operand_count(list) : 0;
    struct alias_scope *scopes = ARENA_NEW(l->arena, struct alias_scope, count);
    for (uint32_t i = 0; i < count; i++) {
        LLVMMetadataRef scope = node_operand(list, i);
        scopes[i] = (struct alias_scope){(uintptr_t)scope, (uintptr_t)node_operand(scope, 1)};
    }
    return (struct alias_scope_list){scopes, count};
}

/* 0 where the node has no such operand. */
static uint64_t number_at(LLVMValueRef node, unsigned index)
{
    return index < operand_count(node) ? *const_int_words(operand(node, index)) : 0;
}

/* A scalar type is read as a struct whose one member, at offset 0, is its parent. */
static void lower_access_tag(struct lowering *l, LLVMValueRef tag, struct annotations *annotations)
{
    LLVMValueRef type = operand(tag, 0);
    uint64_t offset = number_at(tag, 2);

    while (annotations->types.count < MAX_TYPE_DEPTH) {
        VEC_PUSH(l->arena, &annotations->types, (struct typed_offset){(uintptr_t)type, offset});
        hash_into_function(l, offset);
        if (operand_count(type) < 2)
            return;
        unsigned member = 1;
        while (member + 2 < operand_count(type) && number_at(type, member + 3) <= offset)
            member += 2;
        offset -= number_at(type, member + 1);
        type = operand(type, member);
    }
}

/* In the other format, which the LangRef does not describe, a type begins with its parent and not with its
 * name. */
static bool has_documented_format(LLVMValueRef tag)
{
    LLVMValueRef type = operand(tag, 0);
    return operand_count(type) >= 2 && operand(type, 0) && LLVMIsAMDString(operand(type, 0));
}

const struct annotations *lower_annotations(struct lowering *l, LLVMValueRef inst)
{
    if (!inst_has_attachments(inst))
        return NULL;
    LLVMValueRef tag = inst_metadata(inst, "tbaa");

    struct annotations annotations = {.is_invariant = inst_opcode(inst) == LLVMLoad &&
                                                      inst_metadata(inst, "invariant.load"),
                                      .within = lower_scope_list(l, attached_node(inst, "alias.scope")),
                                      .apart_from = lower_scope_list(l, attached_node(inst, "noalias"))};
    if (tag && has_documented_format(tag))
        lower_access_tag(l, tag, &annotations);
    /* A tag may also say that the memory is constant, which frees a load from `memory` attributes. */
    if (tag && (!annotations.types.count || number_at(tag, 3)))
        l->function->unenforced = "!tbaa";
    const char *name = tag                            ? "!tbaa"
                       : annotations.is_invariant     ? "!invariant.load"
                       : annotations.within.count     ? "!alias.scope"
                       : annotations.apart_from.count ? "!noalias"
                                                      : NULL;
    if (!name)
        return NULL;
    hash_into_function(
        l, hash_add(annotations.within.count * 2 + annotations.is_invariant, annotations.apart_from.count));
    l->function->annotation = name;
    l->has_alias_scopes |= annotations.within.count || annotations.apart_from.count;
    l->program->has_annotations = true;
    l->program->has_invariant_loads |= annotations.is_invariant;
    return arena_copy(l->arena, &annotations, sizeof annotations);
}
