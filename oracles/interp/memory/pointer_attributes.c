/*
 * What attributes promise about the memory that a call uses. The source is undefined at any breach. A
 * concrete machine is undefined at a forbidden write, but a forbidden read only gives poison: passes
 * speculate loads.
 */
#include "ir/attributes.h"
#include "oracles/interp/memory/memory.h"

enum shadow_flag {
    READ_THROUGH = 1,
    WRITTEN_THROUGH = 2,
    READ_BESIDE = 4,
    WRITTEN_BESIDE = 8,
    UNINITIALIZED = 16,
    WRITTEN = 32
};

static const struct usage no_usage;

static void mark_uninitialized(struct machine *m, struct object *view)
{
    for (uint32_t i = 0; i < view->usage->initialized_count; i++) {
        uint64_t base = view->origin - view->address;
        uint64_t from = base + (uint64_t)view->usage->initialized[2 * i],
                 to = base + (uint64_t)view->usage->initialized[2 * i + 1];
        if (from <= to && to <= view->size_bytes)
            memset(view->shadow + from, UNINITIALIZED, to - from);
        else if (m->setup.is_source)
            undefined(m, "initializes memory out of bounds");
    }
}

static void add_view(struct machine *m, struct slot *pointer, const struct usage *usage)
{
    struct object *parent = object_of(m, pointer->tag);
    if (parent->kind == OBJECT_NOTHING || pointer->tag & TAG_INTEGER)
        return;
    struct object *view = object_record_new(m, OBJECT_VIEW);
    view->parent = parent;
    view->root = parent->root;
    view->address = parent->address;
    view->size_bytes = parent->size_bytes;
    view->usage = usage;
    view->scope = m->scopes.count;
    view->origin = pointer->bits;
    if (usage->rules & USAGE_NOALIAS || usage->initialized_count ||
        (usage->rules & USAGE_DEAD_ON_UNWIND && !m->setup.is_source)) {
        spend_fuel(m, view->size_bytes / 64);
        view->shadow = memset(block_new(m, view->size_bytes), 0, view->size_bytes);
        mark_uninitialized(m, view);
    }
    if (usage->rules & USAGE_NOALIAS) {
        view->root->watchers++;
        object_update_limits(view->root);
    }
    if (usage->rules & USAGE_READ_IS_POISON)
        object_note_next_write(view->root);
    VEC_PUSH(&m->arena, &m->views, view);
    pointer->tag = (pointer->tag & TAG_STATE) | tag_of(view->provenance);
}

static void copy_by_value(struct machine *m, struct slot *pointer, const struct usage *usage)
{
    struct object *copy = object_new_movable(m, OBJECT_STACK, usage->byval_bytes, usage->byval_alignment);
    if (usage->byval_bytes)
        place_copy((struct place){.object = copy},
                   memory_access(m, pointer, usage->byval_bytes,
                                 m->setup.is_source ? usage->byval_alignment : 1, ACCESS_READ),
                   usage->byval_bytes);
    if (m->setup.is_source)
        object_fill(copy, usage->byval_bytes - usage->byval_padding_bytes, usage->byval_padding_bytes, 0,
                    TAG_POISON);
    *pointer = pointer_to(copy, 0);
}

static uint64_t claimed_bytes(const struct signature *signature, uint32_t index)
{
    const struct claims *claims = index < signature->count ? signature->arguments[index].claims : NULL;
    return claims ? claims->dereferenceable_bytes : 0;
}

static const struct usage *usage_at(const struct signature *signature, uint32_t index)
{
    return index < signature->count && signature->arguments[index].usage ? signature->arguments[index].usage
                                                                         : &no_usage;
}

static bool restricts(const struct usage *usage)
{
    return usage->rules || usage->uncaptured || usage->initialized_count;
}

