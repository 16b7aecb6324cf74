#include "ir/target.h"

#include "base/worker.h"
#include "ir/attributes.h"
#include "ir/module.h"

#include <llvm/Config/llvm-config.h>

/* One unit of vscale is 128 bits in SVE and 64 in RISC-V's V. */
enum { SVE_MAX_VSCALE = 16, RVV_MAX_VSCALE = 1024, RVV_BITS_PER_VSCALE = 64 };

LLVMTargetMachineRef target_machine_for(const char *triple, const char *cpu, const char *features)
{
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(triple, &target, NULL))
        return NULL;
    return LLVMCreateTargetMachine(target, triple, cpu, features, LLVMCodeGenLevelNone, LLVMRelocDefault,
                                   LLVMCodeModelDefault);
}

LLVMTargetMachineRef target_machine_new(const char *triple)
{
    return target_machine_for(triple, "", "");
}

/* Making a target machine costs as much as many modules, so the last answer is kept. */
LLVMTargetDataRef target_layout(const char *triple)
{
    static char *known;
    static LLVMTargetDataRef layout;
    if (g_strcmp0(triple, known) == 0)
        return layout;
    LLVMTargetMachineRef machine = target_machine_new(triple);
    if (!machine)
        return NULL;
    g_clear_pointer(&layout, LLVMDisposeTargetData);
    layout = LLVMCreateTargetDataLayout(machine);
    LLVMDisposeTargetMachine(machine);
    g_free(known);
    known = g_strdup(triple);
    return layout;
}

bool target_is_named(const struct target *target)
{
    return target->triple || target->cpu || target->features || target->is_compiled;
}

char *target_features(const struct target *target)
{
    GString *all = g_string_new(NULL);
    for (const char *const *list = target->features; list && *list; list++) {
        g_auto(GStrv) features = g_strsplit(*list, ",", 0);
        for (char **feature = features; *feature; feature++)
            if (**feature)
                g_string_append_printf(all, "%s%s%s", all->len ? "," : "", strchr("+-", **feature) ? "" : "+",
                                       *feature);
    }
    return g_string_free(all, false);
}

const char *target_cpu(const struct target *target)
{
    static const char *host;
    if (g_strcmp0(target->cpu, "native") != 0)
        return target->cpu;
    return host = host ? host : LLVMGetHostCPUName();
}

static struct vscale_range vscale_of(LLVMTargetMachineRef machine)
{
    if (bridge_has_feature(machine, "sve"))
        return (struct vscale_range){1, SVE_MAX_VSCALE};
    for (unsigned min = RVV_MAX_VSCALE; min; min /= 2) {
        g_autofree char *least_length = g_strdup_printf("zvl%ub", min * RVV_BITS_PER_VSCALE);
        if (bridge_has_feature(machine, least_length))
            return (struct vscale_range){min, RVV_MAX_VSCALE};
    }
    return (struct vscale_range){0};
}

struct processor {
    const char *triple, *cpu, *features;
};

/* Replies with a struct vscale_range. LLVM ends the process for, say, a 32-bit processor on x86-64. */
static GBytes *try_processor(void *data, GBytes *request G_GNUC_UNUSED)
{
    const struct processor *processor = data;
    LLVMTargetMachineRef machine = target_machine_for(processor->triple, processor->cpu, processor->features);
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, "declare void @f()");
    bridge_make_subtarget(machine, LLVMGetFirstFunction(module));
    struct vscale_range vscale = vscale_of(machine);
    LLVMDisposeTargetMachine(machine);
    return g_bytes_new(&vscale, sizeof vscale);
}

static bool check_names(LLVMTargetMachineRef machine, const struct processor *processor, GError **error)
{
    if (*processor->cpu && !bridge_knows_cpu(machine, processor->cpu))
        return fail(error, "-mcpu: %s has no processor '%s'; 'llc -mtriple=%s -mcpu=help' lists them",
                    processor->triple, processor->cpu, processor->triple);
    g_auto(GStrv) features = g_strsplit(processor->features, ",", 0);
    for (char **feature = features; *feature; feature++)
        if (!bridge_knows_feature(machine, *feature + 1))
            return fail(error, "-mattr: %s has no feature '%s'; 'llc -mtriple=%s -mattr=help' lists them",
                        processor->triple, *feature + 1, processor->triple);
    return true;
}

