/* The code generator of another llc, which is started for each module. */
#include "ir/translate.h"
#include "subjects/codegen/code_generator.h"
#include "subjects/codegen/llc_options.h"
#include "subjects/tool.h"

#include <llvm/Config/llvm-config.h>
#include <sys/wait.h>

struct external_llc {
    const struct subject_spec *spec;
    char *version;
};

static unsigned major_version(const struct external_llc *llc)
{
    return (unsigned)g_ascii_strtoull(llc->version, NULL, 10);
}

static tool_result execute(const struct external_llc *llc, LLVMModuleRef module,
                           const struct compilation *compilation, unsigned timeout_ms)
{
    const struct subject_steps *steps = compilation->steps;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, llc->spec->llc_path);
    /* A plugin may add machine passes, but fits only the version that it was built for. */
    for (const char *const *plugin = llc->spec->plugins;
         plugin && *plugin && major_version(llc) == LLVM_VERSION_MAJOR; plugin++)
        g_strv_builder_add_many(builder, "-load", *plugin, NULL);
    llc_spell(llc->spec, module, builder);
    g_autofree char *limit =
        steps ? g_strdup_printf("-opt-bisect-limit=%d", MAX(steps->limit - steps->count, 0)) : NULL;
    g_strv_builder_add_many(builder, compilation->type == LLVMObjectFile ? "-filetype=obj" : "-filetype=asm",
                            limit, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GBytes) input = module_serialize_for(module, major_version(llc));
    return tool_run((const char *const *)words, input, timeout_ms);
}

static void close_llc(void *self)
{
    g_free(((struct external_llc *)self)->version);
    g_free(self);
}

/* llc only warns of a processor or feature that it does not know. */
static bool takes_options(const struct external_llc *llc, GError **error)
{
    struct subject_spec spec = *llc->spec;
    if (!spec.target.triple) /* the processor may be meant for the target of the files */
        spec.target = (struct target){0};
    spec.target.cpu = target_cpu(&spec.target);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) options = llc_options(&spec);
    g_strv_builder_add(builder, spec.llc_path);
    spec_spell_target(&spec, builder);
    if (!spec.plugins) /* which may define options */
        g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(tool_result) result = tool_run((const char *const *)words, NULL, TOOL_QUESTION_TIMEOUT_MS);
    return (!result.wait_status && !strstr(result.messages, "not a recognized")) ||
           fail(error, "it refuses this target or these options: %.*s", (int)strcspn(result.messages, "\n"),
                result.messages);
}

static void *open_llc(const struct subject_spec *spec, GError **error)
{
    g_auto(tool_result) result =
        tool_run((const char *[]){spec->llc_path, "--version", NULL}, NULL, TOOL_QUESTION_TIMEOUT_MS);
    struct external_llc *llc = g_new(struct external_llc, 1);
    *llc = (struct external_llc){spec, tool_version(&result, "llc", error)};
    if (llc->version && takes_options(llc, error))
        return llc;
    g_prefix_error(error, "%s: ", spec->llc_path);
    close_llc(llc);
    return NULL;
}

static const char *version(const void *self)
{
    return ((const struct external_llc *)self)->version;
}

static enum subject_status compile(void *self, LLVMModuleRef module, struct compilation *compilation)
{
    const struct external_llc *llc = self;
    g_auto(tool_result) result = execute(llc, module, compilation, llc->spec->timeout_ms);
    g_autofree char *whole = result.messages;
    result.messages = compilation_read_log(compilation, whole);
    /* It exits by itself after a diagnostic, and aborts after a fault of its own. */
    if (!result.started || (WIFEXITED(result.wait_status) && result.wait_status) ||
        strstr(result.messages, "not a recognized")) {
        compilation->message =
            g_strdup_printf("llc %s refuses the module\n%s", llc->version, result.messages);
        return SUBJECT_UNUSABLE;
    }
    if (result.wait_status) {
        compilation->message = tool_describe_end(&result, "llc", llc->spec->timeout_ms);
        return tool_timed_out(&result) ? SUBJECT_HUNG : SUBJECT_CRASHED;
    }
    compilation->output = g_steal_pointer(&result.output);
    return SUBJECT_DONE;
}

const struct code_generator_kind external_code_generator = {
    .open = open_llc, .close = close_llc, .version = version, .compile = compile};