static void pass_argument(struct machine *m, const struct shape *shape, struct slot *value,
                          const struct usage *const usages[2])
{
    struct scope *scope = &VEC_LAST(&m->scopes);
    bool tells_arguments_apart =
        memory_effect_on(scope->effects, MEMORY_ARGUMENTS) != memory_effect_on(scope->effects, MEMORY_OTHER);
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        if (leaf->kind != LEAF_POINTER)
            continue;
        if (restricts(usages[0]) || (tells_arguments_apart && !restricts(usages[1])))
            add_view(m, value + leaf->slot, usages[0]);
        if (restricts(usages[1]) && usages[1] != usages[0])
            add_view(m, value + leaf->slot, usages[1]);
    }
}

static void set_hidden(struct machine *m, const struct scope *scope, int change)
{
    for (uint32_t i = scope->first_hidden; i < scope->hidden_end; i++) {
        m->stack.items[i]->hidden += m->stack.items[i]->is_preallocated ? 0 : change;
        object_update_limits(m->stack.items[i]);
    }
}

void scope_open(struct machine *m, const struct signature *site, const struct signature *callee,
                struct slot *const *arguments)
{
    struct scope scope = scope_of_call(m, site, callee);
    if (site->promises & PROMISE_TAIL) {
        scope.first_hidden = m->frame->stack_mark;
        scope.hidden_end = m->stack.count;
    }
    for (uint32_t i = 0; i < site->count; i++) {
        const struct usage *at_site = usage_at(site, i), *at_callee = usage_at(callee, i);
        if (at_site->is_byval != at_callee->is_byval && i < callee->count && m->setup.is_source)
            undefined(m, "disagrees with its callee about byval");
        const struct usage *copied = at_callee->is_byval ? at_callee : at_site;
        if (copied->is_byval)
            copy_by_value(m, arguments[i], copied);
        /* The LangRef leaves open whether that is claimed of the original or of the copy. */
        if (copied->is_byval && MAX(claimed_bytes(site, i), claimed_bytes(callee, i)) > copied->byval_bytes)
            mark_unmodelled(m, UNMODELLED_BYVAL_DEREFERENCEABLE);
        if ((at_site->is_returned || at_callee->is_returned) && !scope.returned &&
            site->arguments[i].shape->slots == scope.result->slots)
            scope.returned = memcpy(block_new(m, (uint64_t)scope.result->slots * SLOT), arguments[i],
                                    (size_t)scope.result->slots * SLOT);
    }
    /* The copy of a byval argument belongs to the caller. */
    if (m->setup.is_source)
        scope.birth = m->births;
    VEC_PUSH(&m->arena, &m->scopes, scope);
    set_hidden(m, &scope, 1);
    if (scope.effects != MEMORY_ANY_EFFECT)
        scope_restrict(m, &VEC_LAST(&m->scopes));
    for (uint32_t i = 0; i < site->count; i++) {
        /* Beside byval, passes write at a call what becomes of the original, not of the copy. */
        const struct usage *at_site = usage_at(site, i)->is_byval && site != callee && !m->setup.is_source
                                          ? &no_usage
                                          : usage_at(site, i);
        pass_argument(m, site->arguments[i].shape, arguments[i],
                      (const struct usage *[]){at_site, usage_at(callee, i)});
    }
}

/* The source loses the whole object, and the target only what it has written through the argument. */
static void poison_dead_memory(struct machine *m, const struct object *view)
{
    struct object *root = view->root;
    uint32_t poison = new_poison(m, "the memory is dead after the call");
    if (m->setup.is_source)
        object_fill(root, 0, root->size_bytes, 0, poison);
    for (uint64_t i = 0; !m->setup.is_source && i < root->size_bytes; i++)
        if (view->shadow[i] & WRITTEN)
            object_fill(root, i, 1, 0, poison);
    root->is_clean = false;
}

static void close_view(struct machine *m, struct object *view, bool returns)
{
    struct object *root = view->root;
    bool is_dead =
        !root->is_alive || view->usage->rules & (returns ? USAGE_DEAD_ON_RETURN : USAGE_DEAD_ON_UNWIND);
    view->is_alive = false;
    view->is_released = true;
    root->watchers -= (view->usage->rules & USAGE_NOALIAS) != 0;
    if (root->is_alive && !root->is_constant && is_dead)
        poison_dead_memory(m, view);
    for (uint64_t i = 0; returns && !is_dead && view->usage->initialized_count && i < root->size_bytes; i++)
        if (view->shadow[i] & UNINITIALIZED) {
            struct slot byte = slot_pointer(root->address + i, view->parent->provenance);
            memory_set(
                m, &byte,
                &(struct slot){.tag = m->setup.is_source ? TAG_POISON : undef_tag(m), .mask = UINT8_MAX}, 1);
        }
    if (view->shadow)
        block_free(m, view->shadow, view->size_bytes);
    view->shadow = NULL;
    object_update_limits(root);
}

