/*
 * `!tbaa`, alias scopes and `!invariant.load` on loads and stores. A run keeps a log of its accesses, and
 * compares each new one with it.
 *
 * The source is undefined at any breach, however far apart the two accesses are. Passes speculate loads and
 * reuse memory, so the target is held to less. A load gives poison if it contradicts the last store to its
 * bytes. A store is undefined if it changes what was loaded as invariant, or if its scopes exclude a store in
 * the same round of a loop.
 */
#include "oracles/interp/memory/memory.h"

enum { MAX_LOGGED_ACCESSES = 512, MERGED_DISTANCE = 16 };

struct logged_access {
    const struct annotations *annotations;
    const struct op *op;
    uint64_t start, end, object_birth;
    uint32_t period; /* alias scopes relate only the accesses of one period */
    bool is_write;
    uint32_t provenance; /* of the object, until that is gone */
};

struct scope_declaration {
    uintptr_t scope;
    uint32_t period, earlier_accesses;
};

struct access_log {
    VEC(struct logged_access) accesses;
    VEC(struct scope_declaration) declarations; /* the source's last of each scope in each period */
    uint32_t periods;
    uint32_t closed_accesses; /* those before the last declaration, which may not grow */
};

static const struct annotations none;

void annotations_start(struct machine *m)
{
    if (m->setup.checks_annotations && m->program->has_annotations)
        m->access_log = ARENA_NEW(&m->arena, struct access_log, 1);
    update_fast_paths(m);
}

static void stop_logging(struct machine *m)
{
    m->access_log = NULL;
    update_fast_paths(m);
    VEC_FOR_EACH(function, &m->program->functions)
        if (!m->unenforced)
            m->unenforced = (*function)->annotation;
}

/* A period is one call in the source. In the target it also ends at a declaration or a backward branch. */
static uint32_t current_period(struct machine *m)
{
    if (!m->frame->number)
        m->frame->number = ++m->access_log->periods;
    return m->frame->number;
}

void do_declare_scope(struct machine *m, const struct op *op)
{
    struct access_log *log = m->access_log;
    if (!log || !m->setup.is_source) {
        m->frame->number = 0;
        return;
    }
    if (!op->scope)
        return;
    struct scope_declaration declaration = {op->scope, current_period(m), log->accesses.count};
    log->closed_accesses = log->accesses.count;
    VEC_FOR_EACH(earlier, &log->declarations)
        if (earlier->scope == declaration.scope && earlier->period == declaration.period) {
            *earlier = declaration;
            return;
        }
    VEC_PUSH(&m->arena, &log->declarations, declaration);
    if (log->declarations.count == MAX_LOGGED_ACCESSES)
        stop_logging(m);
}

/* Whether `list` has the scope, and that is still the scope that the earlier access meant. */
static bool shares_scope(const struct access_log *log, const struct logged_access *earlier,
                         struct alias_scope_list list, uintptr_t id)
{
    VEC_FOR_EACH(declaration, &log->declarations)
        if (declaration->scope == id && declaration->period == earlier->period &&
            earlier < log->accesses.items + declaration->earlier_accesses)
            return false;
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].id == id)
            return true;
    return false;
}

/* Whether, in some domain, all of `scopes` are among `excluded`. */
static bool is_excluded(const struct access_log *log, const struct logged_access *earlier,
                        struct alias_scope_list scopes, struct alias_scope_list excluded)
{
    for (uint32_t i = 0; i < scopes.count; i++) {
        bool is_covered = true;
        for (uint32_t j = 0; j < scopes.count && is_covered; j++)
            is_covered = scopes.items[j].domain != scopes.items[i].domain ||
                         shares_scope(log, earlier, excluded, scopes.items[j].id);
        if (is_covered)
            return true;
    }
    return false;
}

static bool scopes_conflict(const struct access_log *log, const struct logged_access *earlier,
                            const struct logged_access *access)
{
    const struct annotations *first = earlier->annotations, *second = access->annotations;
    return earlier->period == access->period &&
           (is_excluded(log, earlier, first->within, second->apart_from) ||
            is_excluded(log, earlier, second->within, first->apart_from));
}

static bool has_ancestor(const struct annotations *tag, const struct annotations *ancestor)
{
    VEC_FOR_EACH(each, &tag->types)
        if (each->type == ancestor->types.items->type && each->offset == ancestor->types.items->offset)
            return true;
    return false;
}

