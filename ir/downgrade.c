/*
 * Newer syntax is respelled where the older version has a word for the same thing. Flags and attributes that
 * it lacks are dropped where they only add poison or undefined behaviour. On a declaration they are kept,
 * because there they say how the outside world behaves, and both sides of a comparison must agree on that.
 */
#include "ir/downgrade.h"

#include "ir/attributes.h"
#include "ir/module.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>

enum { MEMORY_ATTRIBUTE_SINCE = 16, DEBUG_RECORDS_SINCE = 19, CAPTURES_SINCE = 21, ERRNO_MEMORY_SINCE = 21 };

static const struct {
    const char *name;
    unsigned since;
} attributes[] = {
    {"nofpclass", 17},
    {"dead_on_unwind", 18},
    {"writable", 18},
    {"range", 19},
    {"initializes", 19},
    {"dead_on_return", 21},
    {"nocreateundeforpoison", 22},
};

static unsigned flags_known(LLVMValueRef inst, unsigned version)
{
    LLVMOpcode opcode = inst_opcode(inst);
    unsigned unknown = version < 20 ? FLAG_SAMESIGN : 0;
    if (version < 20 && (opcode == LLVMFPExt || opcode == LLVMFPTrunc))
        unknown |= FLAGS_FAST_MATH;
    if (version < 19 && (opcode == LLVMTrunc || opcode == LLVMGetElementPtr || opcode == LLVMUIToFP))
        unknown |= FLAG_NUW | FLAG_NSW | FLAG_NUSW | FLAG_NNEG;
    if (version < 18)
        unknown |= FLAG_DISJOINT | FLAG_NNEG;
    return ~unknown;
}

/* Whether the older version has words for exactly these effects. */
static bool memory_is_expressible(unsigned effects, unsigned version)
{
    unsigned other = memory_effect_on(effects, MEMORY_OTHER);
    unsigned arguments = memory_effect_on(effects, MEMORY_ARGUMENTS);
    unsigned inaccessible = memory_effect_on(effects, MEMORY_INACCESSIBLE);
    if (version < ERRNO_MEMORY_SINCE && memory_effect_on(effects, MEMORY_ERRNO) != other)
        return false;
    return version >= MEMORY_ATTRIBUTE_SINCE ||
           (other ? arguments == other && inaccessible == other
                  : !arguments || !inaccessible || arguments == inaccessible);
}

static void drop_attributes(LLVMValueRef holder, unsigned parameters, unsigned version)
{
    /* The index of the function is the one before that of the result. */
    for (LLVMAttributeIndex index = ATTRS_OF_FUNCTION; index != attrs_of_param(parameters); index++) {
        for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
            if (version < attributes[i].since)
                attr_remove_named(holder, index, attributes[i].name);
        LLVMAttributeRef captures = attr_get(holder, index, "captures");
        if (captures && version < CAPTURES_SINCE && LLVMGetEnumAttributeValue(captures) != 0)
            attr_remove(holder, index, captures);
    }
    LLVMAttributeRef memory = attr_get(holder, ATTRS_OF_FUNCTION, "memory");
    if (memory && !memory_is_expressible((unsigned)LLVMGetEnumAttributeValue(memory), version))
        attr_remove(holder, ATTRS_OF_FUNCTION, memory);
}

static void drop_newer_facts(LLVMModuleRef module, unsigned version)
{
    if (version < DEBUG_RECORDS_SINCE)
        LLVMStripModuleDebugInfo(module);
    attrs_drop_from_intrinsics(module);
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function))
            drop_attributes(function, LLVMCountParams(function), version);
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            if (inst_flags(inst) & ~flags_known(inst, version))
                inst_set_flags(inst, inst_flags(inst) & flags_known(inst, version));
            if (inst_is_call(inst))
                drop_attributes(inst, LLVMGetNumArgOperands(inst), version);
        }
    }
}

/* `<2 x i8> splat (i8 1)` names its type, but the second operand of `add <2 x i8> %x, splat (i8 1)` does not.
 */
