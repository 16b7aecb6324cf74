#include "generators/seeds.h"

#include "ir/module.h"
#include "ir/optnone.h"
#include "ir/walk.h"

/* A test file holds many unrelated functions, and a mutation touches one: small seeds waste less time. */
enum { SEED_INSTRUCTIONS = 40, MAX_PIECES = 256 };

struct seed_pool {
    GPtrArray *seeds, *skipped;
    struct deadline deadline;
    const struct target *target; /* only while it loads */
    unsigned unread_files;
    size_t optnone_functions;
};

void seed_pool_free(struct seed_pool *pool)
{
    g_ptr_array_unref(pool->seeds);
    g_ptr_array_unref(pool->skipped);
    g_free(pool);
}

static bool is_root(LLVMValueRef function)
{
    return !LLVMIsDeclaration(function) && !value_has_uses(function) && !global_has_local_linkage(function);
}

/* Deletes the functions and variables that were used before, or are declarations, and now have no user. */
static void sweep(LLVMModuleRef module, GHashTable *kept)
{
    for (bool again = true; again;) {
        again = false;
        FOR_EACH_FUNCTION_SAFE(function, module) {
            const_remove_dead_users(function);
            if (!value_has_uses(function) && !g_hash_table_contains(kept, function)) {
                LLVMDeleteFunction(function);
                again = true;
            }
        }
    }
}

/*
 * Bitcode is the quicker to read. But its reader rewrites the data layouts that it takes for those of an
 * older LLVM, and some of them into layouts that it then rejects. Such a module stays text.
 */
static bool survives_as_bitcode(LLVMModuleRef module)
{
    g_autoptr(GBytes) bitcode = module_to_bitcode(module);
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef copy = module_parse_trusted(context, "", bitcode, NULL);
    return copy && g_str_equal(LLVMGetDataLayoutStr(copy), LLVMGetDataLayoutStr(module));
}

static void add_seed(struct seed_pool *pool, LLVMModuleRef module, bool as_bitcode)
{
    char *text = as_bitcode ? NULL : module_to_text(module);
    g_ptr_array_add(pool->seeds, text ? g_bytes_new_take(text, strlen(text)) : module_to_bitcode(module));
}

/* A copy of `module` with `count` of its roots from number `first` on, and the functions that they need. */
static LLVMModuleRef cut_piece(LLVMModuleRef module, unsigned first, unsigned count)
{
    LLVMModuleRef piece = LLVMCloneModule(module);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    unsigned number = 0;
    FOR_EACH_FUNCTION(function, piece) {
        if (!is_root(function))
            continue;
        if (number >= first && number < first + count)
            g_hash_table_add(kept, function);
        number++;
    }
    sweep(piece, kept);
    return piece;
}

/*
 * Piece i gets the roots from `bounds[i]` up to `bounds[i + 1]`, and the first root of `module` is number
 * `bounds[0]`. Cutting in halves saves copying the whole module for each piece.
 */
static void add_pieces(struct seed_pool *pool, LLVMModuleRef module, const unsigned *bounds, unsigned count,
                       bool as_bitcode)
{
    const unsigned cuts[] = {0, count / 2, count};
    for (int half = 0; half < 2; half++) {
        unsigned first = cuts[half], end = cuts[half + 1];
        if (first == end)
            continue;
        LLVMModuleRef piece = cut_piece(module, bounds[first] - bounds[0], bounds[end] - bounds[first]);
        g_autofree char *problem = end - first == 1 ? module_verify(piece) : NULL;
        if (end - first > 1)
            add_pieces(pool, piece, bounds + first, end - first, as_bitcode);
        else if (!problem)
            add_seed(pool, piece, as_bitcode);
        LLVMDisposeModule(piece);
    }
}

static void add_module(struct seed_pool *pool, LLVMModuleRef module)
{
    size_t total = module_instruction_count(module), enough = MAX(SEED_INSTRUCTIONS, total / MAX_PIECES);
    unsigned number = 0, count_before = pool->seeds->len;
    size_t instructions = 0;
    g_autoptr(GArray) bounds = g_array_new(false, false, sizeof number);
    g_array_append_val(bounds, number);
    FOR_EACH_FUNCTION(function, module) {
        if (total > 4 * SEED_INSTRUCTIONS && is_root(function)) {
            FOR_EACH_INST_IN_FUNCTION(inst, function)
                instructions++;
            number++;
        }
        if (instructions >= enough || (instructions && !LLVMGetNextFunction(function))) {
            g_array_append_val(bounds, number);
            instructions = 0;
        }
    }
    bool as_bitcode = survives_as_bitcode(module);
    add_pieces(pool, module, (const unsigned *)bounds->data, bounds->len - 1, as_bitcode);
    if (pool->seeds->len == count_before)
        add_seed(pool, module, as_bitcode);
    pool->optnone_functions += count_optnone_functions(module);
}

static bool add_file(struct seed_pool *pool, const char *path, GError **error)
{
    if (deadline_has_passed(pool->deadline)) {
        pool->unread_files++;
        return true;
    }
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = target_load(pool->target, context, path, error);
    if (module && !module_instruction_count(module))
        return fail(error, "%s: defines no function", path);
    if (module)
        add_module(pool, module);
    return module != NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_folder(struct seed_pool *pool, const char *folder, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_names);
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GError) problem = NULL;
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            add_folder(pool, path, &problem);
        else if (g_str_has_suffix(path, ".ll") || g_str_has_suffix(path, ".bc"))
            add_file(pool, path, &problem);
        if (problem)
            g_ptr_array_add(pool->skipped, g_strndup(problem->message, strcspn(problem->message, "\n")));
    }
    return dir != NULL;
}

struct seed_pool *seed_pool_load(const char *const *paths, const struct target *target,
                                 struct deadline deadline, GError **error)
{
    g_autoptr(scoped_seed_pool) pool = g_new0(struct seed_pool, 1);
    pool->deadline = deadline;
    pool->target = target;
    pool->seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    pool->skipped = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = paths; *path; path++)
        if (!(g_file_test(*path, G_FILE_TEST_IS_DIR) ? add_folder : add_file)(pool, *path, error))
            return NULL;
    if (pool->seeds->len || pool->unread_files)
        return g_steal_pointer(&pool);
    if (pool->skipped->len)
        fail(error, "no usable seed: %s", (char *)pool->skipped->pdata[0]);
    else
        fail(error, "%s: no .ll or .bc file to use as a seed", *paths ? *paths : "--seeds");
    return NULL;
}

unsigned seed_pool_count(const struct seed_pool *pool)
{
    return pool->seeds->len;
}

GBytes *seed_pool_get(const struct seed_pool *pool, uint64_t number)
{
    return pool->seeds->pdata[number % pool->seeds->len];
}

const GPtrArray *seed_pool_skipped(const struct seed_pool *pool)
{
    return pool->skipped;
}

unsigned seed_pool_unread_files(const struct seed_pool *pool)
{
    return pool->unread_files;
}

char *seed_pool_optnone_warning(const struct seed_pool *pool)
{
    size_t count = pool->optnone_functions;
    return count ? g_strdup_printf("%zu function%s of the seeds %s optnone. %s", count, count == 1 ? "" : "s",
                                   count == 1 ? "is" : "are", optnone_advice)
                 : NULL;
}
