/* Chooses the edits of a pattern. To add an edit, add a row. */
#include "generators/patterns/edits.h"
#include "generators/mutator/mutations.h"
#include "generators/mutator/mutator.h"
#include "ir/target.h"

enum { MAX_EDITS = 4, MAX_TRIES = 10 };

static bool change_any_detail(struct site *site)
{
    LLVMPositionBuilderBefore(site->b->ir, LLVMGetBasicBlockTerminator(inst_block(site->inst)));
    return change_detail(site->b, site->inst) != NULL;
}

static bool edit_anything(struct pattern_site *site)
{
    struct builder *b = site->b;
    mutate_in_place(b->module, &(struct mutation_input){.profile = site->profile}, &b->tape, 1);
    site->function = NULL; /* it may have been replaced */
    return true;
}

/* Either one of our own, or a mutation of the general mutator. */
static const struct pattern_edit {
    uint8_t growth_weight, sweep_weight;
    bool (*apply)(struct pattern_site *site);
    bool (*mutate)(struct site *site);
} edits[] = {
    {36, 5, .apply = edit_grow_operand}, {20, 6, .apply = edit_operand},
    {10, 8, .apply = edit_operation},    {5, 1, .apply = edit_mirror_operand},
    {8, 20, .apply = edit_constant},     {12, 7, .apply = edit_to_compared_number},
    {8, 22, .apply = edit_anything},     {1, 6, .mutate = change_related_constants},
    {4, 8, .mutate = toggle_flag},       {4, 7, .mutate = change_any_detail},
    {1, 4, .mutate = flip_signedness},   {5, 8, .mutate = change_width},
    {5, 4, .mutate = change_lanes},      {1, 2, .mutate = add_use},
    {1, 3, .mutate = add_interference},
};

/* Where nothing tests or decides, i1 is an integer like any other. */
static bool only_computes(LLVMValueRef function)
{
    FOR_EACH_INST_IN_FUNCTION(inst, function)
        if (!LLVMIsABinaryOperator(inst) && !LLVMIsACastInst(inst) && inst_opcode(inst) != LLVMLoad &&
            inst_opcode(inst) != LLVMGetElementPtr && inst_opcode(inst) != LLVMRet)
            return false;
    return true;
}

/* A pass that compares the width at hand with another number may be looking for that width. 0 for any. */
static unsigned wanted_width(struct pattern_site *site)
{
    const struct compared_pair *pair = chance(site->b, 40) ? some_compared_pair(site) : NULL;
    if (pair && pair->right >= 2 && pair->right <= MAX_NUMBER_BITS &&
        (pair->left == pair->right || pair->left == number_bits(LLVMTypeOf(site->inst))))
        return number_bits(LLVMTypeOf(site->inst)) > 1 ? (unsigned)pair->right : 0;
    return only_computes(site->function) && chance(site->b, 30) ? 8U << below(site->b, 4) : 0;
}

static bool apply_edit(const struct pattern_edit *edit, struct pattern_site *site)
{
    if (edit->apply)
        return edit->apply(site) || site->new_params.count;
    struct site general = {.b = site->b,
                           .inst = site->inst,
                           .function = site->function,
                           .wanted_bits = edit->mutate == change_width ? wanted_width(site) : 0};
    bool changed = edit->mutate(&general);
    site->function = general.function;
    return changed;
}

static unsigned weight_of(const struct pattern_edit *edit, enum pattern_change change)
{
    return change == PATTERN_GROW ? edit->growth_weight : edit->sweep_weight;
}

static const struct pattern_edit *some_edit(struct builder *b, enum pattern_change change)
{
    unsigned total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        total += weight_of(&edits[i], change);
    const struct pattern_edit *edit = edits;
    for (unsigned roll = below(b, total); roll >= weight_of(edit, change); edit++)
        roll -= weight_of(edit, change);
    return edit;
}

/* Empty where the module has a coroutine: the verifier checks few of their rules, and passes rely on all. */
static value_vec list_instructions(struct builder *b)
{
    value_vec insts = {0};
    FOR_EACH_FUNCTION(function, b->module) {
        FOR_EACH_INST_IN_FUNCTION(inst, function) {
            if (is_coroutine_step(inst))
                return (value_vec){0};
            VEC_PUSH(&b->arena, &insts, inst);
        }
    }
    return insts;
}

static void finish_edit(struct pattern_site *site)
{
    if (!site->function)
        return;
    withdraw_unchecked_claims(site->function);
    update_signature(site);
}

static void make_edit(struct pattern_site site)
{
    value_vec insts = list_instructions(site.b);
    for (int tries = 0; insts.count && tries < MAX_TRIES; tries++) {
        site.inst = PICK_ITEM(site.b, &insts);
        site.function = inst_function(site.inst);
        begin_function(site.b, site.function);
        if (apply_edit(some_edit(site.b, site.step->change), &site)) {
            finish_edit(&site);
            return;
        }
    }
}

static struct type *some_result_type(struct pattern_site *site)
{
    static const uint8_t kinds[] = {KIND_INT,  KIND_INT,  KIND_INT,   KIND_INT,  KIND_INT,
                                    KIND_BOOL, KIND_BOOL, KIND_FLOAT, KIND_FLOAT};
    struct builder *b = site->b;
    if (chance(b, 5))
        return b->pointer;
    struct type *scalar = some_scalar_type(site, PICK(b, kinds));
    return vector_type(b, scalar, chance(b, 25) ? some_lane_count(b) : 0);
}

static void begin_pattern(struct pattern_site site)
{
    struct builder *b = site.b;
    LLVMTypeRef signature = LLVMFunctionType(LLVMVoidTypeInContext(b->context), NULL, 0, false);
    site.function = LLVMAddFunction(b->module, "f", signature);
    function_add_processor(site.function, site.profile->cpu, site.profile->cpu_features);
    begin_function(b, site.function);
    LLVMPositionBuilderAtEnd(b->ir, LLVMAppendBasicBlockInContext(b->context, site.function, ""));
    struct type *type = some_result_type(&site);
    site.inst = LLVMBuildRet(b->ir, LLVMGetPoison(type->ref));
    struct operand_source source = {.position = site.inst, .depth = 2};
    LLVMValueRef root = NULL;
    for (int tries = 0; !root && tries < MAX_TRIES; tries++)
        root = some_operation(&site, &source, type);
    LLVMSetOperand(site.inst, 0, root ? root : new_param(&site, type->ref));
    update_signature(&site);
}

void pattern_change(LLVMModuleRef module, const struct pattern_step *step, const struct profile *profile,
                    struct tape *tape)
{
    struct builder builder, *b = &builder;
    builder_start(b, profile, *tape, module);
    const struct pattern_site site = {.b = b, .profile = profile, .step = step};
    if (!LLVMGetFirstFunction(module))
        begin_pattern(site);
    else
        make_edit(site);
    for (unsigned count = 1; count < MAX_EDITS && chance(b, 40); count++)
        make_edit(site);
    *tape = b->tape;
    builder_finish(b);
}
