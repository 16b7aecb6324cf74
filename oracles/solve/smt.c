#include "oracles/solve/smt.h"

/* Sizes estimate the gates of the circuit that Z3 makes of a formula. */
enum { WORK_OF_QUESTION = 100000, WORK_OF_GATE = 150, WORK_OF_Z3_STEP = 25, MAX_DEGREE = 1 << 24 };

/* A formula, as far as it is needed for choosing the parts of a question. */
struct node {
    uint64_t variables; /* a set, in which a bit may stand for several */
    uint64_t gates;     /* of its own operator */
    uint32_t degree;    /* as a polynomial */
    uint32_t visit, operand_count;
    struct node *operands[];
};

struct selection {
    struct smt *solver;
    VEC(struct node *) visited;
    uint64_t gates, most_gates, variables;
};

static Z3_tactic make_tactic(Z3_context z)
{
    static const char *const steps[] = {"simplify", "fpa2bv", "simplify", "bit-blast", "sat"};
    Z3_tactic whole = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        Z3_tactic step = Z3_mk_tactic(z, steps[i]);
        Z3_tactic_inc_ref(z, step);
        if (!whole) {
            whole = step;
            continue;
        }
        Z3_tactic longer = Z3_tactic_and_then(z, whole, step);
        Z3_tactic_inc_ref(z, longer);
        Z3_tactic_dec_ref(z, whole);
        Z3_tactic_dec_ref(z, step);
        whole = longer;
    }
    return whole;
}

static Z3_context make_context(void)
{
    Z3_config config = Z3_mk_config();
    Z3_context z = Z3_mk_context(config);
    Z3_del_config(config);
    return z;
}

struct smt *smt_new(void)
{
    /* Without this, the bits of a NaN are an unknown function, which a circuit cannot hold. */
    Z3_global_param_set("rewriter.hi_fp_unspecified", "true");
    /* Flattened, the partial sums of a loop share no adders, and `rlimit` does not count making them. */
    Z3_global_param_set("rewriter.flat", "false");
    /* In MiB. No question should come near it, but `rlimit` does not count all that Z3 does. */
    Z3_global_param_set("memory_max_size", "768");
    struct smt *solver = g_new0(struct smt, 1);
    solver->z = make_context();
    solver->nodes = solver->asked = (struct map){.arena = &solver->arena};
    solver->work = WORK_OF_QUESTION;
    return solver;
}

void smt_free(struct smt *solver)
{
    if (solver->model)
        Z3_model_dec_ref(solver->z, solver->model);
    Z3_del_context(solver->z);
    arena_free(&solver->arena);
    g_free(solver);
}

static uint64_t width_of(Z3_context z, Z3_ast ast)
{
    Z3_sort sort = Z3_get_sort(z, ast);
    switch (Z3_get_sort_kind(z, sort)) {
    case Z3_BV_SORT: return Z3_get_bv_sort_size(z, sort);
    case Z3_FLOATING_POINT_SORT: return Z3_fpa_get_ebits(z, sort) + Z3_fpa_get_sbits(z, sort);
    default: return 1;
    }
}

static uint64_t gates_of(Z3_context z, Z3_app app, bool has_constant)
{
    uint32_t count = Z3_get_app_num_args(z, app);
    uint64_t width =
        count ? MAX(width_of(z, Z3_app_to_ast(z, app)), width_of(z, Z3_get_app_arg(z, app, count - 1))) : 0;
    switch (Z3_get_decl_kind(z, Z3_get_app_decl(z, app))) {
    case Z3_OP_EXTRACT:
    case Z3_OP_CONCAT:
    case Z3_OP_ZERO_EXT:
    case Z3_OP_SIGN_EXT:
    case Z3_OP_FPA_FP: return 1;
    case Z3_OP_BADD:
    case Z3_OP_BSUB: return 3 * width;
    case Z3_OP_BSHL:
    case Z3_OP_BLSHR:
    case Z3_OP_BASHR: return has_constant ? 1 : width * g_bit_storage(width);
    case Z3_OP_BMUL:
    case Z3_OP_BUMUL_NO_OVFL: return width * width / (has_constant ? 4 : 1);
    case Z3_OP_BUDIV:
    case Z3_OP_BSDIV:
    case Z3_OP_BUREM:
    case Z3_OP_BSREM: return 3 * width * width;
    case Z3_OP_FPA_ADD:
    case Z3_OP_FPA_ROUND_TO_INTEGRAL:
    case Z3_OP_FPA_TO_FP: return 60 * width;
    case Z3_OP_FPA_MUL: return 60 * width + 2 * width * width;
    case Z3_OP_FPA_FMA:
    case Z3_OP_FPA_DIV:
    case Z3_OP_FPA_SQRT: return 12 * width * width;
    default: return width;
    }
}