/* A pointer that may be returned sheds the views of the call, which would otherwise make it a forbidden copy.
 */
static void shed_views(struct machine *m, struct slot *pointer)
{
    const struct object *view = object_of(m, pointer->tag);
    while (view->kind == OBJECT_VIEW && !view->is_alive && view->scope > m->scopes.count &&
           view->birth > m->scopes.items[m->scopes.count].birth &&
           !(view->usage->unreturned & (m->setup.is_source ? CAPTURE_ALL : CAPTURE_READING)))
        view = view->parent;
    if (view != object_of(m, pointer->tag))
        pointer->tag = (pointer->tag & (tag_of(1) - 1)) | tag_of(view->provenance);
}

static void check_returned(struct machine *m, const struct scope *scope, const struct slot *result)
{
    for (uint32_t i = 0; i < scope->result->slots; i++) {
        const struct slot *argument = &scope->returned[i];
        bool is_certain = !((argument->tag | result[i].tag) & TAG_STATE),
             differs = argument->bits != result[i].bits;
        /* Passes add `returned` even where a claim may turn the argument into poison on its way. */
        if (result[i].tag & TAG_POISON)
            differs = m->setup.is_source;
        else if (m->setup.is_source)
            differs |= !is_certain || object_of(m, argument->tag)->root != object_of(m, result[i].tag)->root;
        else
            differs &= is_certain;
        if (differs)
            undefined(m, "does not return the argument that is marked returned");
    }
}

void scope_close(struct machine *m, struct slot *result)
{
    struct scope scope = VEC_POP(&m->scopes);
    scope_lift_restriction(m, &scope);
    set_hidden(m, &scope, -1);
    while (m->views.count > scope.first_view)
        close_view(m, VEC_POP(&m->views), result);
    for (uint32_t i = 0; result && i < scope.result->slots; i++)
        shed_views(m, &result[i]);
    if (!scope.returned)
        return;
    if (result)
        check_returned(m, &scope, result);
    block_free(m, scope.returned, (uint64_t)scope.result->slots * SLOT);
}

static bool is_based_on(const struct object *through, const struct object *view)
{
    while (through && through != view)
        through = through->parent;
    return through;
}

const struct object *view_common_base(const struct object *through, const struct object *other)
{
    while (through->parent && !is_based_on(other, through))
        through = through->parent;
    return through;
}

const struct object *view_noalias_base(const struct object *through)
{
    while (through->parent && !(through->is_alive && through->usage->rules & USAGE_NOALIAS))
        through = through->parent;
    return through;
}

bool view_was_captured(const struct object *through, unsigned components)
{
    for (; through->parent; through = through->parent)
        if (!through->is_alive && through->usage->uncaptured & components)
            return true;
    return false;
}

unsigned scopes_uncaptured(const struct object *through)
{
    unsigned components = 0;
    for (; through->parent; through = through->parent)
        components |= through->usage->uncaptured;
    return components;
}

static unsigned live_rules(const struct object *through)
{
    unsigned rules = 0;
    for (; through->parent; through = through->parent)
        rules |= through->is_alive ? through->usage->rules : 0;
    return rules;
}

bool view_forbids_reading(const struct object *through)
{
    return live_rules(through) & USAGE_NO_READ;
}

bool view_forbids_freeing(const struct object *through)
{
    return live_rules(through) & USAGE_NO_FREE;
}

bool view_has_initializes(const struct object *through)
{
    while (through->parent && !(through->is_alive && through->usage->initialized_count))
        through = through->parent;
    return through->parent;
}

bool view_is_uninitialized(const struct object *through, uint64_t offset)
{
    for (; through->parent; through = through->parent)
        if (through->shadow && through->shadow[offset] & UNINITIALIZED)
            return true;
    return false;
}

