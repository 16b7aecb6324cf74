#include "crashes/store/repro_config.h"

repro_config repro_config_new(const struct subject_spec *spec, const struct judge_options *judging,
                              const char *program, const char *const *program_options)
{
    repro_config config = {.program = g_strdup(program ? program : "passfuzz"),
                           .program_options = g_strdupv((char **)program_options),
                           .no_semantics = judging->no_semantics,
                           .debug_invariant = judging->debug_invariant};
    spec_override(&config.subject, spec);
    spec_make_paths_absolute(&config.subject); /* a test runs in another folder than the campaign did */
    return config;
}

void repro_config_note_limits(repro_config *config, struct worker_limits limits, enum verdict verdict)
{
    bool is_usual = limits.memory_bytes == WORKER_DEFAULT_LIMITS.memory_bytes;
    config->timeout_seconds = verdict == VERDICT_HANG ? limits.cpu_seconds : 0;
    config->memory_mib = verdict == VERDICT_CRASH && !is_usual ? (unsigned)(limits.memory_bytes >> 20) : 0;
}

void repro_config_clear(repro_config *config)
{
    g_free(config->program);
    g_strfreev(config->program_options);
    spec_clear(&config->subject);
    *config = (repro_config){0};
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
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) stored = spec_get(&config->subject, field), given = spec_get(spec, field);
        if (!field->is_path && !field->is_target &&
            !g_strv_equal((const char *const *)stored, (const char *const *)given))
            return false;
    }
    return true;
}
