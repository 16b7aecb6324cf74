/* The code generator of another libLLVM. It runs in this process, on a copy of the module. */
#include "subjects/codegen/code_generator.h"

#include "base/crash_context.h"
#include "ir/walk.h"
#include "subjects/codegen/llc_options.h"
#include "subjects/llvm_lib/library.h"

struct library_generator {
    const struct subject_spec *spec;
    struct library *library;
    char **options;
    char *processor; /* the triple, processor and features of `machine` */
    LLVMTargetMachineRef machine;
};

struct listener {
    const struct library *library;
    struct compilation *compilation;
};

static void *open_generator(const struct subject_spec *spec, GError **error)
{
    struct library *library = library_open(spec, error);
    if (!library)
        return NULL;
    return g_memdup2(&(struct library_generator){spec, library, .options = llc_options(spec)},
                     sizeof(struct library_generator));
}

static void close_generator(void *self)
{
    struct library_generator *generator = self;
    generator->library->DisposeTargetMachine(generator->machine);
    g_strfreev(generator->options);
    g_free(generator->processor);
    g_free(generator);
}

static const char *version(const void *self)
{
    return ((const struct library_generator *)self)->library->version;
}

static LLVMTargetMachineRef machine_for(struct library_generator *generator, LLVMModuleRef module)
{
    g_auto(module_processor) processor = module_processor_of(module);
    g_autofree char *key = g_strjoin(" ", LLVMGetTarget(module), processor.cpu, processor.features, NULL);
    if (g_strcmp0(key, generator->processor) != 0) {
        generator->library->DisposeTargetMachine(generator->machine);
        generator->machine =
            library_machine_new(generator->library, LLVMGetTarget(module), processor.cpu, processor.features,
                                (LLVMCodeGenOptLevel)llc_level(generator->spec), LLVMRelocPIC);
        g_free(generator->processor);
        generator->processor = g_steal_pointer(&key);
    }
    return generator->machine;
}

static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context)
{
    const struct listener *listener = context;
    const struct library *library = listener->library;
    LLVMDiagnosticSeverity severity = library->GetDiagInfoSeverity(diagnostic);
    if (severity > LLVMDSWarning)
        return;
    g_autofree char *text = library_take_message(library, library->GetDiagInfoDescription(diagnostic));
    compilation_note_diagnostic(listener->compilation, severity, text);
}

static void emit(struct library *library, LLVMTargetMachineRef machine, LLVMModuleRef module,
                 struct compilation *compilation)
{
    const struct subject_steps *steps = compilation->steps;
    if (steps)
        library_limit_steps(library, MAX(steps->limit - steps->count, 0));
    char *complaint = NULL;
    LLVMMemoryBufferRef output;
    if (!library->TargetMachineEmitToMemoryBuffer(machine, module, compilation->type, &complaint, &output))
        compilation->output = library_take_buffer(library, output);
    library->DisposeMessage(complaint);
    if (steps) {
        g_autofree char *log = library_end_limit(library);
        g_free(compilation_read_log(compilation, log));
    }
}

/* The C API has no -data-sections. */
static void separate_variables(LLVMModuleRef module)
{
    FOR_EACH_GLOBAL(global, module) {
        if (LLVMIsDeclaration(global) || LLVMIsGlobalConstant(global) || LLVMIsThreadLocal(global) ||
            LLVMGetSection(global) || LLVMGetLinkage(global) == LLVMCommonLinkage ||
            LLVMGetLinkage(global) == LLVMAppendingLinkage)
            continue;
        g_autofree char *section =
            g_strconcat(LLVMIsNull(LLVMGetInitializer(global)) ? ".bss." : ".data.",
                        LLVMGetLinkage(global) == LLVMPrivateLinkage ? ".L" : "", value_name(global), NULL);
        LLVMSetSection(global, section);
    }
}

static enum subject_status compile(void *self, LLVMModuleRef module, struct compilation *compilation)
{
    struct library_generator *generator = self;
    struct library *library = generator->library;
    crash_context_leave_subject();
    library_set_options(library, (const char *const *)generator->options, NULL);
    if (strstr(LLVMGetDataLayoutStr(module), "m:e")) /* ELF */
        separate_variables(module);
    LLVMContextRef context = library_context_new(library);
    LLVMModuleRef copy = library_import(library, context, module, &compilation->message);
    struct listener listener = {library, compilation};
    library->ContextSetDiagnosticHandler(context, note_diagnostic, &listener);
    crash_context_return_to_subject();
    LLVMTargetMachineRef machine = copy ? machine_for(generator, module) : NULL;
    if (machine)
        emit(library, machine, copy, compilation);
    library->ContextDispose(context);
    if (!compilation->output && !compilation->message)
        compilation->message = g_strdup_printf("LLVM %s writes no object file for '%s'", library->version,
                                               LLVMGetTarget(module));
    return compilation->message ? SUBJECT_UNUSABLE : SUBJECT_DONE;
}

const struct code_generator_kind llvm_lib_code_generator = {.is_in_process = true,
                                                            .open = open_generator,
                                                            .close = close_generator,
                                                            .version = version,
                                                            .compile = compile};
