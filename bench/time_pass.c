/*
 * Usage: time-pass PIPELINE FILE prints, as JSON, the CPU time of the pipeline alone, without reading or
 * verifying, and the size of the module before and after.
 */
#include "bench/clock.h"
#include "ir/bridge.h"
#include "ir/module.h"
#include "subjects/subject.h"

#include <jansson.h>
#include <math.h>

enum { MAX_REPEATS = 3, EVICTION_BYTES = 64 << 20, CACHE_LINE_BYTES = 64 };
static const double REPEAT_BELOW_SECONDS = 0.2;

/* A small module would still be in the processor's caches and a large one not, which would look like growth.
 */
static void evict_caches(void)
{
    static volatile char ballast[EVICTION_BYTES];
    for (size_t i = 0; i < sizeof ballast; i += CACHE_LINE_BYTES)
        ballast[i]++;
}

static json_t *time_pipeline(const char *passes, const char *path, GError **error)
{
    g_auto(scoped_context) context = context_new();
    g_autoptr(scoped_subject) subject = subject_open(&(struct subject_spec){.passes = passes}, error);
    LLVMModuleRef input = subject ? module_load(context, path, error) : NULL;
    if (!input)
        return NULL;
    double best_seconds = INFINITY;
    LLVMModuleRef output = NULL;
    for (int i = 0; i == 0 || (i < MAX_REPEATS && best_seconds < REPEAT_BELOW_SECONDS); i++) {
        output = LLVMCloneModule(input);
        g_autofree char *message = NULL;
        evict_caches();
        double start = cpu_seconds();
        subject_run(subject, &output, NULL, &message);
        best_seconds = fmin(best_seconds, cpu_seconds() - start);
    }
    g_autofree char *problem = module_verify(output);
    if (problem) {
        fail(error, "%s made an invalid module: %s", passes, problem);
        return NULL;
    }
    return json_pack("{sfsisi}", "seconds", best_seconds, "before", (int)module_instruction_count(input),
                     "after", (int)module_instruction_count(output));
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        g_printerr("usage: time-pass PIPELINE FILE\n");
        return 2;
    }
    llvm_start();
    g_autoptr(GError) error = NULL;
    json_auto_t *result = time_pipeline(argv[1], argv[2], &error);
    if (!result) {
        g_printerr("time-pass: %s\n", error->message);
        return 2;
    }
    json_dumpf(result, stdout, 0);
    putchar('\n');
    return 0;
}
