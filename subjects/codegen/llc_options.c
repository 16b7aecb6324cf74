#include "subjects/codegen/llc_options.h"

#include "ir/attributes.h"

const char *selector_name(enum selector selector)
{
    return selector == SELECTOR_DAG ? "SelectionDAG" : selector == SELECTOR_FAST ? "FastISel" : "GlobalISel";
}

unsigned llc_level(const struct subject_spec *spec)
{
    return spec->level ? (unsigned)g_ascii_digit_value(*spec->level) : 2;
}

/* NULL if the word is another option, and else what follows its name: "" or "=VALUE". */
static const char *after_name(const char *word, const char *name)
{
    word += strspn(word, "-");
    const char *rest = g_str_has_prefix(word, name) ? word + strlen(name) : NULL;
    return rest && (!*rest || *rest == '=') ? rest : NULL;
}

static const char *find_option(const struct subject_spec *spec, const char *name)
{
    const char *last = NULL;
    for (const char *const *word = spec->llvm_options; word && *word; word++)
        last = after_name(*word, name) ? after_name(*word, name) : last;
    return last;
}

static bool is_on(const char *value, bool by_default)
{
    return value ? !g_str_equal(value, "=0") && g_ascii_strcasecmp(value, "=false") != 0 : by_default;
}

enum selector llc_selector(const struct subject_spec *spec, const char *triple)
{
    const char *fast = find_option(spec, "fast-isel");
    bool is_unoptimized = llc_level(spec) == 0;
    if (is_on(fast, false))
        return SELECTOR_FAST;
    if (is_on(find_option(spec, "global-isel"), is_unoptimized && g_str_has_prefix(triple, "aarch64")))
        return SELECTOR_GLOBAL;
    return is_on(fast, is_unoptimized && !g_str_has_prefix(triple, "riscv")) ? SELECTOR_FAST : SELECTOR_DAG;
}

bool llc_option_selects(const char *word)
{
    return after_name(word, "global-isel") || after_name(word, "fast-isel") ||
           after_name(word, "global-isel-abort");
}

struct subject_spec llc_vary(const struct subject_spec *spec, unsigned level, enum selector selector)
{
    static const char *const selects[SELECTOR_COUNT][3] = {{"-global-isel=0", "-fast-isel=0"},
                                                           {"-global-isel=0", "-fast-isel"},
                                                           {"-global-isel", "-global-isel-abort=1"}};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *word = spec->llvm_options; word && *word; word++)
        if (selector == SAME_SELECTOR || !llc_option_selects(*word))
            g_strv_builder_add(builder, *word);
    if (selector != SAME_SELECTOR)
        g_strv_builder_addv(builder, (const char **)selects[selector]);
    g_auto(GStrv) options = g_strv_builder_end(builder);
    struct subject_spec varied = *spec;
    varied.level = (char[]){(char)('0' + level), 0};
    varied.llvm_options = (const char *const *)options;
    return spec_copy(&varied);
}

bool llc_expects_global_isel(const struct subject_spec *spec)
{
    return is_on(find_option(spec, "global-isel"), false) && !find_option(spec, "global-isel-abort");
}

char **llc_options(const struct subject_spec *spec)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!find_option(spec, "relocation-model"))
        g_strv_builder_add(builder, "-relocation-model=pic");
    if (!find_option(spec, "data-sections")) /* so that the linker can put guards between variables */
        g_strv_builder_add(builder, "-data-sections");
    if (spec->llvm_options)
        g_strv_builder_addv(builder, (const char **)spec->llvm_options);
    /* That GlobalISel lacks a feature is no fault, so it only warns. */
    if (llc_expects_global_isel(spec))
        g_strv_builder_add(builder, "-global-isel-abort=2");
    return g_strv_builder_end(builder);
}

static char *common_attribute(LLVMModuleRef module, const char *key)
{
    g_autofree char *common = NULL;
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        g_autofree char *own = function_string_attr(function, key);
        if (!own || (common && !g_str_equal(own, common)))
            return g_strdup("");
        g_free(common);
        common = g_steal_pointer(&own);
    }
    return g_strdup(common ? common : "");
}

module_processor module_processor_of(LLVMModuleRef module)
{
    return (module_processor){common_attribute(module, "target-cpu"),
                              common_attribute(module, "target-features")};
}

void module_processor_clear(module_processor *processor)
{
    g_free(processor->cpu);
    g_free(processor->features);
}

/* The functions name their processor, but RISC-V takes its ABI from the options. */
void llc_spell(const struct subject_spec *spec, LLVMModuleRef module, GStrvBuilder *words)
{
    g_auto(module_processor) processor = module_processor_of(module);
    const struct subject_spec target = {
        .target = {.cpu = *processor.cpu ? processor.cpu : NULL,
                   .features = *processor.features ? (const char *[]){processor.features, NULL} : NULL}};
    g_strv_builder_add(words, (char[]){'-', 'O', (char)('0' + llc_level(spec)), 0});
    spec_spell_target(&target, words);
    g_auto(GStrv) options = llc_options(spec);
    g_strv_builder_addv(words, (const char **)options);
}