/* Code reaches errno by its name, or through a pointer that an unknown function has returned. */
static bool may_be_errno(const struct object *object)
{
    return object->symbol ? g_str_equal(object->symbol->name, "errno")
                          : object->kind == OBJECT_INPUT && !object->number;
}

/* What the open `memory` attributes allow through this pointer. What a call made for itself is exempt. */
static unsigned allowed_effects(const struct machine *m, const struct object *through, uint64_t *work)
{
    unsigned allowed = MEMORY_READ | MEMORY_WRITE;
    const struct object *root = through->root;
    for (uint32_t at = root->is_constant && root->kind == OBJECT_SYMBOL ? 0 : m->restriction; at;
         at = m->scopes.items[at - 1].outer_restriction, ++*work) {
        const struct scope *scope = &m->scopes.items[at - 1];
        if (root->birth > scope->birth)
            break;
        while (through->parent && (!through->is_alive || through->scope > at))
            through = through->parent;
        unsigned on_arguments = memory_effect_on(scope->effects, MEMORY_ARGUMENTS),
                 on_other = memory_effect_on(scope->effects, MEMORY_OTHER);
        if (m->setup.is_source ? root->symbol && root->symbol == m->program->errno_symbol
                               : may_be_errno(root))
            on_other |= memory_effect_on(scope->effects, MEMORY_ERRNO);
        if (is_errno_argument(m, root) && !through->parent)
            on_other |= memory_effect_on(scope->effects, MEMORY_ERRNO);
        allowed &= ignores_provenance(m)                     ? on_arguments | on_other
                   : through->parent && through->scope == at ? on_arguments
                                                             : on_other;
    }
    return allowed;
}

static const char *find_denial(const struct machine *m, const struct object *through, enum access_mode mode,
                               uint64_t *work)
{
    unsigned rules = live_rules(through), allowed = allowed_effects(m, through, work);
    for (const struct object *view = through; view->parent; view = view->parent)
        ++*work;
    if (through->root->hidden)
        return "a tail call accesses its caller's stack";
    if (view_was_captured(through, mode == ACCESS_READ ? CAPTURE_READING : CAPTURE_WRITING))
        return "uses a pointer that was captured despite its captures attribute";
    if (mode == ACCESS_WRITE)
        return rules & USAGE_NO_WRITE   ? "writes through a readonly or readnone argument"
               : allowed & MEMORY_WRITE ? NULL
                                        : "writes where its memory attribute forbids it";
    return rules & USAGE_NO_READ ? "reads through a readnone argument"
           : allowed             ? NULL
                                 : "reads where its memory attribute forbids it";
}

/* Under writeonly or memory(write), what was there before the call reads as poison. */
static bool reads_blindly(const struct machine *m, const struct object *through, uint64_t *work)
{
    return live_rules(through) & USAGE_READ_IS_POISON || !(allowed_effects(m, through, work) & MEMORY_READ);
}

/* Records the access in the shadow of a noalias view, and returns whether it conflicts with an earlier one.
 */
static bool watch(const struct machine *m, struct object *view, bool is_through, uint64_t offset,
                  uint64_t count, enum access_mode mode)
{
    unsigned own = (mode == ACCESS_WRITE ? WRITTEN_THROUGH : READ_THROUGH) << (is_through ? 0 : 2), seen = 0;
    unsigned conflicting =
        (mode == ACCESS_WRITE && m->setup.is_source ? READ_THROUGH | WRITTEN_THROUGH : WRITTEN_THROUGH)
        << (is_through ? 2 : 0);
    for (uint64_t i = offset; i < offset + count; i++)
        seen |= view->shadow[i] |= own;
    return seen & conflicting;
}

static bool breaks_noalias(struct machine *m, struct object *through, uint64_t offset, uint64_t count,
                           enum access_mode mode)
{
    bool conflicts = false;
    for (uint32_t i = m->views.count, left = through->root->watchers; left; spend_fuel(m, 1)) {
        struct object *view = m->views.items[--i];
        if (view->root != through->root || !(view->usage->rules & USAGE_NOALIAS))
            continue;
        conflicts |= watch(m, view, is_based_on(through, view), offset, count, mode);
        left--;
    }
    return conflicts;
}

