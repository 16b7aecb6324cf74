/* The linked LLVM's code generator. It runs in this process. */
#include "base/crash_context.h"
#include "ir/bridge/codegen.h"
#include "subjects/codegen/code_generator.h"
#include "subjects/codegen/llc_options.h"
#include "subjects/llvm_options.h"

#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_MACHINES = 64 };

struct linked {
    const struct subject_spec *spec;
    char **selecting;     /* its options that choose a selector */
    GHashTable *machines; /* by triple, processor and features */
};

/* Subjects that differ in their selector share a process, so those options are set for each run. */
static bool choose_selector(const struct linked *linked, GError **error)
{
    bridge_reset_llvm_option("global-isel");
    bridge_reset_llvm_option("global-isel-abort");
    bridge_reset_llvm_option("fast-isel");
    for (char **word = linked->selecting; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word + strspn(*word, "-"), "=", 2);
        if (!bridge_set_llvm_option(parts[0], parts[1] ? parts[1] : ""))
            return fail(error, "%s has a bad value", *word);
    }
    return true;
}

static void close_linked(void *self)
{
    struct linked *linked = self;
    g_strfreev(linked->selecting);
    g_hash_table_unref(linked->machines);
    g_free(linked);
}

static void *open_linked(const struct subject_spec *spec, GError **error)
{
    g_autoptr(GStrvBuilder) selecting = g_strv_builder_new(), others = g_strv_builder_new();
    g_auto(GStrv) options = llc_options(spec);
    for (char **word = options; *word; word++)
        g_strv_builder_add(llc_option_selects(*word) ? selecting : others, *word);
    g_auto(GStrv) lasting = g_strv_builder_end(others);
    struct linked *linked = g_new(struct linked, 1);
    *linked = (struct linked){
        spec, g_strv_builder_end(selecting),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)LLVMDisposeTargetMachine)};
    bridge_register_llc_options();
    if (llvm_options_set((const char *const *)lasting, spec->shows_reports, error) &&
        choose_selector(linked, error))
        return linked;
    close_linked(linked);
    return NULL;
}

static const char *version(const void *self G_GNUC_UNUSED)
{
    return LLVM_VERSION_STRING;
}

static LLVMTargetMachineRef machine_for(struct linked *linked, LLVMModuleRef module)
{
    g_auto(module_processor) processor = module_processor_of(module);
    g_autofree char *key = g_strjoin(" ", LLVMGetTarget(module), processor.cpu, processor.features, NULL);
    LLVMTargetMachineRef machine = g_hash_table_lookup(linked->machines, key);
    if (machine)
        return machine;
    if (g_hash_table_size(linked->machines) == MAX_MACHINES)
        g_hash_table_remove_all(linked->machines);
    machine = bridge_code_generator_new(LLVMGetTarget(module), processor.cpu, processor.features,
                                        (LLVMCodeGenOptLevel)llc_level(linked->spec));
    if (machine)
        g_hash_table_insert(linked->machines, g_steal_pointer(&key), machine);
    return machine;
}

static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context)
{
    struct compilation *compilation = context;
    if (LLVMGetDiagInfoSeverity(diagnostic) > LLVMDSWarning)
        return;
    char *text = LLVMGetDiagInfoDescription(diagnostic);
    compilation_note_diagnostic(compilation, LLVMGetDiagInfoSeverity(diagnostic), text);
    LLVMDisposeMessage(text);
}

static bool before_step(void *compilation, const char *pass)
{
    return compilation_takes_step(compilation, pass);
}

/* The code generator's pass manager has no hook for each pass, but keeps a stack of what it is doing. */
static void note_running_pass(void)
{
    char dump[1024];
    bridge_describe_activity(dump, sizeof dump);
    if (*crash_context->pass)
        return;
    pass_in_stack_dump(dump, true, crash_context->pass, sizeof crash_context->pass);
    if (*crash_context->pass) /* as llc does */
        dprintf(STDERR_FILENO, "Running pass '%s' on the module\n", crash_context->pass);
}

static enum subject_status compile(void *self, LLVMModuleRef module, struct compilation *compilation)
{
    struct linked *linked = self;
    choose_selector(linked, NULL);
    LLVMTargetMachineRef machine = machine_for(linked, module);
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMDiagnosticHandler usual = LLVMContextGetDiagnosticHandler(context);
    LLVMContextSetDiagnosticHandler(context, note_diagnostic, compilation);
    crash_context_before_death = note_running_pass;
    LLVMMemoryBufferRef output = machine
                                     ? bridge_compile(machine, module, compilation->type,
                                                      compilation->steps ? before_step : NULL, compilation)
                                     : NULL;
    crash_context_before_death = NULL;
    LLVMContextSetDiagnosticHandler(context, usual, NULL);
    if (!output) {
        compilation->message = g_strdup_printf("LLVM writes no object file for '%s'", LLVMGetTarget(module));
        return SUBJECT_UNUSABLE;
    }
    compilation->output = g_bytes_new_with_free_func(LLVMGetBufferStart(output), LLVMGetBufferSize(output),
                                                     (GDestroyNotify)LLVMDisposeMemoryBuffer, output);
    return compilation->message ? SUBJECT_UNUSABLE : SUBJECT_DONE;
}

const struct code_generator_kind linked_code_generator = {.is_in_process = true,
                                                          .open = open_linked,
                                                          .close = close_linked,
                                                          .version = version,
                                                          .compile = compile};
