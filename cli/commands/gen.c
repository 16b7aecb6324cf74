/* `passfuzz gen`: print the modules that a campaign would test. */
#include "cli/options.h"
#include "generators/backend/backend.h"
#include "generators/csmith.h"
#include "generators/recipe.h"
#include "generators/seeds.h"
#include "generators/tuner.h"
#include "subjects/forcing.h"

#include <errno.h>
#include <gio/gio.h>

struct request {
    char *output, *generator, **from, **features;
    int count, min_size;
    gboolean list_features, no_forcing;
};

static void request_clear(struct request *request)
{
    g_free(request->output);
    g_free(request->generator);
    g_strfreev(request->from);
    g_strfreev(request->features);
}
typedef struct request scoped_request;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_request, request_clear)

struct source {
    struct profile profile;
    struct seed_pool *seeds; /* NULL unless it mutates files */
    bool csmith;
};

static bool shape_for_subject(struct profile *profile, struct options *options, bool generating, bool forces,
                              GError **error)
{
    bool tunes = generating && options->subject.passes;
    if (!options->subject.passes && !options->subject.opt_path && !options->subject.library_path)
        return true;
    if (!options->subject.passes)
        options->subject.passes = g_strdup("verify");
    g_autoptr(scoped_subject) subject = options_open_subject(options, error);
    if (!subject)
        return false;
    profile->llvm_version = (uint16_t)subject_major_version(subject);
    profile->forcing_rows = forces ? forcing_rows_for(subject) : 0;
    if (!tunes || !spec_has_passes(&options->subject))
        return true;
    g_auto(scoped_death) death = {0};
    if (!tuner_shape_profile(profile, subject, &death))
        fprintf(stderr, "passfuzz: the modules are not shaped for the pipeline, which failed on one: %s\n",
                death.description);
    return true;
}

static bool open_source(struct source *source, const struct request *request, struct options *options,
                        GError **error)
{
    const char *generator = request->generator ? request->generator : request->from ? "mutate" : "ir";
    source->csmith = g_str_equal(generator, "csmith");
    if (!source->csmith && !g_str_equal(generator, "ir") && !g_str_equal(generator, "mutate"))
        return fail(error, "--generator is ir, mutate or csmith, not '%s'", generator);
    if (g_str_equal(generator, "mutate") != (request->from != NULL))
        return fail(error, "--from and --generator mutate go together");
    source->profile = profile_default();
    if (request->min_size)
        profile_set_min_size(&source->profile, (unsigned)request->min_size);
    if (!request->from && !profile_set_target(&source->profile, &options->subject.target, error))
        return false;
    if (options->subject.target.is_compiled)
        profile_aim_at_code_generator(&source->profile, spec_has_passes(&options->subject));
    for (char **config = request->features; config && *config; config++)
        if (!profile_set_feature(&source->profile, *config, error))
            return false;
    return (!source->csmith || csmith_check_tools(error)) &&
           shape_for_subject(&source->profile, options, !source->csmith && !request->from,
                             !request->no_forcing, error) &&
           (!request->from ||
            (source->seeds = seed_pool_load((const char *const *)request->from, &options->subject.target,
                                            (struct deadline){0}, error)));
}

static char *module_text(const struct source *source, uint64_t seed, GError **error)
{
    struct recipe recipe = {.profile = source->profile, .tape_bytes = profile_tape_bytes(&source->profile)};
    g_autofree uint8_t *tape = g_malloc(recipe.tape_bytes);
    tape_fill(tape, recipe.tape_bytes, seed);
    recipe.tape = tape;
    g_autoptr(GBytes) program = NULL;
    if (source->csmith) {
        if (!(recipe.base = program = csmith_program(&source->profile, seed, error)))
            return NULL;
        recipe.tape_bytes = 0;
    } else if (source->seeds) {
        recipe.base = seed_pool_get(source->seeds, seed);
        recipe.donor = seed_pool_get(source->seeds, hash_finish(seed));
    }
    return recipe_to_text(&recipe, error);
}

