#include "generators/recipe.h"

#include "generators/backend/backend.h"
#include "generators/builder/builder.h"
#include "generators/forced_options.h"
#include "generators/mutator/mutator.h"
#include "ir/module.h"
#include "ir/target.h"
#include "ir/translate.h"

const char invalid_case_reason[] = "internal error of passfuzz: it generated an invalid module";

static LLVMModuleRef empty_module(const struct profile *profile, LLVMContextRef context)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("generated", context);
    LLVMTargetDataRef layout = *profile->triple ? target_layout(profile->triple) : NULL;
    if (layout) {
        LLVMSetTarget(module, profile->triple);
        LLVMSetModuleDataLayout(module, layout);
    }
    return module;
}

static LLVMModuleRef generate(const struct profile *profile, struct tape *tape, LLVMContextRef context)
{
    LLVMModuleRef module = empty_module(profile, context);
    struct builder builder;
    builder_start(&builder, profile, *tape, module);
    build_module(&builder, profile);
    *tape = builder.tape;
    builder_finish(&builder);
    return module;
}

static LLVMModuleRef generate_for_back_end(struct profile profile, struct tape *tape, LLVMContextRef context)
{
    backend_choose_processor(&profile, tape);
    if (tape_chance(tape, 100 - profile.backend_percent))
        return generate(&profile, tape, context);
    g_autofree char *text = backend_module_text(&profile, tape);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    LLVMModuleRef module = module_parse_trusted(context, "generated", bytes, &error);
    g_assert_no_error(error);
    return module;
}

/* An edit may break a rule of some cast or intrinsic. Then the rest of the tape gets a try. */
static LLVMModuleRef change_pattern(const struct recipe *recipe, struct tape *tape, LLVMContextRef context)
{
    for (int tries = recipe->pattern->change == PATTERN_AS_IT_IS ? 0 : 3;; tries--) {
        LLVMModuleRef module = recipe->base ? module_parse_trusted(context, "pattern", recipe->base, NULL)
                                            : empty_module(&recipe->profile, context);
        if (!module || !tries)
            return module;
        pattern_change(module, recipe->pattern, &recipe->profile, tape);
        g_autofree char *problem = module_verify(module);
        if (!problem)
            return module;
        LLVMDisposeModule(module);
    }
}

LLVMModuleRef recipe_build(const struct recipe *recipe, LLVMContextRef context, size_t *tape_bytes_read)
{
    static const uint8_t empty[1];
    const uint8_t *start = recipe->tape ? recipe->tape : empty;
    struct tape tape = {start, start + recipe->tape_bytes};
    LLVMModuleRef module =
        recipe->pattern ? change_pattern(recipe, &tape, context)
        : recipe->base
            ? mutate(&(struct mutation_input){&recipe->profile, recipe->base, recipe->donor}, &tape, context)
        : recipe->profile.backend_percent ? generate_for_back_end(recipe->profile, &tape, context)
                                          : generate(&recipe->profile, &tape, context);
    choose_forced_options(module, recipe->profile.forcing_rows, &tape);
    if (tape_bytes_read)
        *tape_bytes_read = (size_t)(tape.next - start);
    return module;
}

char *recipe_to_text(const struct recipe *recipe, GError **error)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = recipe_build(recipe, context, NULL);
    g_autofree char *problem = module_verify(module);
    if (!problem)
        return module_to_text_for(module, recipe->profile.llvm_version, false);
    fail(error, "%s: %s", invalid_case_reason, problem);
    return NULL;
}

static LLVMModuleRef build_case(const void *recipe, LLVMContextRef context)
{
    return recipe_build(recipe, context, NULL);
}

struct test_case recipe_case(const struct recipe *recipe)
{
    return (struct test_case){build_case, recipe};
}
