#include "ir/attributes.h"

#include "base/map.h"

static unsigned cached(struct map *cache, const char *name, unsigned (*look_up)(const char *, size_t))
{
    static struct arena arena;
    const struct map_entry *entry = map_find(cache, name);
    if (entry)
        return (unsigned)entry->number;
    unsigned id = look_up(name, strlen(name));
    g_assert(id != 0);
    cache->arena = &arena;
    map_put_number(cache, name, id);
    return id;
}

unsigned attr_kind_named(const char *name)
{
    static struct map kinds;
    return cached(&kinds, name, LLVMGetEnumAttributeKindForName);
}

LLVMAttributeRef attr_get(LLVMValueRef holder, LLVMAttributeIndex index, const char *name)
{
    unsigned kind = attr_kind_named(name);
    return LLVMIsAFunction(holder) ? LLVMGetEnumAttributeAtIndex(holder, index, kind)
                                   : LLVMGetCallSiteEnumAttribute(holder, index, kind);
}

LLVMAttributeRef call_attr_get(LLVMValueRef call, LLVMAttributeIndex index, const char *name)
{
    LLVMAttributeRef own = attr_get(call, index, name);
    LLVMValueRef callee = own ? NULL : call_direct_callee(call);
    return callee ? attr_get(callee, index, name) : own;
}

LLVMAttributeRef param_attr_get(LLVMValueRef param, const char *name)
{
    LLVMValueRef function = LLVMGetParamParent(param);
    unsigned number = 0;
    while (LLVMGetParam(function, number) != param)
        number++;
    return attr_get(function, attrs_of_param(number), name);
}

void attr_add(LLVMValueRef holder, LLVMAttributeIndex index, LLVMAttributeRef attribute)
{
    if (LLVMIsAFunction(holder))
        LLVMAddAttributeAtIndex(holder, index, attribute);
    else
        LLVMAddCallSiteAttribute(holder, index, attribute);
}

void attr_add_named(LLVMValueRef holder, LLVMAttributeIndex index, const char *name, uint64_t value)
{
    attr_add(holder, index, LLVMCreateEnumAttribute(value_context(holder), attr_kind_named(name), value));
}

void attr_remove(LLVMValueRef holder, LLVMAttributeIndex index, LLVMAttributeRef attribute)
{
    bool of_function = LLVMIsAFunction(holder) != NULL;
    unsigned kind = attribute_kind(attribute), length = 0;
    if (kind) {
        (of_function ? LLVMRemoveEnumAttributeAtIndex : LLVMRemoveCallSiteEnumAttribute)(holder, index, kind);
        return;
    }
    const char *key = LLVMGetStringAttributeKind(attribute, &length);
    (of_function ? LLVMRemoveStringAttributeAtIndex : LLVMRemoveCallSiteStringAttribute)(holder, index, key,
                                                                                         length);
}

bool attr_remove_named(LLVMValueRef holder, LLVMAttributeIndex index, const char *name)
{
    LLVMAttributeRef attribute = attr_get(holder, index, name);
    if (attribute)
        attr_remove(holder, index, attribute);
    return attribute != NULL;
}

char *function_string_attr(LLVMValueRef function, const char *key)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, key, (unsigned)strlen(key));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return attribute ? g_strndup(length ? value : "", length) : NULL;
}

void function_set_string_attr(LLVMValueRef function, const char *key, const char *value)
{
    if (value)
        LLVMAddTargetDependentFunctionAttr(function, key, value);
    else
        LLVMRemoveStringAttributeAtIndex(function, ATTRS_OF_FUNCTION, key, (unsigned)strlen(key));
}

attribute_vec attrs_list(struct arena *arena, LLVMValueRef holder, LLVMAttributeIndex index)
{
    bool of_function = LLVMIsAFunction(holder) != NULL;
    unsigned count =
        (of_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(holder, index);
    if (!count)
        return (attribute_vec){0};
    attribute_vec list = {ARENA_NEW(arena, LLVMAttributeRef, count), count, count};
    (of_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(holder, index, list.items);
    return list;
}

unsigned memory_effects(LLVMValueRef holder)
{
    LLVMAttributeRef attribute = attr_get(holder, ATTRS_OF_FUNCTION, "memory");
    unsigned effects = attribute ? (unsigned)LLVMGetEnumAttributeValue(attribute) : MEMORY_ANY_EFFECT;
    LLVMValueRef callee = inst_is_call(holder) ? call_direct_callee(holder) : NULL;
    return callee ? effects & memory_effects(callee) : effects;
}

unsigned metadata_kind_named(LLVMContextRef context, const char *name)
{
    return LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
}

LLVMValueRef inst_metadata(LLVMValueRef inst, const char *name)
{
    return LLVMHasMetadata(inst) ? LLVMGetMetadata(inst, metadata_kind_named(value_context(inst), name))
                                 : NULL;
}

LLVMValueRef global_metadata(LLVMValueRef global, const char *name)
{
    if (!global_has_attachments(global))
        return NULL;
    size_t count;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(global));
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    LLVMValueRef node = NULL;
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == metadata_kind_named(context, name))
            node = LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return node;
}

void inst_set_metadata(LLVMValueRef inst, const char *name, LLVMValueRef node)
{
    LLVMSetMetadata(inst, metadata_kind_named(value_context(inst), name), node);
}

bool inst_is_intrinsic(LLVMValueRef value, const char *name)
{
    static struct map ids;
    LLVMValueRef callee = inst_is_call(value) ? LLVMGetCalledValue(value) : NULL;
    return callee && LLVMGetIntrinsicID(callee) == cached(&ids, name, LLVMLookupIntrinsicID);
}

void attrs_drop_from_intrinsics(LLVMModuleRef module)
{
    g_auto(scoped_arena) arena = {0};
    FOR_EACH_FUNCTION(function, module) {
        LLVMAttributeIndex end = attrs_of_param(LLVMCountParams(function));
        for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; LLVMGetIntrinsicID(function) && index != end;
             index++) {
            attribute_vec list = attrs_list(&arena, function, index);
            VEC_FOR_EACH(attribute, &list)
                attr_remove(function, index, *attribute);
        }
    }
}

bool loop_has_hint(LLVMValueRef branch, const char *wanted)
{
    LLVMValueRef loop = inst_has_attachments(branch) ? inst_metadata(branch, "llvm.loop") : NULL;
    for (unsigned i = 1; loop && i < operand_count(loop); i++) {
        LLVMValueRef hint = operand(loop, i) ? LLVMIsAMDNode(operand(loop, i)) : NULL;
        unsigned length;
        const char *name = hint && operand_count(hint) && operand(hint, 0)
                               ? LLVMGetMDString(operand(hint, 0), &length)
                               : NULL;
        if (name && g_str_equal(name, wanted))
            return true;
    }
    return false;
}