static bool types_conflict(const struct annotations *first, const struct annotations *second)
{
    return first->types.count && second->types.count &&
           VEC_LAST(&first->types).type == VEC_LAST(&second->types).type && !has_ancestor(first, second) &&
           !has_ancestor(second, first);
}

static bool overlap(const struct logged_access *a, const struct logged_access *b)
{
    return a->start < b->end && b->start < a->end && a->object_birth == b->object_birth;
}

static const char *find_breach(const struct machine *m, const struct logged_access *earlier,
                               const struct logged_access *access)
{
    bool is_source = m->setup.is_source;
    if (!overlap(earlier, access) || !(earlier->is_write || access->is_write))
        return NULL;
    if (earlier->annotations->is_invariant || (is_source && access->annotations->is_invariant))
        return "changes memory that a load says is invariant";
    if ((is_source || earlier->is_write) && scopes_conflict(m->access_log, earlier, access))
        return "accesses memory that its alias scopes exclude";
    if ((is_source || !access->is_write) && types_conflict(earlier->annotations, access->annotations))
        return "accesses memory as another type than its !tbaa allows";
    return NULL;
}

static void forget_overwritten(struct access_log *log, const struct logged_access *store)
{
    uint32_t kept = 0;
    VEC_FOR_EACH(earlier, &log->accesses)
        if (!overlap(earlier, store))
            log->accesses.items[kept++] = *earlier;
    log->accesses.count = kept;
}

/* Code before mem2reg fills the log with the stack slots of calls that have returned. Returns whether this
 * has made enough room to go on. */
static bool forget_released(const struct machine *m, struct access_log *log)
{
    uint32_t kept = 0, moved_to[MAX_LOGGED_ACCESSES + 1];
    for (uint32_t i = 0; i < log->accesses.count; i++) {
        const struct logged_access *access = &log->accesses.items[i];
        const struct object *object = m->objects.items[access->provenance];
        moved_to[i] = kept;
        if (!object->is_released && object->birth == access->object_birth)
            log->accesses.items[kept++] = *access;
    }
    moved_to[log->accesses.count] = kept;
    VEC_FOR_EACH(declaration, &log->declarations)
        declaration->earlier_accesses = moved_to[declaration->earlier_accesses];
    log->closed_accesses = moved_to[log->closed_accesses];
    log->accesses.count = kept;
    return kept <= MAX_LOGGED_ACCESSES * 3 / 4;
}

/* A loop that walks through an array takes one entry for each of its accesses. */
static bool extend_recent(struct access_log *log, const struct logged_access *access)
{
    for (uint32_t i = log->accesses.count;
         i > log->closed_accesses && i + MERGED_DISTANCE > log->accesses.count; i--) {
        struct logged_access *recent = &log->accesses.items[i - 1];
        if (recent->op == access->op && recent->is_write == access->is_write &&
            recent->period == access->period && recent->object_birth == access->object_birth &&
            recent->start <= access->end && access->start <= recent->end) {
            recent->start = MIN(recent->start, access->start);
            recent->end = MAX(recent->end, access->end);
            return true;
        }
    }
    return false;
}

uint32_t annotations_check_access(struct machine *m, struct place place, uint64_t size_bytes,
                                  enum access_mode mode)
{
    struct access_log *log = m->access_log;
    const struct annotations *annotations =
        current_access(m) && current_access(m)->annotations ? current_access(m)->annotations : &none;
    bool is_write = mode == ACCESS_WRITE, is_source = m->setup.is_source;
    if (annotations == &none && (!is_write || (is_source && !m->program->has_invariant_loads)))
        return 0;
    uint64_t start = place.object->address + place.offset;
    struct logged_access access = {
        annotations,
        m->op,
        start,
        start + size_bytes,
        place.object->birth,
        annotations->within.count || annotations->apart_from.count ? current_period(m) : 0,
        is_write,
        place.object->provenance};
    const char *breach = NULL;
    for (uint32_t i = 0; i < log->accesses.count && !breach; i++)
        breach = find_breach(m, &log->accesses.items[i], &access);
    if (breach && (is_source || is_write))
        undefined(m, breach);
    if (is_write && !is_source)
        forget_overwritten(log, &access);
    bool matters =
        is_source || annotations->is_invariant || access.period || (is_write && annotations != &none);
    if (matters && !extend_recent(log, &access))
        VEC_PUSH(&m->arena, &log->accesses, access);
    if (log->accesses.count == MAX_LOGGED_ACCESSES && !forget_released(m, log))
        stop_logging(m);
    return breach ? new_poison(m, breach) : 0;
}
