#include "ir/module.h"
#include "ir/subject.h"
#include "passes/faults.h"
#include "passes/stats.h"

/* Usage: passfuzz opt -passes=P [-S] [-stats] [--fault NAME] FILE */
int main(int argc, char **argv)
{
    struct subject_spec spec = {.passes = "verify"};
    const char *path = "-";
    bool stats = false;
    for (int i = 2; i < argc; i++) {
        if (g_str_has_prefix(argv[i], "-passes="))
            spec.passes = argv[i] + strlen("-passes=");
        else if (g_str_equal(argv[i], "-stats"))
            stats = true;
        else if (g_str_equal(argv[i], "--fault") && i + 1 < argc)
            fault_switch_on(argv[++i]);
        else if (argv[i][0] != '-')
            path = argv[i];
    }
    llvm_start();
    g_autoptr(GError) error = NULL;
    g_auto(scoped_context) context = context_new();
    g_autoptr(scoped_subject) subject = subject_open(&spec, &error);
    LLVMModuleRef module = subject ? module_load(context, path, &error) : NULL;
    g_autofree char *message = NULL;
    if (!module || subject_run(subject, &module, NULL, &message) != SUBJECT_DONE ||
        (message = module_verify(module))) {
        g_printerr("passfuzz: %s\n", error ? error->message : message);
        return error ? 2 : 1;
    }
    g_autofree char *text = module_to_text(module);
    fputs(text, stdout);
    if (stats)
        stats_print(stderr);
    return 0;
}
