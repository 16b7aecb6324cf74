#include "fuzzers/campaign/digest.h"

#include <sys/stat.h>

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_number(GChecksum *sum, uint64_t number)
{
    g_checksum_update(sum, (const guchar *)&number, sizeof number);
}

static void add_words(GChecksum *sum, const char *const *words)
{
    for (; words && *words; words++)
        add_text(sum, *words);
    add_text(sum, "");
}

/* Reading all of libLLVM would delay every start, so a large file is known by its size and date. */
static void add_file(GChecksum *sum, const char *path)
{
    struct stat status = {0};
    g_autofree char *contents = NULL;
    size_t size_bytes;
    if (stat(path, &status) == 0 && status.st_size < 32 << 20 &&
        g_file_get_contents(path, &contents, &size_bytes, NULL)) {
        g_checksum_update(sum, (const guchar *)contents, (gssize)size_bytes);
    } else {
        add_number(sum, (uint64_t)status.st_size);
        add_number(sum, (uint64_t)status.st_mtime);
    }
}

char *digest_of_subject(const struct subject *subject, const struct triage_options *options)
{
    const struct subject_spec *spec = subject_spec(subject);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    add_text(sum, subject_pipeline(subject));
    add_text(sum, subject_version(subject));
    FOR_EACH_SPEC_FIELD(field) {
        g_auto(GStrv) words = spec_get(spec, field);
        if (!field->is_path)
            add_words(sum, (const char *const *)words);
    }
    add_words(sum, options->program_options);
    add_number(sum, options->judge.search.ignored_labels);
    add_number(sum, options->judge.no_semantics | options->judge.debug_invariant << 1);
    add_file(sum, "/proc/self/exe");
    for (const char *const *plugin = spec->plugins; plugin && *plugin; plugin++)
        add_file(sum, *plugin);
    g_autofree char *program = subject_program(subject);
    if (program)
        add_file(sum, program);
    return g_strndup(g_checksum_get_string(sum), 16);
}

char *digest_of_generator(const struct schedule_options *options)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    json_auto_t *profile = profile_to_json(&options->profile);
    g_autofree char *text = json_dumps(profile, JSON_SORT_KEYS);
    add_number(sum, GENERATOR_VERSION);
    add_text(sum, generator_name(options->generator));
    add_text(sum, text);
    for (unsigned i = 0; options->seeds && i < seed_pool_count(options->seeds); i++) {
        size_t size_bytes;
        const guchar *seed = g_bytes_get_data(seed_pool_get(options->seeds, i), &size_bytes);
        g_checksum_update(sum, seed, (gssize)size_bytes);
    }
    return g_strndup(g_checksum_get_string(sum), 16);
}
