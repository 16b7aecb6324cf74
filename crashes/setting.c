#include "crashes/setting.h"

/* A test runs in another folder than the campaign did. */
static char *absolute_path(const char *path)
{
    return path && strchr(path, '/') ? g_canonicalize_filename(path, NULL) : g_strdup(path);
}

fault_setting setting_of_subject(const struct subject_spec *spec)
{
    fault_setting setting = {
        .plugins = g_new0(char *, (spec->plugins ? g_strv_length((char **)spec->plugins) : 0) + 1),
        .llvm_options = g_strdupv((char **)spec->llvm_options),
        .opt_path = absolute_path(spec->opt_path),
        .verbatim = spec->verbatim,
    };
    for (unsigned i = 0; spec->plugins && spec->plugins[i]; i++)
        setting.plugins[i] = absolute_path(spec->plugins[i]);
    return setting;
}

fault_setting setting_new(struct probe *probe, const char *program, const char *const *program_options)
{
    fault_setting setting = setting_of_subject(subject_spec(probe_subject(probe)));
    setting.program = g_strdup(program ? program : "passfuzz");
    setting.program_options = g_strdupv((char **)program_options);
    setting.no_semantics = probe_options(probe)->no_semantics;
    setting.debug_invariant = probe_options(probe)->debug_invariant;
    return setting;
}

void setting_note_limits(fault_setting *setting, const struct probe *probe, enum verdict verdict)
{
    size_t memory_bytes = probe_limits(probe).memory_bytes;
    bool is_usual = memory_bytes == WORKER_DEFAULT_LIMITS.memory_bytes;
    setting->timeout_seconds = verdict == VERDICT_HANG ? probe_timeout(probe) : 0;
    setting->memory_mib = verdict == VERDICT_CRASH && !is_usual ? (unsigned)(memory_bytes >> 20) : 0;
}

void setting_clear(fault_setting *setting)
{
    g_free(setting->program);
    g_strfreev(setting->program_options);
    g_strfreev(setting->plugins);
    g_strfreev(setting->llvm_options);
    g_free(setting->opt_path);
    *setting = (fault_setting){0};
}

struct subject_spec setting_subject(const fault_setting *setting, const char *pipeline)
{
    return (struct subject_spec){.passes = pipeline,
                                 .plugins = (const char *const *)setting->plugins,
                                 .opt_path = setting->opt_path,
                                 .llvm_options = (const char *const *)setting->llvm_options,
                                 .verbatim = setting->verbatim};
}

struct worker_limits setting_limits(const fault_setting *setting, struct worker_limits limits)
{
    if (setting->timeout_seconds > 0)
        limits.cpu_seconds = setting->timeout_seconds;
    if (setting->memory_mib)
        limits.memory_bytes = (size_t)setting->memory_mib << 20;
    return limits;
}

bool setting_fits(const fault_setting *setting, const struct subject_spec *spec)
{
    const char *const none[] = {NULL};
    return setting->verbatim == spec->verbatim &&
           g_strv_equal(setting->llvm_options ? (const char *const *)setting->llvm_options : none,
                        spec->llvm_options ? spec->llvm_options : none);
}
