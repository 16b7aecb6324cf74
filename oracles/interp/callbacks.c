/* Calls that the module gets from outside: from its caller, from the library, or from an unknown function. */
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/trace.h"

struct call_site *call_site_new(struct machine *m, const struct argument *arguments, uint32_t count,
                                const struct shape *result)
{
    count_memory(m, sizeof(struct call_site) + count * sizeof *arguments);
    struct call_site *site = ARENA_NEW(&m->arena, struct call_site, 1);
    site->signature =
        (struct signature){.arguments = arena_copy(&m->arena, arguments, count * sizeof *arguments),
                           .count = count,
                           .result = {.shape = result},
                           .effects = MEMORY_ANY_EFFECT};
    return site;
}

bool call_back(struct machine *m, const struct function *function, const struct slot *arguments,
               struct slot *result)
{
    if (m->setup.call && function->symbol && function->ops) {
        m->setup.call(m, function, arguments, result);
        return true;
    }
    struct call_site site = {.signature = function->signature};
    if (function->ops)
        return call_from_outside(m, &site, function, arguments, result);
    /* An event keeps its site. */
    count_memory(m, sizeof site);
    return call_from_outside(m, arena_copy(&m->arena, &site, sizeof site), function, arguments, result);
}

/* It may ignore the last arguments, as the handlers that front ends give to __cxa_atexit do. A convention of
 * the target may be the default of its C library. */
static bool takes_arguments(const struct machine *m, const struct signature *callee,
                            const struct signature *site)
{
    bool does = callee->count <= site->count &&
                callee->result.shape->slots <= MAX(site->result.shape->slots, 1) &&
                (!callee->convention || callee->convention >= LLVMX86StdcallCallConv);
    for (uint32_t i = 0; does && i < callee->count; i++) {
        const struct shape *given = site->arguments[i].shape, *taken = callee->arguments[i].shape;
        does =
            given->slots == taken->slots && given->leaf_count == taken->leaf_count &&
            (given->is_scalar ? given->leaves->width == taken->leaves->width : given->hash == taken->hash) &&
            (!m->setup.is_source || shape_is_pointer(given) == shape_is_pointer(taken));
    }
    return does;
}

bool call_through(struct machine *m, const struct slot *pointer, const struct call_site *site,
                  struct slot *arguments, struct slot *result)
{
    const struct function *function = function_at(m, pointer);
    if (function && !takes_arguments(m, &function->signature, &site->signature))
        undefined(m, "hands out a function of the wrong type");
    if (m->scopes.count && VEC_LAST(&m->scopes).promises & PROMISE_NOCALLBACK && m->setup.is_source)
        undefined(m, "calls back despite nocallback");
    if (!function && m->trace)
        m->trace->library_calls_outside = true;
    if (!function)
        return call_from_outside(m, site, NULL, arguments, result);
    convert_arguments(arguments, &site->signature, &function->signature);
    return call_back(m, function, arguments, result);
}

/* Passes take it that the library frees nothing, even where it calls back. */
bool call_pointer(struct machine *m, const struct slot *pointer, const struct slot *arguments, uint32_t count,
                  struct slot *result)
{
    enum { MAX_ARGUMENTS = 2 };
    const struct argument pointers[MAX_ARGUMENTS] = {{.shape = scalar_shape(m, 0)},
                                                     {.shape = scalar_shape(m, 0)}};
    struct call_site **site = &m->library->callback_sites[count];
    if (!*site) {
        *site = call_site_new(m, pointers, count, scalar_shape(m, 4));
        (*site)->signature.promises = PROMISE_NOFREE;
    }
    struct slot row[MAX_ARGUMENTS];
    *result = slot_of(0);
    return call_through(m, pointer, *site, memcpy(row, arguments, (size_t)count * SLOT), result);
}
