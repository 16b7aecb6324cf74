#include "subjects/forcing.h"

#include "subjects/pipeline.h"

static const char node_name[] = "passfuzz.options";

uint64_t forcing_rows_for(const struct subject *subject)
{
    const struct subject_spec *spec = subject_spec(subject);
    if (spec->llvm_options || spec->plugins || !subject_is_in_process(subject))
        return 0;
    uint64_t rows = 0;
    g_auto(GStrv) leaves = pipeline_leaves(subject_expanded_pipeline(subject));
    for (char **leaf = leaves; *leaf; leaf++) {
        g_autofree char *pass = pipeline_leaf_name(*leaf);
        for (unsigned i = 0; i < forcing_option_count; i++)
            rows |= (uint64_t)g_str_equal(pass, forcing_options[i].pass) << i;
    }
    return rows;
}

/* Anything but a node of one string reads as the empty word, which is no option. */
static char *word_of(LLVMValueRef node)
{
    LLVMValueRef string = NULL;
    if (LLVMGetMDNodeNumOperands(node) == 1)
        LLVMGetMDNodeOperands(node, &string);
    unsigned length = 0;
    const char *text = string ? LLVMGetMDString(string, &length) : NULL;
    return g_strndup(length ? text : "", length);
}

char **forcing_read(LLVMModuleRef module)
{
    unsigned count =
        LLVMGetFirstNamedMetadata(module) ? LLVMGetNamedMetadataNumOperands(module, node_name) : 0;
    if (!count)
        return NULL;
    g_autofree LLVMValueRef *nodes = g_new(LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(module, node_name, nodes);
    char **options = g_new0(char *, count + 1);
    for (unsigned i = 0; i < count; i++)
        options[i] = word_of(nodes[i]);
    return options;
}

void forcing_write(LLVMModuleRef module, char *const *options)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMNamedMDNodeRef old = LLVMGetNamedMetadata(module, node_name, strlen(node_name));
    if (old)
        bridge_erase_named_metadata(old);
    for (; options && *options; options++) {
        LLVMMetadataRef string = LLVMMDStringInContext2(context, *options, strlen(*options));
        LLVMAddNamedMetadataOperand(module, node_name,
                                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &string, 1)));
    }
}

/* "unroll-count" for "-unroll-count=4". The caller frees it. */
static char *name_of(const char *word)
{
    word += strspn(word, "-");
    return g_strndup(word, strcspn(word, "="));
}

static const struct forcing_option *row_of(const char *word)
{
    const char *value = strchr(word, '=');
    if (*word != '-' || !value || !value[1] || value[1 + strspn(value + 1, G_CSET_a_2_z G_CSET_DIGITS "-")])
        return NULL;
    g_autofree char *name = name_of(word);
    for (unsigned i = 0; i < forcing_option_count; i++)
        if (g_str_equal(name, forcing_options[i].name))
            return &forcing_options[i];
    return NULL;
}

static bool is_set_by(const char *const *words, const char *word)
{
    g_autofree char *name = name_of(word);
    for (; words && *words; words++) {
        g_autofree char *other = name_of(*words);
        if (g_str_equal(name, other))
            return true;
    }
    return false;
}

static void add_once(GPtrArray *words, const char *const *given, const char *word)
{
    if (!is_set_by(given, word) && !is_set_by((const char *const *)words->pdata, word))
        g_ptr_array_add(words, g_strdup(word));
}

bool forcing_command_line(LLVMModuleRef module, const char *const *given, char ***words, GError **error)
{
    *words = NULL;
    g_auto(GStrv) options = forcing_read(module);
    if (!options)
        return true;
    g_autoptr(GPtrArray) list = g_ptr_array_new_null_terminated(1, g_free, true);
    for (char **option = options; *option; option++) {
        const struct forcing_option *row = row_of(*option);
        if (!row) {
            g_autofree char *escaped = g_strescape(*option, NULL);
            return fail(error, "!%s: '%s' is not among the options that passfuzz varies; give it after --",
                        node_name, escaped);
        }
        add_once(list, given, *option);
        if (row->companion)
            add_once(list, given, row->companion);
    }
    *words = list->len ? g_strdupv((char **)list->pdata) : NULL;
    return true;
}

bool forcing_begin(char *const *words, GError **error)
{
    for (char *const *word = words; word && *word; word++) {
        g_autofree char *name = name_of(*word);
        if (!bridge_set_llvm_option(name, strchr(*word, '=') + 1)) {
            forcing_end(words);
            return fail(error, "!%s: LLVM does not take %s", node_name, *word);
        }
    }
    return true;
}

void forcing_end(char *const *words)
{
    for (; words && *words; words++) {
        g_autofree char *name = name_of(*words);
        bridge_reset_llvm_option(name);
    }
}
