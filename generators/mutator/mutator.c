#include "generators/mutator/mutator.h"

#include "generators/mutator/mutations.h"
#include "ir/module.h"

#include <llvm-c/Comdat.h>

enum { MAX_CHANGES = 6, MAX_TRIES = 12, MAX_SITES = 4, MAX_TWIN_BLOCKS = 30 };

static bool change_instruction(struct site *site)
{
    LLVMPositionBuilderBefore(site->b->ir, LLVMGetBasicBlockTerminator(inst_block(site->inst)));
    return change_detail(site->b, site->inst) != NULL;
}

static bool change_function(struct site *site)
{
    struct builder *b = site->b;
    if (chance(b, 25))
        add_true_attributes(b, site->function);
    else if (chance(b, 20) && !LLVMGetComdat(site->function))
        choose_linkage(b, site->function, value_has_uses(site->function));
    else
        change_function_detail(b, site->function);
    return true;
}

/* The copy takes over some of the calls. */
static bool copy_function(struct site *site)
{
    struct builder *b = site->b;
    LLVMValueRef near_copy =
        LLVMCountBasicBlocks(site->function) <= MAX_TWIN_BLOCKS ? add_near_copy(b, site->function) : NULL;
    if (!near_copy)
        return false;
    FOR_EACH_USE_SAFE(use, site->function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (inst_is_call(user) && use_operand_index(use) + 1 == operand_count(user) && chance(b, 50))
            use_set(use, near_copy);
    }
    choose_linkage(b, near_copy, value_has_uses(near_copy));
    return true;
}

/* A narrow mutant keeps the pattern that its seed tests. A broad one looks for other patterns. */
enum style { STYLE_NARROW, STYLE_BROAD, STYLE_COUNT };

static const struct mutation {
    bool (*apply)(struct site *site);
    uint8_t weights[STYLE_COUNT];
} mutations[] = {
    {change_instruction, {16, 30}},
    {change_one_constant, {22, 3}},
    {change_related_constants, {28, 3}},
    {change_width, {20, 2}},
    {change_lanes, {8, 1}},
    {change_data, {18, 1}},
    {change_variable, {4, 1}},
    {change_trip_count, {14, 1}},
    {flip_signedness, {7, 1}},
    {use_counterpart, {7, 1}},
    {restate_comparison, {2, 1}},
    {toggle_flag, {8, 1}},
    {change_immediate, {2, 1}},
    {drop_attribute, {3, 1}},
    {add_use, {4, 1}},
    {add_interference, {9, 2}},
    {add_barrier, {3, 1}},
    {offset_pointer, {4, 1}},
    {repeat_effect, {3, 1}},
    {escape_global, {2, 0}},
    {change_environment, {2, 0}},
    {free_operand, {5, 1}},
    {merge_parameters, {1, 0}},
    {change_data_layout, {3, 0}},
    {change_operand, {7, 14}},
    {insert_code, {2, 18}},
    {delete_instruction, {2, 3}},
    {move_instruction, {4, 5}},
    {change_type, {0, 2}},
    {add_edge, {1, 4}},
    {redirect_edge, {1, 3}},
    {remove_edge, {0, 1}},
    {split_edge_at_site, {0, 2}},
    {change_function, {2, 5}},
    {copy_function, {0, 2}},
    {splice_instructions, {0, 3}},
    {splice_function, {0, 1}},
    {add_facts, {1, 5}},
};

static const struct mutation *some_mutation(struct builder *b, enum style style)
{
    unsigned total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(mutations); i++)
        total += mutations[i].weights[style];
    const struct mutation *mutation = mutations;
    for (unsigned roll = below(b, total); roll >= mutation->weights[style]; mutation++)
        roll -= mutation->weights[style];
    return mutation;
}

bool is_coroutine_step(LLVMValueRef inst)
{
    return inst_is_call(inst) && g_str_has_prefix(value_name(LLVMGetCalledValue(inst)), "llvm.coro.");
}

/* The verifier checks few of the rules for the number, order and branches of coroutine intrinsics, but passes
 * rely on all of them. */
static bool has_coroutine_steps(LLVMValueRef function)
{
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        if (is_coroutine_step(inst))
            return true;
    return false;
}

/* Later changes mostly stay in the function of the first, where they can work together. */
static value_vec list_sites(struct builder *b, LLVMValueRef only)
{
    value_vec insts = {0};
    FOR_EACH_FUNCTION(function, b->module)
        if ((!only || function == only) && !has_coroutine_steps(function))
            FOR_EACH_INST_IN_FUNCTION(inst, function)
                VEC_PUSH(&b->arena, &insts, inst);
    return insts;
}

/* Drops annotations that the interpreter does not enforce. A mutation could make one false unnoticed, and a
 * pass would rely on it. */
void withdraw_unchecked_claims(LLVMValueRef function)
{
    attr_remove_named(function, ATTRS_OF_FUNCTION, "speculatable");
    attr_remove_named(function, ATTRS_OF_FUNCTION, "nosync");
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        if (inst_has_attachments(inst))
            inst_set_metadata(inst, "llvm.access.group", NULL);
}

/* Returns the function that it changed, or NULL. */
static LLVMValueRef make_change(struct builder *b, GBytes *donor, LLVMValueRef preferred, enum style style)
{
    value_vec insts = list_sites(b, preferred);
    for (int tries = 0; insts.count && tries < MAX_TRIES; tries++) {
        const struct mutation *mutation = some_mutation(b, style);
        /* Trying several sites gives a mutation its share even where few instructions suit it. */
        for (int sites = style == STYLE_NARROW ? MAX_SITES : 1; sites; sites--) {
            struct site site = {.b = b, .donor = donor, .inst = PICK_ITEM(b, &insts)};
            site.function = inst_function(site.inst);
            if (mutation->apply(&site)) {
                withdraw_unchecked_claims(site.function);
                return site.function;
            }
        }
    }
    return NULL;
}

unsigned mutate_in_place(LLVMModuleRef module, const struct mutation_input *input, struct tape *tape,
                         unsigned most)
{
    struct builder builder, *b = &builder;
    builder_start(b, input->profile, *tape, module);
    enum style style = chance(b, 30) ? STYLE_BROAD : STYLE_NARROW;
    unsigned changes = 1;
    while (changes < MAX_CHANGES && chance(b, style == STYLE_BROAD ? 55 : 35))
        changes++;
    LLVMValueRef function = NULL;
    for (unsigned i = 0; i < MIN(changes, most) && !tape_is_spent(&b->tape); i++)
        function = make_change(b, input->donor, chance(b, 25) ? NULL : function, style);
    *tape = b->tape;
    builder_finish(b);
    return changes;
}

/* The verifier has rules for hundreds of intrinsics and attributes, which the mutations cannot all know. */
LLVMModuleRef mutate(const struct mutation_input *input, struct tape *tape, LLVMContextRef context)
{
    const struct tape start = *tape;
    for (unsigned most = MAX_CHANGES;; most--) {
        LLVMModuleRef module = module_parse_trusted(context, "seed", input->base, NULL);
        if (!module || !most || tape_is_spent(&start))
            return module;
        *tape = start;
        unsigned changes = mutate_in_place(module, input, tape, most);
        g_autofree char *problem = module_verify(module);
        if (!problem)
            return module;
        LLVMDisposeModule(module);
        most = MIN(most, changes);
    }
}