static gboolean spell_out_splat(const GMatchInfo *match, GString *text, void *data G_GNUC_UNUSED)
{
    g_autofree char *element = g_match_info_fetch(match, 1);
    const char *type = text->str + text->len;
    unsigned lanes = 0;
    while (!lanes && type > text->str && type[-1] != '\n') {
        type--;
        char *end;
        unsigned number = *type == '<' ? (unsigned)g_ascii_strtoull(type + 1, &end, 10) : 0;
        lanes = number && g_str_has_prefix(end, " x ") ? number : 0;
    }
    g_string_append_c(text, '<');
    for (unsigned i = 0; i < lanes; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", element);
    g_string_append_c(text, '>');
    return false;
}

static const struct {
    unsigned since;
    const char *pattern, *replacement; /* a NULL replacement spells out a splat */
} spellings[] = {
    {22, ", target_mem[01]: \\w+", ""},
    {22, "(declare void @llvm\\.lifetime\\.\\w+\\.p\\d+\\()", "\\1i64, "},
    {22, "(call [\\w ]*void @llvm\\.lifetime\\.\\w+\\.p\\d+\\()", "\\1i64 -1, "},
    {22, "(declare .* @llvm\\.masked\\.(?:load|gather)\\.[\\w.]+\\([^,]+)", "\\1, i32"},
    {22, "(declare .* @llvm\\.masked\\.(?:store|scatter)\\.[\\w.]+\\([^,]+,[^,]+)", "\\1, i32"},
    {22, "(call .* @llvm\\.masked\\.[\\w.]+\\(.*?ptr>?) align (\\d+) ([%@][-\\w.$]+)", "\\1 \\3, i32 \\2"},
    {CAPTURES_SINCE, "\\bcaptures\\(none\\)", "nocapture"},
    {19, "\\bgetelementptr( inbounds)?(?: nusw)?(?: nuw)? \\(", "getelementptr\\1 ("},
    {18, "\\bsplat \\(([^()]+)\\)", NULL},
    {MEMORY_ATTRIBUTE_SINCE, "\\bmemory\\(argmem: (\\w+), inaccessiblemem: \\1\\)",
     "inaccessiblemem_or_argmemonly memory(\\1)"},
    {MEMORY_ATTRIBUTE_SINCE, "\\bmemory\\((arg|inaccessible)mem: (\\w+)\\)", "\\1memonly memory(\\2)"},
    {MEMORY_ATTRIBUTE_SINCE, "\\bmemory\\(none\\)", "readnone"},
    {MEMORY_ATTRIBUTE_SINCE, "\\bmemory\\((read|write)\\)", "\\1only"},
    {MEMORY_ATTRIBUTE_SINCE, " memory\\(readwrite\\)", ""},
};

static char *respell(const char *text, size_t rule)
{
    static GRegex *compiled[G_N_ELEMENTS(spellings)];
    if (!compiled[rule]) {
        /* Strings and comments match first, and are passed over. */
        g_autofree char *pattern =
            g_strconcat("(?:\"[^\"]*\"|;.*)(*SKIP)(*FAIL)|", spellings[rule].pattern, NULL);
        compiled[rule] = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    }
    return spellings[rule].replacement
               ? g_regex_replace(compiled[rule], text, -1, 0, spellings[rule].replacement, 0, NULL)
               : g_regex_replace_eval(compiled[rule], text, -1, 0, 0, spell_out_splat, NULL, NULL);
}

char *module_to_text_for(LLVMModuleRef module, unsigned major_version, bool keep_use_order)
{
    char *text = module_print(module, keep_use_order);
    if (major_version >= LLVM_VERSION_MAJOR)
        return text;
    /* A copy through text, unlike a clone, has the same order of uses. */
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef copy = module_from_text(context, text);
    if (!copy)
        return text;
    g_free(text);
    drop_newer_facts(copy, major_version);
    char *older = module_print(copy, keep_use_order);
    for (size_t rule = 0; rule < G_N_ELEMENTS(spellings); rule++) {
        char *respelled = major_version < spellings[rule].since ? respell(older, rule) : NULL;
        if (respelled) {
            g_free(older);
            older = respelled;
        }
    }
    return older;
}

/* A newer LLVM upgrades old bitcode, but may misread old text: LLVM 23 ignores "denormal-fp-math" there. */
GBytes *module_serialize_for(LLVMModuleRef module, unsigned major_version)
{
    if (major_version > LLVM_VERSION_MAJOR)
        return module_to_bitcode(module);
    char *text = module_to_text_for(module, major_version, true);
    return g_bytes_new_take(text, strlen(text));
}
