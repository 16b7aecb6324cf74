/* A recursive-descent parser for the notation of idioms. */
#include "base/map.h"
#include "generators/builder/idioms/instance.h"

static struct arena arena;

struct parser {
    const char *line, *at;
    struct idiom *idiom;
    uint64_t assigned;
    char choices[MAX_CHOICES][32];
};

static void require(const struct parser *p, bool holds, const char *what)
{
    if (!holds)
        g_error("idiom '%s': expected %s at '%s'", p->line, what, p->at);
}

static bool accept(struct parser *p, const char *token)
{
    p->at += strspn(p->at, " ");
    bool found = g_str_has_prefix(p->at, token);
    p->at += found ? strlen(token) : 0;
    return found;
}

static void expect(struct parser *p, const char *token)
{
    require(p, accept(p, token), token);
}

static struct node *new_node(struct parser *p, enum node_kind kind)
{
    struct node *node = ARENA_NEW(&arena, struct node, 1);
    node->kind = kind;
    node->number = kind == NODE_STRING || kind > NODE_CALL ? 0 : ++p->idiom->node_count;
    return node;
}

static struct node *new_number(struct parser *p, int64_t integer)
{
    struct node *node = new_node(p, NODE_NUMBER);
    node->is_constant = true;
    node->integer = integer;
    node->real = (double)integer;
    return node;
}

static struct node *finish_call(struct parser *p, struct node *node)
{
    const struct operation *operation = node->operation ? node->operation : node->group->members[0];
    size_t wanted = strcspn(operation->signature + 2, ".");
    require(p, node->count == wanted || (node->count > wanted && operation->signature[2 + wanted]),
            "another number of operands");
    node->is_constant =
        node->operation && (operation_is_binary(operation) || g_str_equal(operation->name, "neg"));
    for (unsigned i = 0; i < node->count; i++) {
        node->is_constant &= node->operands[i]->is_constant;
        node->is_real |= node->operands[i]->is_real;
    }
    p->idiom->is_scalar |= operation_is_in_library(operation);
    return node;
}

static struct node *new_call(struct parser *p, const char *name, struct node *first, struct node *second,
                             struct node *third)
{
    struct node *node = new_node(p, NODE_CALL);
    node->operation = operation_named(name);
    node->operands[0] = first;
    node->operands[1] = second;
    node->operands[2] = third;
    node->count = third ? 3 : second ? 2 : 1;
    return finish_call(p, node);
}

static uint8_t parse_type(struct parser *p)
{
    if (*p->at != ':')
        return 0;
    char *end;
    unsigned bits = (unsigned)strtoul(++p->at, &end, 10);
    uint8_t type = bits ? TYPE_OF_BITS + bits : (uint8_t)*end++;
    p->at = end;
    p->idiom->has_floats |= type == 'F' || type == 'G';
    return type;
}

static struct node *parse_expression(struct parser *p);

static struct node *parse_number(struct parser *p)
{
    char *end;
    struct node *node = new_number(p, (int64_t)strtoull(p->at, &end, 0));
    if (*end == '.') {
        node->real = g_ascii_strtod(p->at, &end);
        node->is_real = true;
    }
    p->at = end;
    node->type = parse_type(p);
    return node;
}

static struct node *parse_letter(struct parser *p, char letter)
{
    struct node *node = new_node(p, NODE_LETTER);
    node->letter = letter;
    node->is_constant = strchr("ABCDEHKLMNPQwl", letter);
    node->is_real = strchr("AB", letter);
    node->type = parse_type(p);
    if (p->assigned & letter_bit(letter))
        return node;
    require(p, node->is_constant || strchr("xyzuabijcdfghepqsroSR", letter), "a hole");
    p->idiom->holes |= letter_bit(letter);
    p->idiom->has_floats |= strchr("fghAB", letter) != NULL;
    p->idiom->is_scalar |= strchr("pqsroSR", letter) && !p->idiom->is_vector;
    return node;
}