static struct node *node_of(struct smt *solver, Z3_ast ast)
{
    struct node *node = map_get(&solver->nodes, ast);
    if (node)
        return node;
    Z3_context z = solver->z;
    Z3_app app = Z3_to_app(z, ast);
    uint32_t count = Z3_get_app_num_args(z, app);
    Z3_decl_kind kind = Z3_get_decl_kind(z, Z3_get_app_decl(z, app));
    bool has_constant = false;
    node = arena_alloc(&solver->arena, sizeof *node + count * sizeof *node->operands);
    node->operand_count = count;
    for (uint32_t i = 0; i < count; i++) {
        node->operands[i] = node_of(solver, Z3_get_app_arg(z, app, i));
        node->variables |= node->operands[i]->variables;
        has_constant |= !node->operands[i]->variables;
        node->degree = kind == Z3_OP_BMUL ? MIN(node->degree + node->operands[i]->degree, MAX_DEGREE)
                                          : MAX(node->degree, node->operands[i]->degree);
    }
    if (kind == Z3_OP_UNINTERPRETED) {
        node->variables = (uint64_t)1 << solver->variable_count++ % 64;
        node->degree = 1;
    }
    node->gates = node->variables ? gates_of(z, app, has_constant) : 0;
    /* Z3 writes out all factors of a product, so each squaring doubles it. */
    if (kind == Z3_OP_BMUL)
        node->gates *= MAX(node->degree / 4, 1);
    map_put(&solver->nodes, ast, node);
    return node;
}

static void visit(struct selection *selection, struct node *node)
{
    struct smt *solver = selection->solver;
    if (node->visit == solver->visit || !node->variables || selection->gates > selection->most_gates)
        return;
    node->visit = solver->visit;
    selection->gates += node->gates;
    solver->work++;
    VEC_PUSH(&solver->arena, &selection->visited, node);
    for (uint32_t i = 0; i < node->operand_count; i++)
        visit(selection, node->operands[i]);
}

/* Takes the formula into the question, unless that would grow too large. */
static bool select_formula(struct selection *selection, struct node *node)
{
    uint64_t gates = selection->gates;
    selection->visited.count = 0;
    visit(selection, node);
    if (selection->gates <= selection->most_gates) {
        selection->variables |= node->variables;
        return true;
    }
    selection->gates = gates;
    VEC_FOR_EACH(visited, &selection->visited)
        (*visited)->visit = 0;
    return false;
}

/* Leaves out the departures that share no variable with the goals, at any distance. The input's own values
 * already avoid those. */
static Z3_ast select_departures(struct selection *selection, const struct question *question, Z3_ast formula)
{
    struct smt *solver = selection->solver;
    g_autofree bool *is_settled = g_new0(bool, question->departure_count);
    for (uint64_t known = 0; known != selection->variables;) {
        known = selection->variables;
        for (uint32_t i = 0; i < question->departure_count; i++) {
            struct node *node = node_of(solver, question->departures[i]);
            if (is_settled[i] || !(node->variables & selection->variables))
                continue;
            is_settled[i] = true;
            if (select_formula(selection, node))
                formula = conjunction(solver->z, formula, negation(solver->z, question->departures[i]));
        }
        solver->work += question->departure_count;
    }
    return formula;
}

static uint64_t steps_so_far(Z3_context z, Z3_solver instance)
{
    Z3_stats stats = Z3_solver_get_statistics(z, instance);
    Z3_stats_inc_ref(z, stats);
    uint64_t steps = 0;
    for (unsigned i = 0; i < Z3_stats_size(z, stats); i++)
        if (g_str_equal(Z3_stats_get_key(z, stats, i), "rlimit count"))
            steps = Z3_stats_is_uint(z, stats, i) ? Z3_stats_get_uint_value(z, stats, i)
                                                  : (uint64_t)Z3_stats_get_double_value(z, stats, i);
    Z3_stats_dec_ref(z, stats);
    return steps;
}

