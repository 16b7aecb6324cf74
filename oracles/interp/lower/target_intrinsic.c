/* Finds the intrinsics of targets in their tables, and works out their types. simd.h explains the notation.
 */
#include "oracles/interp/lower/simd.h"
#include "oracles/interp/modelled.h"

struct known_intrinsic {
    struct modelled_intrinsic modelled;
    const struct target_intrinsic *row;
};

static struct arena arena;
static struct map by_id = {.arena = &arena};
static VEC(struct known_intrinsic *) in_order;

static void add_name(const struct target_intrinsic *row, const char *name)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    g_autofree char *found = id ? intrinsic_base_name(id) : NULL;
    if (!found || !g_str_equal(found, name))
        return;
    struct known_intrinsic *known = ARENA_NEW(&arena, struct known_intrinsic, 1);
    *known = (struct known_intrinsic){
        {id, arena_strndup(&arena, name, strlen(name)), row->features, row->immediates}, row};
    map_put(&by_id, GUINT_TO_POINTER(id), known);
    VEC_PUSH(&arena, &in_order, known);
}

static void add_names(const struct target_intrinsic *row, const char *pattern)
{
    const char *open = strchr(pattern, '{'), *close = open ? strchr(open, '}') : NULL;
    if (!open)
        add_name(row, pattern);
    for (const char *at = open; at && at < close; at += 1 + strcspn(at + 1, ",}")) {
        g_autofree char *name = g_strdup_printf("%.*s%.*s%s", (int)(open - pattern), pattern,
                                                (int)strcspn(at + 1, ",}"), at + 1, close + 1);
        add_names(row, name);
    }
}

static void read_tables(void)
{
    static const struct target_intrinsic *const tables[] = {x86_intrinsics, x86_float_intrinsics,
                                                            neon_intrinsics, sve_intrinsics};
    for (size_t i = in_order.count ? G_N_ELEMENTS(tables) : 0; i < G_N_ELEMENTS(tables); i++)
        for (const struct target_intrinsic *row = tables[i]; row->intrinsic.name; row++) {
            uint32_t before = in_order.count;
            g_autofree char *pattern = g_strconcat("llvm.", row->intrinsic.name, NULL);
            add_names(row, pattern);
            g_assert(in_order.count > before);
        }
}

static const struct known_intrinsic *find(unsigned id)
{
    read_tables();
    return map_get(&by_id, GUINT_TO_POINTER(id));
}

const struct intrinsic *find_target_intrinsic(unsigned id)
{
    const struct known_intrinsic *known = intrinsic_is_of_target(id) ? find(id) : NULL;
    return known ? &known->row->intrinsic : NULL;
}

const struct modelled_intrinsic *modelled_target_intrinsic(unsigned index)
{
    read_tables();
    return index < in_order.count ? &in_order.items[index]->modelled : NULL;
}

struct overload {
    LLVMContextRef context;
    LLVMTypeRef element;
    unsigned bits, lanes;
    bool is_scalable, is_second; /* the second has NEON's registers of 64 bits, or an i64 for `n` */
};

/* NULL where it is too large for a register. */
static LLVMTypeRef vector_of(const struct overload *o, unsigned bits, unsigned lanes)
{
    return bits * lanes > 128 ? NULL
                              : (o->is_scalable ? LLVMScalableVectorType : LLVMVectorType)(
                                    LLVMIntTypeInContext(o->context, bits), lanes);
}

static LLVMTypeRef type_of_letter(const struct overload *o, char letter)
{
    LLVMTypeRef vector = (o->is_scalable ? LLVMScalableVectorType : LLVMVectorType)(o->element, o->lanes);
    switch (letter) {
    case 'V': return vector;
    case 'W': return vector_of(o, 2 * o->bits, o->lanes);
    case 'X': return vector_of(o, 2 * o->bits, o->lanes / 2);
    case 'U': return vector_of(o, o->bits, o->lanes);
    case 'Q': return vector_of(o, 64, o->lanes * o->bits / 64);
    case 'q': return vector_of(o, 8, o->lanes * o->bits / 8);
    case 'P': return vector_of(o, 1, o->lanes);
    case 'B': return vector_of(o, 1, 16);
    case 'T': return vector_of(o, 8, 16);
    case 'e': return o->element;
    case 'b': return LLVMInt1TypeInContext(o->context);
    case 'I': return LLVMInt32TypeInContext(o->context);
    case 'L': return LLVMInt64TypeInContext(o->context);
    case 'n': return LLVMIntTypeInContext(o->context, o->is_second ? 64 : 32);
    case 'r': return LLVMIntTypeInContext(o->context, MAX(o->bits, 32));
    case 'l': return LLVMIntTypeInContext(o->context, MAX(2 * o->bits, 32));
    case 'p': return LLVMPointerTypeInContext(o->context, 0);
    case 'v': return LLVMVoidTypeInContext(o->context);
    default:
        return LLVMStructTypeInContext(o->context, (LLVMTypeRef[]){vector, vector, vector, vector},
                                       (unsigned)(letter - '0'), false);
    }
}

LLVMTypeRef target_intrinsic_type(LLVMContextRef context, unsigned id, unsigned overload)
{
    enum { INTEGERS = 4, MOST_PARAMETERS = 6 };
    static LLVMTypeRef (*const floats[])(LLVMContextRef) = {LLVMHalfTypeInContext, LLVMFloatTypeInContext,
                                                            LLVMDoubleTypeInContext};
    const struct known_intrinsic *known = find(id);
    if (!known->row->type)
        return overload ? NULL : LLVMIntrinsicGetType(context, id, NULL, 0);
    unsigned element = overload / 2;
    const char *letters = strchr(known->row->type, ' ') + 1;
    struct overload o = {.context = context,
                         .bits = element < INTEGERS ? 8U << element : 16U << (element - INTEGERS),
                         .is_scalable = strstr(known->modelled.name, ".sve.") != NULL,
                         .is_second = overload % 2};
    o.element =
        element < INTEGERS ? LLVMIntTypeInContext(context, o.bits) : floats[element - INTEGERS](context);
    o.lanes = (o.is_second && !o.is_scalable ? 64 : 128) / o.bits;
    if (!memchr(known->row->type, "bhsdHSD"[element], (size_t)(letters - known->row->type)) || o.lanes == 1 ||
        (o.is_second && o.is_scalable && !strchr(letters, 'n')))
        return NULL;
    LLVMTypeRef result = type_of_letter(&o, letters[0]), parameters[MOST_PARAMETERS];
    unsigned count = 0;
    for (const char *letter = letters + 2; *letter; letter++)
        if (!(parameters[count++] = type_of_letter(&o, *letter)))
            return NULL;
    return result ? LLVMFunctionType(result, parameters, count, false) : NULL;
}

void lower_target_intrinsic(const struct intrinsic_call *c)
{
    unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(c->call)), overload = 0;
    while (overload < TARGET_OVERLOADS &&
           target_intrinsic_type(c->l->context, id, overload) != LLVMGetCalledFunctionType(c->call))
        overload++;
    if (overload == TARGET_OVERLOADS) {
        refuse_intrinsic(
            c, arena_printf(c->l->arena, "the intrinsic %s", value_name(LLVMGetCalledValue(c->call))));
        return;
    }
    find(id)->row->intrinsic.lower(c);
    emit_result_flags(c->l, c->call);
}