/* NULL unless `word` names a constant. It is perturbed as a whole only. */
static struct node *parse_named_constant(struct parser *p, const char *word)
{
    static const char *const constants[][2] = {{"MIN", "-1 << w - 1"},       {"MAX", "(1 << w - 1) - 1"},
                                               {"UMAX", "(1 << w) - 1"},     {"HMIN", "-1 << H - 1"},
                                               {"HMAX", "(1 << H - 1) - 1"}, {"HUMAX", "(1 << H) - 1"},
                                               {"INF", "1.0 / 0.0"},         {"NAN", "0.0 / 0.0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        if (!g_str_equal(word, constants[i][0]))
            continue;
        struct idiom hidden = {.node_count = UINT16_MAX};
        struct node *node =
            parse_expression(&(struct parser){.line = word, .at = constants[i][1], .idiom = &hidden});
        node->number = ++p->idiom->node_count;
        return node;
    }
    return NULL;
}

static void name_group(struct parser *p, struct node *node, char *word)
{
    while (*p->choices[node->choice] && !g_str_equal(p->choices[node->choice], word))
        require(p, ++node->choice < MAX_CHOICES, "fewer groups");
    bool is_new = !*p->choices[node->choice];
    g_strlcpy(p->choices[node->choice], word, sizeof *p->choices);
    word[strcspn(word, "23")] = 0;
    node->group = group_named(word);
    require(p, node->group, "a known operation");
    p->idiom->variants *= is_new ? node->group->count : 1;
}

static struct node *parse_word(struct parser *p)
{
    char word[48] = {0};
    for (size_t i = 0; i + 1 < sizeof word && (g_ascii_isalnum(*p->at) || *p->at == '.' || *p->at == '_');
         i++)
        word[i] = *p->at++;
    require(p, *word, "an operand");
    struct node *node = word[1] ? parse_named_constant(p, word) : parse_letter(p, *word);
    if (node)
        return node;
    node = new_node(p, NODE_CALL);
    node->operation = operation_named(word);
    if (!node->operation)
        name_group(p, node, word);
    node->type = parse_type(p);
    expect(p, "(");
    while (!accept(p, ")")) {
        require(p, node->count < MAX_OPERANDS && (!node->count || accept(p, ",")), "a comma");
        node->operands[node->count++] = parse_expression(p);
    }
    return finish_call(p, node);
}

static struct node *parse_primary(struct parser *p)
{
    if (accept(p, "(")) {
        struct node *node = parse_expression(p);
        expect(p, ")");
        return node;
    }
    if (!accept(p, "'"))
        return g_ascii_isdigit(*p->at) ? parse_number(p) : parse_word(p);
    struct node *node = new_node(p, NODE_STRING);
    node->text = p->at;
    node->count = strcspn(p->at, "'");
    p->at += node->count;
    expect(p, "'");
    return node;
}

static struct node *parse_unary(struct parser *p)
{
    if (accept(p, "-"))
        return new_call(p, "neg", parse_unary(p), NULL, NULL);
    if (accept(p, "~") || accept(p, "!")) {
        struct node *inverted = parse_unary(p);
        return new_call(p, "xor", inverted, new_number(p, -1), NULL);
    }
    struct node *node = parse_primary(p);
    while (accept(p, "[")) {
        node = new_call(p, "load", node, parse_expression(p), NULL);
        expect(p, "]");
        node->type = parse_type(p);
    }
    return node;
}

/* A token stands before those that it begins with. */
static const struct {
    const char *token, *operation;
    unsigned precedence;
} operators[] = {
    {"||", "either", 1}, {"&&", "both", 2}, {"|", "or", 3},     {"^", "xor", 4},    {"&", "and", 5},
    {"==", "eq", 6},     {"!=", "ne", 6},   {"<<", "shl", 8},   {">>s", "ashr", 8}, {">>", "lshr", 8},
    {"<=s", "sle", 7},   {"<=u", "sle", 7}, {"<=", "ule", 7},   {">=s", "sge", 7},  {">=u", "sge", 7},
    {">=", "uge", 7},    {"<s", "slt", 7},  {"<u", "slt", 7},   {"<", "ult", 7},    {">s", "sgt", 7},
    {">u", "sgt", 7},    {">", "ugt", 7},   {"+", "add", 9},    {"-", "sub", 9},    {"*", "mul", 10},
    {"/s", "sdiv", 10},  {"/", "udiv", 10}, {"%s", "srem", 10}, {"%", "urem", 10}};

static struct node *parse_binary(struct parser *p, unsigned least_precedence)
{
    struct node *left = parse_unary(p);
    for (;;) {
        const char *start = p->at;
        size_t i = 0;
        while (i < G_N_ELEMENTS(operators) && !accept(p, operators[i].token))
            i++;
        if (i == G_N_ELEMENTS(operators) || operators[i].precedence < least_precedence) {
            p->at = start;
            return left;
        }
        left = new_call(p, operators[i].operation, left, parse_binary(p, operators[i].precedence + 1), NULL);
    }
}

static struct node *parse_expression(struct parser *p)
{
    struct node *test = parse_binary(p, 1);
    if (!accept(p, "?"))
        return test;
    struct node *if_true = parse_expression(p);
    expect(p, ":");
    return new_call(p, "select", test, if_true, parse_expression(p));
}

static struct node *parse_statements(struct parser *p);

static struct node *parse_control(struct parser *p, enum node_kind kind)
{
    struct node *node = new_node(p, kind);
    p->idiom->is_scalar = true;
    if (kind != NODE_DO)
        node->operands[0] = parse_primary(p);
    uint64_t assigned = p->assigned;
    expect(p, "{");
    node->operands[1] = parse_statements(p);
    expect(p, "}");
    if (kind == NODE_DO) {
        expect(p, "while ");
        node->operands[0] = parse_primary(p);
    } else {
        p->assigned = assigned; /* the body may not run */
    }
    return node;
}

static struct node *parse_statement(struct parser *p)
{
    if (accept(p, "if "))
        return parse_control(p, NODE_IF);
    if (accept(p, "while "))
        return parse_control(p, NODE_WHILE);
    if (accept(p, "do "))
        return parse_control(p, NODE_DO);
    if (g_ascii_islower(*p->at) && g_str_has_prefix(p->at + 1, " = ")) {
        struct node *node = new_node(p, NODE_ASSIGNMENT);
        node->letter = *p->at;
        p->at += strlen("x = ");
        node->operands[0] = parse_expression(p);
        p->assigned |= letter_bit(node->letter);
        return node;
    }
    struct node *node = parse_expression(p);
    if (accept(p, "=")) {
        require(p, node->operation == operation_named("load"), "an element before =");
        node->operation = operation_named("store");
        node->operands[node->count++] = parse_expression(p);
    }
    return node;
}

static struct node *parse_statements(struct parser *p)
{
    struct node *first = parse_statement(p);
    for (struct node *last = first; accept(p, ";"); last = last->next)
        last->next = parse_statement(p);
    return first;
}

static void parse_restriction(struct parser *p)
{
    struct idiom *idiom = p->idiom;
    if (accept(p, "scalar")) {
        idiom->is_scalar = true;
    } else if (accept(p, "vector")) {
        idiom->is_vector = true;
    } else if (accept(p, "sse2")) {
        idiom->is_vector = idiom->needs_sse2 = true;
    } else if (accept(p, "float")) {
        idiom->is_as_wide_as_float = idiom->has_floats = true;
    } else if (accept(p, "branches")) {
        idiom->prefers_branches = true;
    } else {
        char *end;
        idiom->bits = (unsigned)strtoul(p->at, &end, 10);
        require(p, idiom->bits, "a restriction");
        p->at = end;
    }
}

const struct idiom *idiom_parse(const char *line)
{
    static struct map parsed = {.arena = &arena};
    struct idiom *idiom = map_get(&parsed, line);
    if (idiom)
        return idiom;
    idiom = ARENA_NEW(&arena, struct idiom, 1);
    idiom->variants = 1;
    struct parser p = {.line = line, .at = line, .idiom = idiom};
    while (accept(&p, "#"))
        parse_restriction(&p);
    idiom->statements = parse_statements(&p);
    require(&p, !*p.at, "the end");
    map_put(&parsed, line, idiom);
    return idiom;
}
