#include "fuzzers/cursor.h"

#include "crashes/shards.h"
#include "generators/tuner.h"

#include <inttypes.h>

/* JSON's integers have a sign, so a seed is stored as text. */
uint64_t cursor_stored_seed(const struct ledger *ledger)
{
    const char *seed = json_string_value(json_object_get(ledger->cursor, "seed"));
    return seed ? g_ascii_strtoull(seed, NULL, 10) : 0;
}

static bool differs(const json_t *stored, const char *key, const char *value)
{
    return g_strcmp0(json_string_value(json_object_get(stored, key)), value) != 0;
}

static const char *change_since(const struct cursor *cursor, const struct ledger *ledger)
{
    if (differs(ledger->cursor, "subject", cursor->subject_digest))
        return "subject";
    if (differs(ledger->cursor, "generator", cursor->generator_digest))
        return "generator";
    return cursor_stored_seed(ledger) != cursor->seed ? "seed" : NULL;
}

static bool resume_round(struct cursor *cursor, const struct ledger *ledger, GError **error)
{
    json_int_t round = -1, next = -1, from, end;
    json_t *unfinished = NULL;
    bool sound = !json_unpack(ledger->cursor, "{s:I, s:I, s:o}", "round", &round, "next", &next, "unfinished",
                              &unfinished) &&
                 round >= 0 && next >= 0 && json_is_array(unfinished);
    for (size_t i = 0; sound && i < json_array_size(unfinished); i++) {
        sound = !json_unpack(json_array_get(unfinished, i), "[II]", &from, &end) && from >= 0 && end <= next;
        if (sound && from < end)
            g_array_append_vals(cursor->unfinished, &(struct span){.next = from, .end = end}, 1);
    }
    cursor->round = round;
    cursor->next = next;
    cursor->tuner = json_incref(json_object_get(ledger->cursor, "tuner"));
    cursor->triage = json_incref(json_object_get(ledger->cursor, "triage"));
    totals_add_json(&cursor->round_totals, ledger->cursor);
    return sound || fail(error, "%s: the cursor is damaged", ledger->path);
}

bool cursor_load(struct cursor *cursor, const struct ledger *ledger, const char *pipeline,
                 const struct schedule_options *options, char *subject_digest, char *generator_digest,
                 GError **error)
{
    *cursor = (struct cursor){.part = shard_name(pipeline, generator_name(options->generator), options->seed,
                                                 options->shard, options->shard_count),
                              .subject_digest = subject_digest,
                              .generator_digest = generator_digest,
                              .seed = options->seed,
                              .shard = options->shard,
                              .shard_count = options->shard_count,
                              .unfinished = g_array_new(false, false, sizeof(struct span))};
    const json_t *part = json_object_get(ledger->parts, cursor->part);
    totals_add_json(&cursor->part_totals, part);
    cursor->round = part ? json_integer_value(json_object_get(part, "round")) + 1 : 0;
    if (!ledger->cursor)
        return true;
    int shard, count;
    if (json_unpack(ledger->cursor, "{s:[ii]}", "shard", &shard, &count))
        return fail(error, "%s: the cursor is damaged", ledger->path);
    if ((uint32_t)shard != options->shard || (uint32_t)count != options->shard_count)
        return fail(error, "%s: belongs to --shard %d/%d; give each shard a folder of its own", ledger->path,
                    shard, count);
    cursor->change = change_since(cursor, ledger);
    return cursor->change || resume_round(cursor, ledger, error);
}

void cursor_clear(struct cursor *cursor)
{
    g_free(cursor->part);
    g_free(cursor->subject_digest);
    g_free(cursor->generator_digest);
    g_clear_pointer(&cursor->unfinished, g_array_unref);
    json_decref(cursor->tuner);
    json_decref(cursor->triage);
    totals_clear(&cursor->round_totals);
    totals_clear(&cursor->part_totals);
}

static void append_spans(json_t *list, const GArray *spans)
{
    for (unsigned i = 0; i < spans->len; i++) {
        const struct span *span = &g_array_index(spans, struct span, i);
        json_array_append_new(list, json_pack("[II]", (json_int_t)span->next, (json_int_t)span->end));
    }
}

static void store_sum(json_t *object, const struct totals *before, const struct totals *this_run)
{
    g_auto(scoped_totals) sum = {0};
    totals_add(&sum, before);
    totals_add(&sum, this_run);
    json_object_update_new(object, totals_to_json(&sum));
}

json_t *cursor_store(const struct cursor *cursor, struct ledger *ledger, const GArray *in_hand,
                     const struct tuner *tuner, const struct totals *this_run)
{
    json_t *unfinished = json_array();
    append_spans(unfinished, in_hand);
    append_spans(unfinished, cursor->unfinished);
    json_decref(ledger->cursor);
    ledger->cursor = json_pack(
        "{s:s, s:s, s:o, s:[ii], s:I, s:I, s:o, s:o, s:O*}", "subject", cursor->subject_digest, "generator",
        cursor->generator_digest, "seed", json_sprintf("%" PRIu64, cursor->seed), "shard", cursor->shard,
        cursor->shard_count, "round", (json_int_t)cursor->round, "next", (json_int_t)cursor->next,
        "unfinished", unfinished, "tuner", tuner_to_json(tuner), "triage", cursor->triage);
    store_sum(ledger->cursor, &cursor->round_totals, this_run);

    if (!json_object_get(ledger->parts, cursor->part))
        json_object_set_new(ledger->parts, cursor->part, json_object());
    json_t *part = json_object_get(ledger->parts, cursor->part);
    json_object_set_new(part, "round", json_integer((json_int_t)cursor->round));
    store_sum(part, &cursor->part_totals, this_run);
    if (!json_is_object(json_object_get(part, "rounds")))
        json_object_set_new(part, "rounds", json_object());
    g_autofree char *round = g_strdup_printf("%" PRIu64, cursor->round);
    uint64_t cases = cursor->round_totals.counts[TOTAL_CASES] + this_run->counts[TOTAL_CASES];
    json_object_set_new(
        json_object_get(part, "rounds"), round,
        json_pack("{s:s, s:I}", "generator", cursor->generator_digest, "cases", (json_int_t)cases));
    return part;
}
