#include "fuzzers/campaign/resume.h"

#include "crashes/store/shards.h"
#include "generators/tuner.h"

#include <inttypes.h>

/* JSON's integers have a sign, so a seed is stored as text. */
uint64_t resume_point_stored_seed(const struct state_file *state_file)
{
    const char *seed = json_string_value(json_object_get(state_file->resume_point, "seed"));
    return seed ? g_ascii_strtoull(seed, NULL, 10) : 0;
}

static bool differs(const json_t *stored, const char *key, const char *value)
{
    return g_strcmp0(json_string_value(json_object_get(stored, key)), value) != 0;
}

static const char *change_since(const struct resume_point *point, const struct state_file *state_file)
{
    if (differs(state_file->resume_point, "subject", point->subject_digest))
        return "subject";
    if (differs(state_file->resume_point, "generator", point->generator_digest))
        return "generator";
    return resume_point_stored_seed(state_file) != point->seed ? "seed" : NULL;
}

static bool resume_round(struct resume_point *point, const struct state_file *state_file, GError **error)
{
    json_int_t round = -1, next = -1, from, end;
    json_t *unfinished = NULL;
    bool sound = !json_unpack(state_file->resume_point, "{s:I, s:I, s:o}", "round", &round, "next", &next,
                              "unfinished", &unfinished) &&
                 round >= 0 && next >= 0 && json_is_array(unfinished);
    for (size_t i = 0; sound && i < json_array_size(unfinished); i++) {
        sound = !json_unpack(json_array_get(unfinished, i), "[II]", &from, &end) && from >= 0 && end <= next;
        if (sound && from < end)
            g_array_append_vals(point->unfinished, &(struct case_range){.next = from, .end = end}, 1);
    }
    point->round = round;
    point->next = next;
    point->tuner = json_incref(json_object_get(state_file->resume_point, "tuner"));
    point->steering = json_incref(json_object_get(state_file->resume_point, "steering"));
    point->triage = json_incref(json_object_get(state_file->resume_point, "triage"));
    totals_add_json(&point->round_totals, state_file->resume_point);
    return sound || fail(error, "%s: the cursor is damaged", state_file->path);
}

bool resume_point_load(struct resume_point *point, const struct state_file *state_file, const char *pipeline,
                       const struct schedule_options *options, char *subject_digest, char *generator_digest,
                       GError **error)
{
    *point = (struct resume_point){.part = shard_name(pipeline, generator_name(options->generator),
                                                      options->seed, options->shard, options->shard_count),
                                   .subject_digest = subject_digest,
                                   .generator_digest = generator_digest,
                                   .seed = options->seed,
                                   .shard = options->shard,
                                   .shard_count = options->shard_count,
                                   .unfinished = g_array_new(false, false, sizeof(struct case_range))};
    const json_t *part = json_object_get(state_file->parts, point->part);
    totals_add_json(&point->part_totals, part);
    point->round = part ? json_integer_value(json_object_get(part, "round")) + 1 : 0;
    if (!state_file->resume_point)
        return true;
    int shard, count;
    if (json_unpack(state_file->resume_point, "{s:[ii]}", "shard", &shard, &count))
        return fail(error, "%s: the cursor is damaged", state_file->path);
    if ((uint32_t)shard != options->shard || (uint32_t)count != options->shard_count)
        return fail(error, "%s: belongs to --shard %d/%d; give each shard a folder of its own",
                    state_file->path, shard, count);
    point->change = change_since(point, state_file);
    return point->change || resume_round(point, state_file, error);
}

void resume_point_clear(struct resume_point *point)
{
    g_free(point->part);
    g_free(point->subject_digest);
    g_free(point->generator_digest);
    g_clear_pointer(&point->unfinished, g_array_unref);
    json_decref(point->tuner);
    json_decref(point->steering);
    json_decref(point->triage);
    totals_clear(&point->round_totals);
    totals_clear(&point->part_totals);
}

static void append_ranges(json_t *list, const GArray *ranges)
{
    for (unsigned i = 0; i < ranges->len; i++) {
        const struct case_range *range = &g_array_index(ranges, struct case_range, i);
        json_array_append_new(list, json_pack("[II]", (json_int_t)range->next, (json_int_t)range->end));
    }
}

static void store_sum(json_t *object, const struct totals *before, const struct totals *this_run)
{
    g_auto(scoped_totals) sum = {0};
    totals_add(&sum, before);
    totals_add(&sum, this_run);
    json_object_update_new(object, totals_to_json(&sum));
}

json_t *resume_point_store(const struct resume_point *point, struct state_file *state_file,
                           const GArray *in_hand, const struct schedule *schedule,
                           const struct totals *this_run)
{
    json_t *unfinished = json_array();
    append_ranges(unfinished, in_hand);
    append_ranges(unfinished, point->unfinished);
    json_decref(state_file->resume_point);
    state_file->resume_point = json_pack(
        "{s:s, s:s, s:o, s:[ii], s:I, s:I, s:o, s:o, s:o, s:O*}", "subject", point->subject_digest,
        "generator", point->generator_digest, "seed", json_sprintf("%" PRIu64, point->seed), "shard",
        point->shard, point->shard_count, "round", (json_int_t)point->round, "next", (json_int_t)point->next,
        "unfinished", unfinished, "tuner", tuner_to_json(schedule_tuner(schedule)), "steering",
        steering_to_json(schedule_steering(schedule)), "triage", point->triage);
    store_sum(state_file->resume_point, &point->round_totals, this_run);

    if (!json_object_get(state_file->parts, point->part))
        json_object_set_new(state_file->parts, point->part, json_object());
    json_t *part = json_object_get(state_file->parts, point->part);
    json_object_set_new(part, "round", json_integer((json_int_t)point->round));
    store_sum(part, &point->part_totals, this_run);
    if (!json_is_object(json_object_get(part, "rounds")))
        json_object_set_new(part, "rounds", json_object());
    g_autofree char *round = g_strdup_printf("%" PRIu64, point->round);
    uint64_t cases = point->round_totals.counts[TOTAL_CASES] + this_run->counts[TOTAL_CASES];
    json_object_set_new(
        json_object_get(part, "rounds"), round,
        json_pack("{s:s, s:I}", "generator", point->generator_digest, "cases", (json_int_t)cases));
    return part;
}