/* Returns whether a read sees what `initializes` says is not there yet. */
static bool track_initialization(const struct machine *m, struct object *through, uint64_t offset,
                                 uint64_t count, enum access_mode mode)
{
    for (struct object *view = through; view->parent; view = view->parent) {
        uint64_t missing = 0;
        for (uint64_t i = offset; view->shadow && view->usage->initialized_count && i < offset + count; i++) {
            missing += (view->shadow[i] & UNINITIALIZED) != 0;
            view->shadow[i] &= mode == ACCESS_WRITE ? ~UNINITIALIZED : UINT8_MAX;
        }
        if (mode == ACCESS_READ && missing && (m->setup.is_source || missing == count))
            return true;
    }
    return false;
}

static void track_dead_write(struct object *through, uint64_t offset, uint64_t count)
{
    for (struct object *view = through; view->parent; view = view->parent)
        for (uint64_t i = offset;
             view->shadow && view->usage->rules & USAGE_DEAD_ON_UNWIND && i < offset + count; i++)
            view->shadow[i] |= WRITTEN;
}

void scopes_note_write(struct machine *m, const struct object *object, uint64_t offset, uint64_t count)
{
    spend_fuel(m, m->views.count);
    VEC_FOR_EACH(view, &m->views)
        if ((*view)->root == object)
            track_initialization(m, *view, offset, count, ACCESS_WRITE);
}

uint32_t scopes_check_access(struct machine *m, struct object *through, uint64_t offset, uint64_t count,
                             enum access_mode mode)
{
    uint64_t work = 0;
    const char *denial = find_denial(m, through, mode, &work);
    bool may_be_written =
             !m->setup.is_source && (!m->scopes.count || through->root->written_at >= m->scopes.items->birth),
         is_blind = mode == ACCESS_READ && !may_be_written && reads_blindly(m, through, &work);
    spend_fuel(m, work);
    if (!denial && !ignores_provenance(m) && breaks_noalias(m, through, offset, count, mode))
        denial = "accesses memory that a noalias argument also reaches";
    if (denial && (m->setup.is_source || mode == ACCESS_WRITE))
        undefined(m, denial);
    if (mode == ACCESS_WRITE && count && view_is_uninitialized(through, offset) && current_access(m) &&
        (current_access(m)->is_volatile || m->op->kind))
        undefined(m, "initializes memory with a volatile or atomic store");
    if (mode == ACCESS_WRITE)
        track_dead_write(through, offset, count);
    if (track_initialization(m, through, offset, count, mode) || (is_blind && !denial))
        denial = "reads what it promised only to write";
    return denial ? new_poison(m, denial) : 0;
}

bool scopes_allow(const struct machine *m, const struct object *through, enum access_mode mode)
{
    uint64_t work = 0;
    uint32_t watchers = 0;
    for (const struct object *view = through; view->parent; view = view->parent)
        watchers += view->is_alive && view->usage->rules & USAGE_NOALIAS;
    if (!through->root->is_alive || (m->setup.is_source && watchers < through->root->watchers) ||
        find_denial(m, through, mode, &work))
        return false;
    return mode == ACCESS_WRITE ? !through->root->is_constant : !reads_blindly(m, through, &work);
}

unsigned scopes_effects(const struct machine *m)
{
    unsigned effects = MEMORY_ANY_EFFECT;
    for (uint32_t at = m->restriction; at; at = m->scopes.items[at - 1].outer_restriction)
        effects &= m->scopes.items[at - 1].effects;
    return effects;
}

unsigned active_promises(struct machine *m, uint64_t birth)
{
    unsigned promises =
        m->scopes.count && VEC_LAST(&m->scopes).birth >= birth ? VEC_LAST(&m->scopes).promises : 0;
    for (const struct frame *frame = m->frame; frame && frame->birth >= birth; frame = frame->caller) {
        promises |= frame_promises(frame);
        m->fuel--;
    }
    return promises | m->outside_promises;
}
