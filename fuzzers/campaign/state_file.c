#include "fuzzers/campaign/state_file.h"

#include "base/files.h"
#include "fuzzers/campaign/overlap.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

enum { MAX_HISTORY = 256 };

static const char file_name[] = "campaign.json";

/* A lock of this kind belongs to one process: workers do not inherit it, and it ends with its holder. */
static bool take_lock(struct state_file *state_file, const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "campaign.lock", NULL);
    if (g_mkdir_with_parents(dir, 0777) || access(dir, W_OK) ||
        (state_file->lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666)) < 0)
        return fail(error, "%s: cannot write to this folder: %s", dir, g_strerror(errno));
    struct flock whole = {.l_type = F_WRLCK};
    if (fcntl(state_file->lock, F_SETLK, &whole) == 0)
        return true;
    if (errno != EACCES && errno != EAGAIN)
        return fail(error, "%s: cannot lock it: %s", path, g_strerror(errno));
    fcntl(state_file->lock, F_GETLK, &whole);
    return fail(error, "%s: in use by process %d; give each campaign a folder of its own", dir, whole.l_pid);
}

static bool parts_are_objects(json_t *parts)
{
    const char *name;
    json_t *part;
    json_object_foreach(parts, name, part)
        if (!json_is_object(json_object_get(part, "counts")))
            return false;
    return json_is_object(parts);
}

static json_t *read_file(const char *path, GError **error)
{
    if (access(path, F_OK) && errno == ENOENT)
        return json_pack("{s:{}}", "parts");
    json_error_t problem;
    json_auto_t *json = json_load_file(path, 0, &problem);
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (!json && problem.line < 1)
        fail(error, "%s", problem.text);
    else if (!json)
        fail(error, "%s:%d: %s; without this file the campaign keeps its findings and corpus", path,
             problem.line, problem.text);
    else if (format > STATE_FILE_FORMAT)
        fail(error, "%s: format %lld needs a later passfuzz; this one reads up to %d", path, format,
             STATE_FILE_FORMAT);
    else if (format < 1 || !parts_are_objects(json_object_get(json, "parts")))
        fail(error, "%s: not the record of a passfuzz campaign", path);
    else
        return json_incref(json);
    return NULL;
}

struct state_file *state_file_open(const char *dir, GError **error)
{
    g_autoptr(scoped_state_file) state_file = g_new0(struct state_file, 1);
    state_file->path = g_build_filename(dir, file_name, NULL);
    state_file->lock = -1;
    json_auto_t *json = take_lock(state_file, dir, error) ? read_file(state_file->path, error) : NULL;
    if (!json)
        return NULL;
    files_remove_unfinished(dir);
    state_file->parts = json_incref(json_object_get(json, "parts"));
    state_file->resume_point = json_incref(json_object_get(json, "cursor"));
    return g_steal_pointer(&state_file);
}

void state_file_close(struct state_file *state_file)
{
    if (state_file->lock >= 0)
        close(state_file->lock);
    json_decref(state_file->parts);
    json_decref(state_file->resume_point);
    g_free(state_file->path);
    g_free(state_file);
}

bool state_file_save(const struct state_file *state_file, GError **error)
{
    json_auto_t *json = json_pack("{s:i, s:O, s:O*}", "format", STATE_FILE_FORMAT, "parts", state_file->parts,
                                  "cursor", state_file->resume_point);
    g_autofree char *text = json_dumps(json, JSON_INDENT(1) | JSON_SORT_KEYS | JSON_REAL_PRECISION(9));
    return files_replace(state_file->path, text, true, error);
}

json_t *state_file_read_parts(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, file_name, NULL);
    json_auto_t *json = read_file(path, error);
    return json_incref(json_object_get(json, "parts"));
}

static bool is_later(const json_t *part, const json_t *other)
{
    g_auto(scoped_totals) a = {0}, b = {0};
    totals_add_json(&a, part);
    totals_add_json(&b, other);
    for (int i = 0; i < TOTAL_COUNT; i++)
        if (a.counts[i] != b.counts[i])
            return a.counts[i] > b.counts[i];
    g_autofree char *text = json_dumps(part, JSON_SORT_KEYS), *other_text = json_dumps(other, JSON_SORT_KEYS);
    return g_strcmp0(text, other_text) > 0;
}

void state_file_merge_parts(struct state_file *state_file, json_t *parts)
{
    const char *name;
    json_t *part;
    json_object_foreach(parts, name, part)
        if (is_later(part, json_object_get(state_file->parts, name)))
            json_object_set(state_file->parts, name, part);
}

void state_file_sum(const struct state_file *state_file, struct totals *sum)
{
    const char *name;
    json_t *part;
    json_auto_t *shares = overlap_shares(state_file->parts);
    json_object_foreach(state_file->parts, name, part)
        totals_add_share(sum, part, json_real_value(json_object_get(shares, name)));
}

static double seconds_at(const json_t *history, size_t index)
{
    return json_number_value(json_object_get(json_array_get(history, index), "seconds"));
}

void state_file_record_history(json_t *part, json_t *point)
{
    if (!json_is_array(json_object_get(part, "history")))
        json_object_set_new(part, "history", json_array());
    json_t *history = json_object_get(part, "history");
    json_array_append_new(history, point);
    if (json_array_size(history) <= MAX_HISTORY)
        return;
    size_t closest = 1; /* the point whose neighbours are nearest to each other is missed least */
    for (size_t i = 2; i < MAX_HISTORY; i++)
        if (seconds_at(history, i + 1) - seconds_at(history, i - 1) <
            seconds_at(history, closest + 1) - seconds_at(history, closest - 1))
            closest = i;
    json_array_remove(history, closest);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The running total `key` of `history` at a time between its points. */
static double total_at(const json_t *history, const char *key, double seconds)
{
    double before = 0, before_seconds = 0;
    for (size_t i = 0; i < json_array_size(history); i++) {
        double total = json_number_value(json_object_get(json_array_get(history, i), key));
        if (seconds_at(history, i) > seconds)
            return before +
                   (total - before) * (seconds - before_seconds) / (seconds_at(history, i) - before_seconds);
        before = total;
        before_seconds = seconds_at(history, i);
    }
    return before;
}

static json_t *point_of_all(json_t *parts, const json_t *shares, double seconds)
{
    static const char *const keys[] = {"cases", "changed", "checked", "findings"};
    json_t *point = json_pack("{s:f}", "seconds", seconds), *part;
    const char *name;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        double all = 0;
        json_object_foreach(parts, name, part) {
            double total = total_at(json_object_get(part, "history"), keys[i], seconds);
            all = g_str_equal(keys[i], "findings")
                      ? MAX(all, total)
                      : all + total * json_real_value(json_object_get(shares, name));
        }
        json_object_set_new(point, keys[i], json_integer(llround(all)));
    }
    return point;
}

json_t *state_file_history(json_t *parts)
{
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    const char *name;
    json_t *part, *history = json_array();
    json_object_foreach(parts, name, part)
        for (size_t i = 0; i < json_array_size(json_object_get(part, "history")); i++)
            g_array_append_vals(times, &(double){seconds_at(json_object_get(part, "history"), i)}, 1);
    g_array_sort(times, compare_doubles);
    json_auto_t *shares = overlap_shares(parts);
    unsigned step = times->len / (MAX_HISTORY + 1) + 1;
    for (unsigned i = (times->len + step - 1) % step; i < times->len; i += step)
        json_array_append_new(history, point_of_all(parts, shares, g_array_index(times, double, i)));
    return history;
}
