#include "crashes/store/repro_config.h"

/* A test runs in another folder than the campaign did. */
static char *absolute_path(const char *path)
{
    return path && strchr(path, '/') ? g_canonicalize_filename(path, NULL) : g_strdup(path);
}

repro_config repro_config_of_subject(const struct subject_spec *spec)
{
    repro_config config = {
        .plugins = g_new0(char *, (spec->plugins ? g_strv_length((char **)spec->plugins) : 0) + 1),
        .llvm_options = g_strdupv((char **)spec->llvm_options),
        .opt_path = absolute_path(spec->opt_path),
        .verbatim = spec->verbatim,
    };
    for (unsigned i = 0; spec->plugins && spec->plugins[i]; i++)
        config.plugins[i] = absolute_path(spec->plugins[i]);
    return config;
}

repro_config repro_config_new(struct subject_process *process, const char *program,
                              const char *const *program_options)
{
    repro_config config = repro_config_of_subject(subject_spec(subject_process_subject(process)));
    config.program = g_strdup(program ? program : "passfuzz");
    config.program_options = g_strdupv((char **)program_options);
    config.no_semantics = subject_process_options(process)->no_semantics;
    config.debug_invariant = subject_process_options(process)->debug_invariant;
    return config;
}

void repro_config_note_limits(repro_config *config, const struct subject_process *process,
                              enum verdict verdict)
{
    size_t memory_bytes = subject_process_limits(process).memory_bytes;
    bool is_usual = memory_bytes == WORKER_DEFAULT_LIMITS.memory_bytes;
    config->timeout_seconds = verdict == VERDICT_HANG ? subject_process_timeout(process) : 0;
    config->memory_mib = verdict == VERDICT_CRASH && !is_usual ? (unsigned)(memory_bytes >> 20) : 0;
}

void repro_config_clear(repro_config *config)
{
    g_free(config->program);
    g_strfreev(config->program_options);
    g_strfreev(config->plugins);
    g_strfreev(config->llvm_options);
    g_free(config->opt_path);
    *config = (repro_config){0};
}

struct subject_spec repro_config_subject(const repro_config *config, const char *pipeline)
{
    return (struct subject_spec){.passes = pipeline,
                                 .plugins = (const char *const *)config->plugins,
                                 .opt_path = config->opt_path,
                                 .llvm_options = (const char *const *)config->llvm_options,
                                 .verbatim = config->verbatim};
}

struct worker_limits repro_config_limits(const repro_config *config, struct worker_limits limits)
{
    if (config->timeout_seconds > 0)
        limits.cpu_seconds = config->timeout_seconds;
    if (config->memory_mib)
        limits.memory_bytes = (size_t)config->memory_mib << 20;
    return limits;
}

bool repro_config_fits(const repro_config *config, const struct subject_spec *spec)
{
    const char *const none[] = {NULL};
    return config->verbatim == spec->verbatim &&
           g_strv_equal(config->llvm_options ? (const char *const *)config->llvm_options : none,
                        spec->llvm_options ? spec->llvm_options : none);
}
