#include "generators/tuner.h"

#include "generators/recipe.h"
#include "ir/module.h"

void tuner_init(struct tuner *tuner, const struct profile *start)
{
    memset(tuner, 0, sizeof *tuner);
    memcpy(&tuner->start, start, sizeof *start);
}

/* The share of cases that responded, drawn towards `overall` while there are few. */
static float response_rate(struct tuner_count count, float overall)
{
    const float prior_cases = 30;
    return ((float)count.responded + prior_cases * overall) / ((float)count.tried + prior_cases);
}

/* Multiplies the odds of a feature by the square of how much likelier it makes a response. */
static unsigned learnt_percent(const struct tuner *tuner, enum feature feature)
{
    const struct tuner_count *counts = tuner->counts[feature];
    float start = tuner->start.percent[feature];
    if (start == 0 || start == 100)
        return (unsigned)start;
    float overall = (float)(counts[0].responded + counts[1].responded + 1) /
                    (float)(counts[0].tried + counts[1].tried + 1);
    /* A pass that hardly responds is looking for some pattern, and idioms offer the most patterns. */
    if (feature == FEATURE_IDIOM_FUNCTIONS && overall < 0.01F)
        start = MAX(start, 60);
    float lift = response_rate(counts[1], overall) / response_rate(counts[0], overall);
    float on = start * lift * lift, percent = 100 * on / (on + 100 - start);
    return (unsigned)(CLAMP(percent, MAX(start / 2, 1), 95) + 0.5F);
}

struct profile tuner_profile(const struct tuner *tuner)
{
    struct profile profile = tuner->start;
    for (int i = 0; i < FEATURE_COUNT; i++)
        profile.percent[i] = learnt_percent(tuner, i);
    return profile;
}

void tuner_learn(struct tuner *tuner, const struct profile *profile, bool responded)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        struct tuner_count *count = &tuner->counts[i][profile->percent[i] != 0];
        if (count->tried >= 1U << 30)
            *count = (struct tuner_count){count->tried / 2, count->responded / 2};
        count->tried++;
        count->responded += responded;
    }
}

static bool subject_responds(struct subject *subject, const struct recipe *recipe, uint64_t number)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = recipe_build(recipe, context, NULL);
    g_autofree char *before = module_to_text(module), *message = NULL;
    struct module_size size = module_measure(module);
    if (subject_run(subject, &module, NULL, &message) != SUBJECT_DONE ||
        !tuner_heeds(change_is_preparatory(size, module_measure(module)), number))
        return false;
    g_autofree char *after = module_to_text(module);
    /* Skips the first line: it names the module, and an external opt renames it. */
    return g_strcmp0(strchr(before, '\n'), strchr(after, '\n')) != 0 &&
           !(subject_has_incidental_changes(subject) &&
             subject_change_is_incidental(subject, recipe_build(recipe, context, NULL), module));
}

void tuner_try_subject(struct tuner *tuner, struct subject *subject, unsigned cases)
{
    size_t tape_bytes = profile_tape_bytes(&tuner->start);
    g_autofree uint8_t *tape = g_malloc(tape_bytes);
    for (uint64_t seed = 0; seed < cases; seed++) {
        tape_fill(tape, tape_bytes, seed);
        struct profile learnt = tuner_profile(tuner);
        struct recipe recipe = {
            .profile = profile_draw(&learnt, seed), .tape = tape, .tape_bytes = tape_bytes};
        tuner_learn(tuner, &recipe.profile, subject_responds(subject, &recipe, seed));
    }
}

/* An external opt costs a process for each case. */
enum { TUNING_CASES_OF_OTHER_OPT = 100 };

struct tuning {
    struct subject *subject;
    const struct profile *profile;
};

static GBytes *tune_in_child(void *context, GBytes *request G_GNUC_UNUSED)
{
    const struct tuning *tuning = context;
    struct tuner tuner;
    tuner_init(&tuner, tuning->profile);
    tuner_try_subject(&tuner, tuning->subject,
                      subject_is_in_process(tuning->subject) ? TUNER_ENOUGH_CASES
                                                             : TUNING_CASES_OF_OTHER_OPT);
    struct profile tuned = tuner_profile(&tuner);
    return g_bytes_new(&tuned, sizeof tuned);
}

bool tuner_shape_profile(struct profile *profile, struct subject *subject, struct death *death)
{
    g_autoptr(GBytes) tuned =
        worker_run_once(tune_in_child, &(struct tuning){subject, profile}, &WORKER_DEFAULT_LIMITS, death);
    if (tuned)
        memcpy(profile, g_bytes_get_data(tuned, NULL), sizeof *profile);
    return tuned != NULL;
}

json_t *tuner_to_json(const struct tuner *tuner)
{
    json_t *json = json_object();
    for (int i = 0; i < FEATURE_COUNT; i++) {
        const struct tuner_count *counts = tuner->counts[i];
        json_object_set_new(
            json, feature_name(i),
            json_pack("[iiii]", counts[0].tried, counts[0].responded, counts[1].tried, counts[1].responded));
    }
    return json;
}

void tuner_read_counts(struct tuner *tuner, const json_t *json)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        const json_t *numbers = json_object_get(json, feature_name(i));
        for (int on = 0; on < 2; on++) {
            json_int_t tried = json_integer_value(json_array_get(numbers, 2 * on));
            json_int_t responded = json_integer_value(json_array_get(numbers, 2 * on + 1));
            if (responded >= 0 && responded <= tried && tried <= 1 << 30)
                tuner->counts[i][on] = (struct tuner_count){tried, responded};
        }
    }
}