static Z3_solver make_instance(Z3_context z, uint64_t most_steps)
{
    Z3_tactic tactic = make_tactic(z);
    Z3_solver instance = Z3_mk_solver_from_tactic(z, tactic);
    Z3_solver_inc_ref(z, instance);
    Z3_tactic_dec_ref(z, tactic);
    Z3_params params = Z3_mk_params(z);
    Z3_params_inc_ref(z, params);
    Z3_params_set_uint(z, params, Z3_mk_string_symbol(z, "rlimit"), (unsigned)most_steps);
    /* Or else Z3 would take over SIGINT. */
    Z3_params_set_bool(z, params, Z3_mk_string_symbol(z, "ctrl_c"), false);
    Z3_solver_set_params(z, instance, params);
    Z3_params_dec_ref(z, params);
    return instance;
}

static void keep_model(struct smt *solver, Z3_context z, Z3_model model)
{
    Z3_model_inc_ref(z, model);
    if (solver->model)
        Z3_model_dec_ref(solver->z, solver->model);
    solver->model = Z3_model_translate(z, model, solver->z);
    Z3_model_inc_ref(solver->z, solver->model);
    Z3_model_dec_ref(z, model);
}

/* Each question gets a context of its own. In a shared one, all that follow a large question are slow, in a
 * way that `rlimit` does not count. */
static Z3_lbool check(struct smt *solver, Z3_ast formula, uint64_t most_steps)
{
    Z3_context z = make_context();
    /* A formula that Z3 refuses then gets no answer, instead of ending the process. */
    Z3_set_error_handler(z, NULL);
    Z3_solver instance = make_instance(z, most_steps);
    /* Z3 would split a conjunction without regard to shared parts, which takes exponential time. */
    Z3_solver_assert(z, instance, Z3_mk_eq(z, Z3_translate(solver->z, formula, z), Z3_mk_true(z)));
    Z3_lbool result = Z3_solver_check(z, instance);
    if (result == Z3_L_TRUE)
        keep_model(solver, z, Z3_solver_get_model(z, instance));
    solver->work += WORK_OF_Z3_STEP * steps_so_far(z, instance);
    Z3_solver_dec_ref(z, instance);
    Z3_del_context(z);
    return result;
}

enum answer smt_ask(struct smt *solver, const struct question *question)
{
    struct selection selection = {.solver = solver, .most_gates = question->most_work / 2 / WORK_OF_GATE};
    Z3_ast formula = NULL;
    bool is_whole = true;
    solver->visit++;
    for (const Z3_ast *goal = question->goals; goal < question->goals + question->goal_count; goal++) {
        struct node *node = node_of(solver, *goal);
        if (!select_formula(&selection, node))
            is_whole = false;
        else if (node->variables)
            formula = disjunction(solver->z, formula, *goal);
    }
    formula = select_departures(&selection, question, formula);
    Z3_lbool result = Z3_L_FALSE;
    if (formula && map_add(&solver->asked, formula)) {
        solver->work += WORK_OF_QUESTION + WORK_OF_GATE * selection.gates;
        result = check(solver, formula, MAX(question->most_work / WORK_OF_Z3_STEP, 1));
    }
    return result == Z3_L_TRUE ? ANSWER_YES : result == Z3_L_FALSE && is_whole ? ANSWER_NO : ANSWER_UNKNOWN;
}

static Z3_ast evaluate(const struct smt *solver, Z3_ast formula)
{
    Z3_ast value = formula;
    Z3_model_eval(solver->z, solver->model, formula, false, &value);
    return value;
}

bool smt_met(const struct smt *solver, Z3_ast goal)
{
    return Z3_get_bool_value(solver->z, evaluate(solver, goal)) != Z3_L_FALSE;
}

static void change_variable(const struct smt *solver, const struct variable *variable, struct datum *data)
{
    Z3_context z = solver->z;
    uint32_t width = bits_width(z, variable->bits);
    Z3_lbool is_poison =
        variable->poison ? Z3_get_bool_value(z, evaluate(solver, variable->poison)) : Z3_L_UNDEF;
    if (is_poison != Z3_L_UNDEF)
        data->kind = is_poison == Z3_L_TRUE ? DATUM_POISON : DATUM_NUMBER;
    for (uint32_t i = 0; i < slots_for(width); i++) {
        Z3_ast word = evaluate(solver, Z3_mk_extract(z, MIN(64 * i + 64, width) - 1, 64 * i, variable->bits));
        if (Z3_is_numeral_ast(z, word))
            Z3_get_numeral_uint64(z, word, &data[i].bits);
    }
}

void smt_change_input(const struct smt *solver, const struct path *path, struct input *copy)
{
    VEC_FOR_EACH(variable, &path->variables)
        change_variable(solver, variable,
                        variable->is_argument ? copy->arguments + (variable->data - path->input->arguments)
                                              : (struct datum *)((char *)copy + ((char *)variable->data -
                                                                                 (char *)path->input)));
}