bool target_check(const struct target *target, struct vscale_range *vscale, GError **error)
{
    g_autofree char *triple =
        LLVMNormalizeTargetTriple(target->triple ? target->triple : LLVM_DEFAULT_TARGET_TRIPLE);
    g_autofree char *features = target_features(target);
    struct processor processor = {triple, target->cpu ? target_cpu(target) : "", features};
    LLVMTargetMachineRef machine = target_machine_new(triple);
    if (!machine)
        return fail(error, "unknown target triple '%s'", target->triple);
    bool is_known = check_names(machine, &processor, error);
    LLVMDisposeTargetMachine(machine);
    if (!is_known || (!*processor.cpu && !*features))
        return is_known;
    g_auto(scoped_death) death = {0};
    g_autoptr(GBytes) reply = worker_run_once(try_processor, &processor, &WORKER_DEFAULT_LIMITS, &death);
    if (reply && vscale)
        *vscale = *(const struct vscale_range *)g_bytes_get_data(reply, NULL);
    const char *complaint = reply || !death.output ? NULL : strstr(death.output, "LLVM ERROR: ");
    complaint = complaint ? complaint + strlen("LLVM ERROR: ") : death.description;
    return reply || fail(error, "LLVM refuses this -mcpu or -mattr for %s: %.*s", triple,
                         (int)strcspn(complaint, "\n"), complaint);
}

void function_add_processor(LLVMValueRef function, const char *cpu, const char *features)
{
    g_autofree char *own_cpu = *cpu ? function_string_attr(function, "target-cpu") : NULL;
    if (*cpu && !own_cpu)
        function_set_string_attr(function, "target-cpu", cpu);
    if (!*features)
        return;
    g_autofree char *own = function_string_attr(function, "target-features");
    g_autofree char *both = own && *own ? g_strconcat(own, ",", features, NULL) : NULL;
    function_set_string_attr(function, "target-features", both ? both : features);
}

void function_forget_processor(LLVMValueRef function)
{
    static const char *const keys[] = {"target-cpu", "tune-cpu", "target-features"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        function_set_string_attr(function, keys[i], NULL);
    attr_remove_named(function, ATTRS_OF_FUNCTION, "vscale_range");
}

static void retarget(LLVMModuleRef module, const char *triple, const struct target *target)
{
    bool is_foreign = *LLVMGetTarget(module) && !bridge_same_architecture(LLVMGetTarget(module), triple);
    g_autofree char *features = target_features(target);
    LLVMSetTarget(module, triple);
    FOR_EACH_FUNCTION(function, module) {
        if (is_foreign)
            function_forget_processor(function);
        if (!LLVMGetIntrinsicID(function))
            function_add_processor(function, target->cpu ? target_cpu(target) : "", features);
    }
}

LLVMModuleRef target_parse(const struct target *target, LLVMContextRef context, const char *name,
                           GBytes **bytes, GError **error)
{
    if (!target_is_named(target))
        return module_parse(context, name, *bytes, error);
    g_auto(scoped_context) scratch = context_new();
    LLVMModuleRef module = module_parse(scratch, name, *bytes, error);
    if (!module)
        return NULL;
    g_autofree char *triple =
        LLVMNormalizeTargetTriple(target->triple           ? target->triple
                                  : *LLVMGetTarget(module) ? LLVMGetTarget(module)
                                                           : LLVM_DEFAULT_TARGET_TRIPLE);
    if (!target->triple &&
        !target_check(&(struct target){triple, target->cpu, target->features, false}, NULL, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    /* The layout decides the alignments that the text leaves out, so it is read again. */
    if (!(module = module_parse_for(context, name, *bytes, triple, error)))
        return NULL;
    retarget(module, triple, target);
    g_autofree char *problem = module_verify(module);
    if (problem) {
        fail(error, "%s: the verifier rejects the module for %s: %s", name, triple, g_strchomp(problem));
        return NULL;
    }
    module_print_into(module, bytes);
    return module;
}

LLVMModuleRef target_load(const struct target *target, LLVMContextRef context, const char *path,
                          GError **error)
{
    g_autoptr(GBytes) bytes = module_read_bytes(path, error);
    return bytes ? target_parse(target, context, g_str_equal(path, "-") ? "<stdin>" : path, &bytes, error)
                 : NULL;
}