static bool write_modules(const struct source *source, const struct request *request, uint64_t first_seed,
                          GError **error)
{
    bool to_folder = request->output && !g_str_equal(request->output, "-");
    if (to_folder && g_mkdir_with_parents(request->output, 0777))
        return fail(error, "%s: %s", request->output, g_strerror(errno));
    for (uint64_t seed = first_seed; seed != first_seed + (uint64_t)request->count; seed++) {
        g_autofree char *text = module_text(source, seed, error);
        if (!text)
            return false;
        g_autofree char *path =
            to_folder ? g_strdup_printf("%s/%06" G_GUINT64_FORMAT ".ll", request->output, seed) : NULL;
        if (!path)
            fputs(text, stdout);
        else if (!g_file_set_contents_full(path, text, -1,
                                           G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                           0666, error))
            return false;
    }
    return true;
}

static int run_gen(const struct command *command, int argc, char **argv, GError **error)
{
    g_auto(scoped_request) request = {.count = 1};
    const GOptionEntry entries[] = {
        {"count", 0, 0, G_OPTION_ARG_INT, &request.count, "Make K modules, from K seeds in a row", "K"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "Write each to DIR/SEED.ll", "DIR"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.from, "Mutate this; may be repeated",
         "FILE_OR_DIR"},
        {"generator", 0, 0, G_OPTION_ARG_FILENAME, &request.generator, "ir (the default), mutate or csmith",
         "NAME"},
        {"min-size", 0, 0, G_OPTION_ARG_INT, &request.min_size, "At least N instructions in a module", "N"},
        {"feature", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.features,
         "The share of modules that may use a feature; may be repeated", "NAME=PERCENT"},
        {"list-features", 0, 0, G_OPTION_ARG_NONE, &request.list_features,
         "Print each feature's share, as learnt for -passes if that is given", NULL},
        {"no-forcing", 0, 0, G_OPTION_ARG_NONE, &request.no_forcing,
         "Do not vary the options that force upstream's passes past their cost models", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(scoped_options) options = {0};
    if (!options_parse(&options, command, OPTIONS_SUBJECT | OPTIONS_SEED, entries, argc, argv, error))
        return STATUS_USAGE;
    if (options.file_count)
        return usage_error(command, error, "gen takes no file; to mutate '%s', put --from before it",
                           options.files[0]);
    if (request.count < 1)
        return usage_error(command, error, "--count must be 1 or more");
    if (request.count > 1 && (!request.output || g_str_equal(request.output, "-")))
        return usage_error(command, error, "several modules need a folder: add -o DIR");
    if (request.min_size < 0 || request.min_size > PROFILE_MAX_SIZE)
        return usage_error(command, error, "--min-size must be from 0 to %d", PROFILE_MAX_SIZE);
    struct source source = {0};
    if (!open_source(&source, &request, &options, error))
        return STATUS_USAGE;
    g_autoptr(scoped_seed_pool) seeds = source.seeds;
    for (unsigned i = 0; seeds && i < seed_pool_skipped(seeds)->len; i++)
        fprintf(stderr, "passfuzz: skipped %s\n", (char *)seed_pool_skipped(seeds)->pdata[i]);
    g_autofree char *warning = seeds ? seed_pool_optnone_warning(seeds) : NULL;
    if (warning)
        fprintf(stderr, "passfuzz: %s\n", warning);
    for (int i = 0; request.list_features && i < FEATURE_COUNT; i++)
        printf("%s=%u\n", feature_name(i), source.profile.percent[i]);
    return request.list_features || write_modules(&source, &request, options.judge.search.seed, error)
               ? STATUS_CLEAN
               : STATUS_USAGE;
}

const struct command command_gen = {
    .name = "gen",
    .arguments = "[--seed N] [--count K -o DIR] [-passes=PIPELINE] [--from FILE_OR_DIR]",
    .summary = "Print a generated or mutated module",
    .details = "The same options always give the same module. With -passes, features that make the pipeline\n"
               "change a module become more common. With --opt, the text is what that opt reads.\n",
    .run = run_gen,
};
