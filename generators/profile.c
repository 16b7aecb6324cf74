#include "generators/profile.h"

#include "base/random.h"
#include "subjects/forcing.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <llvm/Config/llvm-config.h>
#include <string.h>

static const struct {
    const char *name;
    uint8_t percent;
} features[] = {
#define X(identifier, name, percent) {name, percent},
    FOR_EACH_FEATURE(X)
#undef X
};

const char *feature_name(enum feature feature)
{
    return features[feature].name;
}

struct profile profile_default(void)
{
    struct profile profile;
    memset(&profile, 0, sizeof profile); /* the padding too, for memcmp */
    for (int i = 0; i < FEATURE_COUNT; i++)
        profile.percent[i] = features[i].percent;
    profile.min_size = 3;
    profile.max_size = 60;
    profile.llvm_version = LLVM_VERSION_MAJOR;
    g_strlcpy(profile.triple, LLVM_DEFAULT_TARGET_TRIPLE, sizeof profile.triple);
    return profile;
}

struct profile profile_draw(const struct profile *profile, uint64_t seed)
{
    struct profile drawn = *profile;
    struct random random = {hash_finish(~seed)};
    for (int i = 0; i < FEATURE_COUNT; i++)
        drawn.percent[i] = random_below(&random, 100) < profile->percent[i] ? 100 : 0;
    return drawn;
}

bool profile_set_triple(struct profile *profile, const char *triple, GError **error)
{
    char *normal = LLVMNormalizeTargetTriple(triple), *problem = NULL;
    LLVMTargetRef target;
    bool known =
        strlen(normal) < sizeof profile->triple && !LLVMGetTargetFromTriple(normal, &target, &problem);
    if (known || !*triple)
        strncpy(profile->triple, known ? normal : "", sizeof profile->triple);
    LLVMDisposeMessage(normal);
    LLVMDisposeMessage(problem);
    return known || !*triple || fail(error, "unknown target triple '%s'", triple);
}

static bool set_processor(struct profile *profile, const char *cpu, const char *cpu_features, GError **error)
{
    if (strlen(cpu) >= sizeof profile->cpu || strlen(cpu_features) >= sizeof profile->cpu_features)
        return fail(error, "generated modules take at most %zu characters of -mcpu and %zu of -mattr",
                    sizeof profile->cpu - 1, sizeof profile->cpu_features - 1);
    strncpy(profile->cpu, cpu, sizeof profile->cpu);
    strncpy(profile->cpu_features, cpu_features, sizeof profile->cpu_features);
    return true;
}

bool profile_set_target(struct profile *profile, const struct target *target, GError **error)
{
    if (!target_is_named(target))
        return true;
    g_autofree char *cpu_features = target_features(target);
    return target_check(target, &profile->vscale, error) &&
           (!target->triple || profile_set_triple(profile, target->triple, error)) &&
           set_processor(profile, target->cpu ? target_cpu(target) : "", cpu_features, error);
}

bool profile_set_feature(struct profile *profile, const char *setting, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    guint64 percent;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[1], 10, 0, 100, &percent, NULL))
        return fail(error, "'%s' is not NAME=PERCENT, with a percentage from 0 to 100", setting);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (g_str_equal(parts[0], features[i].name)) {
            profile->percent[i] = (uint8_t)percent;
            return true;
        }
    }
    return fail(error, "no feature is called '%s'; see 'passfuzz gen --list-features'", parts[0]);
}

void profile_set_min_size(struct profile *profile, unsigned instructions)
{
    profile->min_size = CLAMP(instructions, 1, PROFILE_MAX_SIZE);
    profile->max_size = profile->min_size;
}

size_t profile_tape_bytes(const struct profile *profile)
{
    return 768 + 24 * (size_t)profile->max_size;
}

json_t *profile_to_json(const struct profile *profile)
{
    json_t *percents = json_object();
    for (int i = 0; i < FEATURE_COUNT; i++)
        json_object_set_new(percents, features[i].name, json_integer(profile->percent[i]));
    json_t *json = json_pack("{s:o, s:i, s:i, s:i, s:s}", "features", percents, "min_size", profile->min_size,
                             "max_size", profile->max_size, "llvm_version", profile->llvm_version, "triple",
                             profile->triple);
    if (*profile->cpu || *profile->cpu_features)
        json_object_set_new(json, "processor",
                            json_pack("[ssii]", profile->cpu, profile->cpu_features, profile->vscale.min,
                                      profile->vscale.max));
    if (profile->forcing_rows)
        json_object_set_new(json, "forcing_rows", json_integer((json_int_t)profile->forcing_rows));
    if (profile->backend_percent)
        json_object_set_new(
            json, "backend",
            json_pack("[iI]", profile->backend_percent, (json_int_t)profile->backend_processors));
    return json;
}

bool profile_from_json(const json_t *json, struct profile *profile, GError **error)
{
    json_t *percents;
    json_error_t problem;
    int min_size, max_size, version;
    const char *triple;
    if (json_unpack_ex((json_t *)json, &problem, 0, "{s:o, s:i, s:i, s:i, s:s}", "features", &percents,
                       "min_size", &min_size, "max_size", &max_size, "llvm_version", &version, "triple",
                       &triple))
        return fail(error, "bad generator profile: %s", problem.text);
    if (min_size < 1 || min_size > max_size || max_size > PROFILE_MAX_SIZE)
        return fail(error, "bad generator profile: sizes from %d to %d", min_size, max_size);
    *profile = profile_default();
    for (int i = 0; i < FEATURE_COUNT; i++) {
        const json_t *percent = json_object_get(percents, features[i].name);
        if (percent)
            profile->percent[i] = CLAMP(json_integer_value(percent), 0, 100);
    }
    profile->min_size = min_size;
    profile->max_size = max_size;
    profile->llvm_version = version;
    profile->forcing_rows = (uint64_t)json_integer_value(json_object_get(json, "forcing_rows")) &
                            ((UINT64_C(1) << forcing_option_count) - 1);
    const json_t *backend = json_object_get(json, "backend");
    profile->backend_percent = CLAMP(json_integer_value(json_array_get(backend, 0)), 0, 100);
    profile->backend_processors = (uint32_t)json_integer_value(json_array_get(backend, 1));
    const char *cpu = "", *cpu_features = "";
    json_t *processor = json_object_get(json, "processor");
    if (processor && json_unpack_ex(processor, &problem, 0, "[ssii]", &cpu, &cpu_features,
                                    &profile->vscale.min, &profile->vscale.max))
        return fail(error, "bad generator profile: %s", problem.text);
    return profile_set_triple(profile, triple, error) && set_processor(profile, cpu, cpu_features, error);
}
