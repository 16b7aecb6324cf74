#include "fuzzers/coverage/corpus.h"

#include "base/shared_memory.h"
#include "base/worker.h"
#include "fuzzers/coverage/corpus_files.h"
#include "ir/module.h"

#include <stdatomic.h>
#include <stdio.h>

/* Stale entries have a separate allowance of the same size. */
enum { MAX_ENTRIES = CORPUS_MAX_COUNT / 2, MAX_BYTES = 64 << 20, MAX_MODULE_BYTES = 32 << 10 };
enum { MAX_BLOCKS = 1 << 20 };

struct shelf {
    atomic_uint count;
    atomic_size_t used_bytes;
    struct corpus_entry entries[CORPUS_MAX_COUNT];
    uint32_t used_blocks;
    uint32_t blocks[MAX_BLOCKS];
    char bytes[2 * MAX_BYTES];
};

struct corpus {
    const char *dir, *subject_digest;
    struct shelf *shelf;
    uint32_t stale_count;
    size_t stale_bytes;
    GPtrArray *stale_paths;
};

static bool has_room(const struct corpus *corpus, size_t size_bytes)
{
    return corpus->shelf->count - corpus->stale_count < MAX_ENTRIES &&
           corpus->shelf->used_bytes - corpus->stale_bytes + size_bytes <= MAX_BYTES;
}

static void *shelve_bytes(struct shelf *shelf, const void *data, size_t size_bytes)
{
    return memcpy(shelf->bytes + atomic_fetch_add(&shelf->used_bytes, size_bytes), data, size_bytes);
}

static bool shelve(struct corpus *corpus, const char *text, const json_t *header)
{
    if (!has_room(corpus, strlen(text)))
        return false;
    struct shelf *shelf = corpus->shelf;
    const char *module = corpus_file_module(text),
               *encoded = json_string_value(json_object_get(header, "tape"));
    struct corpus_entry entry = {.module_text = shelve_bytes(shelf, module, strlen(module) + 1)};
    entry.has_recipe = encoded &&
                       json_integer_value(json_object_get(header, "generator")) == GENERATOR_VERSION &&
                       profile_from_json(json_object_get(header, "profile"), &entry.profile, NULL);
    if (entry.has_recipe) {
        g_autofree uint8_t *tape = g_base64_decode(encoded, &entry.tape_bytes);
        entry.tape = shelve_bytes(shelf, tape, entry.tape_bytes);
    }
    const json_t *blocks = json_object_get(header, "blocks");
    entry.blocks = shelf->blocks + shelf->used_blocks;
    for (; entry.block_count < json_array_size(blocks) && shelf->used_blocks < MAX_BLOCKS;
         entry.block_count++)
        shelf->blocks[shelf->used_blocks++] =
            (uint32_t)json_integer_value(json_array_get(blocks, entry.block_count));
    shelf->entries[shelf->count] = entry;
    shelf->count++;
    return true;
}

static bool is_stale(const struct corpus *corpus, const struct corpus_file *file)
{
    return g_strcmp0(json_string_value(json_object_get(file->header, "subject")), corpus->subject_digest) !=
           0;
}

static void load_stale(struct corpus *corpus, const struct corpus_file *file)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, file->text); /* another LLVM may have written it */
    g_autofree char *problem = module ? module_verify(module) : NULL;
    if (module && !problem && shelve(corpus, file->text, file->header))
        g_ptr_array_add(corpus->stale_paths, g_strdup(file->path));
}

static void load_current(struct corpus *corpus, const struct corpus_file *file, struct coverage *coverage)
{
    const json_t *blocks = json_object_get(file->header, "blocks");
    shelve(corpus, file->text, file->header);
    for (size_t i = 0; i < json_array_size(blocks); i++)
        coverage_mark(coverage, (uint64_t)json_integer_value(json_array_get(blocks, i)));
}

struct corpus *corpus_open(const char *dir, const char *subject_digest, struct coverage *coverage,
                           GError **error)
{
    g_autoptr(GArray) array = corpus_files_read(dir, error);
    if (!array)
        return NULL;
    struct shelf *shelf = shared_memory_try_new(sizeof *shelf);
    if (!shelf) {
        fail(error, "out of memory: a corpus reserves %zu MiB, and --guide blind none", sizeof *shelf >> 20);
        return NULL;
    }
    struct corpus *corpus = g_new(struct corpus, 1);
    *corpus = (struct corpus){.dir = dir,
                              .subject_digest = subject_digest,
                              .shelf = shelf,
                              .stale_paths = g_ptr_array_new_with_free_func(g_free)};
    const struct corpus_file *files = (struct corpus_file *)array->data;
    for (unsigned i = 0; i < array->len; i++)
        if (is_stale(corpus, &files[i]))
            load_stale(corpus, &files[i]);
    corpus->stale_count = corpus->shelf->count;
    corpus->stale_bytes = corpus->shelf->used_bytes;
    for (unsigned i = 0; i < array->len; i++)
        if (!is_stale(corpus, &files[i]))
            load_current(corpus, &files[i], coverage);
    return corpus;
}

void corpus_close(struct corpus *corpus)
{
    shared_memory_free(corpus->shelf, sizeof *corpus->shelf);
    g_ptr_array_unref(corpus->stale_paths);
    g_free(corpus);
}

uint32_t corpus_count(const struct corpus *corpus)
{
    return corpus->shelf->count;
}

uint32_t corpus_stale_count(const struct corpus *corpus)
{
    return corpus->stale_count;
}

const struct corpus_entry *corpus_entry(const struct corpus *corpus, uint32_t index)
{
    return &corpus->shelf->entries[index];
}

char *corpus_describe(const struct corpus *corpus, const struct recipe *recipe, const uint32_t *blocks,
                      uint32_t block_count)
{
    g_auto(scoped_context) context = context_new();
    size_t tape_bytes;
    g_autofree char *text = module_to_text(recipe_build(recipe, context, &tape_bytes));
    if (strlen(text) > MAX_MODULE_BYTES || !has_room(corpus, strlen(text)))
        return NULL;
    json_t *numbers = json_array();
    for (uint32_t i = 0; i < block_count; i++)
        json_array_append_new(numbers, json_integer(blocks[i]));
    json_t *header = json_pack("{s:s, s:o}", "subject", corpus->subject_digest, "blocks", numbers);
    if (!recipe->base && !recipe->pattern) {
        g_autofree char *tape = g_base64_encode(recipe->tape, tape_bytes);
        json_object_update_new(header, json_pack("{s:i, s:o, s:s}", "generator", GENERATOR_VERSION, "profile",
                                                 profile_to_json(&recipe->profile), "tape", tape));
    }
    return corpus_file_compose(header, text);
}

bool corpus_add(struct corpus *corpus, const char *text, GError **error)
{
    json_auto_t *header = corpus_file_header(text);
    return !shelve(corpus, text, header) || corpus_file_write(corpus->dir, text, error);
}

void corpus_delete_stale(struct corpus *corpus)
{
    for (unsigned i = 0; i < corpus->stale_paths->len; i++)
        remove(corpus->stale_paths->pdata[i]);
    g_ptr_array_set_size(corpus->stale_paths, 0);
}
