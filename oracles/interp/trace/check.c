/* Checks the target against the source's trace: each value and each byte must refine the recorded one. */
#include "ir/attributes.h"
#include "oracles/interp/trace/describe.h"

#include <inttypes.h>

/* The arguments are formatted only if `setup.explains` is set. */
#define TEXT(...) arena_printf(&m->arena, __VA_ARGS__)
#define MISMATCH(kind, summary, before, after)                                              \
    stop_at_mismatch(m, m->setup.explains ? (struct mismatch){kind, summary, before, after} \
                                          : (struct mismatch){kind, NULL, NULL, NULL})

/* How a value fails to refine another. */
enum flaw { FLAW_NONE, FLAW_VALUE, FLAW_POISON, FLAW_UNDEF, FLAW_PROVENANCE, FLAW_CAPTURE };

static const enum difference flaw_kinds[] = {DIFFERENCE_NONE,  DIFFERENCE_VALUE, DIFFERENCE_POISON,
                                             DIFFERENCE_UNDEF, DIFFERENCE_VALUE, DIFFERENCE_UB};
static const char *const flaw_verbs[] = {NULL,
                                         "changed",
                                         "became poison",
                                         "became undef",
                                         "points into another object",
                                         "escapes despite its captures attribute"};

/* What the value alone does not show. */
static const char *describe_flaw(struct machine *m, enum flaw flaw, uint32_t tag)
{
    return flaw == FLAW_CAPTURE ? ", though a captures attribute now says that the pointer is not kept"
                                : describe_poison(m, tag);
}

void stop_at_mismatch(struct machine *m, struct mismatch mismatch)
{
    m->checker->mismatch = mismatch;
    stop_run(m, STOP_MISMATCH, "differs");
}

static bool keeps_facts(struct machine *m, const struct slot *expected, struct slot actual, uint32_t width)
{
    pick_value(m, &actual, width);
    uint32_t copies = expected->facts & FACT_SIGN_COPIES;
    return (actual.bits || !(expected->facts & FACT_NONZERO)) &&
           sign_extend(actual.bits, width) ==
               sign_extend(actual.bits & low_bits(width - copies), width - copies);
}

static enum flaw match_bits(struct machine *m, const struct slot *expected, const struct slot *actual,
                            uint32_t width)
{
    if (expected->tag & TAG_POISON)
        return FLAW_NONE;
    if (actual->tag & TAG_POISON)
        return FLAW_POISON;
    for (uint32_t i = 0; i < slots_for(width); i++) {
        if (slot_mask(&actual[i]) & ~(expected[i].tag & TAG_UNDEF ? expected[i].mask : 0))
            return FLAW_UNDEF;
        if ((actual[i].bits ^ expected[i].bits) & ~slot_mask(&expected[i]))
            return FLAW_VALUE;
    }
    return width <= 64 && expected->tag & TAG_UNCERTAIN && !keeps_facts(m, expected, *actual, width)
               ? FLAW_VALUE
               : FLAW_NONE;
}

bool scalar_refines(struct machine *m, const struct slot *expected, const struct slot *actual, uint32_t width)
{
    return match_bits(m, expected, actual, width) == FLAW_NONE;
}

/* Functions that may be merged are taken for one another if they have one type. */
static bool can_stand_for(const struct object *object, const struct handle *handle)
{
    const struct symbol *symbol = object->root->symbol;
    if (!handle->symbol || handle->symbol->kind != SYMBOL_FUNCTION)
        return true;
    return symbol && symbol->kind == SYMBOL_FUNCTION &&
           symbol->function->signature.type_hash == handle->symbol->function->signature.type_hash;
}

static enum flaw match_pointer(struct machine *m, const struct slot *expected, const struct slot *actual,
                               bool is_argument)
{
    const struct handle *handle = &m->setup.source_trace->handles.items[handle_in(expected)];
    struct counterpart *counterpart = &m->checker->counterparts[handle_in(expected)];
    uint64_t shift = actual->bits - expected->bits;
    if (actual->tag & TAG_STATE)
        return actual->tag & TAG_POISON ? FLAW_POISON : FLAW_UNDEF;
    bool is_mergeable = handle->symbol && handle->symbol->is_constant && !handle->is_fixed;
    if (handle->is_fixed
            ? shift != 0
            : counterpart->provenance && !handle->is_loose && !is_mergeable && shift != counterpart->shift)
        return FLAW_VALUE;
    if (handle->is_dead)
        return FLAW_NONE;
    struct slot base = slot_pointer(handle->address + shift, tag_provenance(actual->tag));
    const struct object *object = pointer_object(m, &base);
    bool has_known_address = handle->is_fixed || (counterpart->provenance && shift == counterpart->shift);
    if (tag_provenance(actual->tag) == PROVENANCE_UNKNOWN && has_known_address &&
        (!object || object->address != base.bits))
        return FLAW_NONE;
    if (!object || !can_stand_for(object, handle))
        return handle->is_fixed ? FLAW_PROVENANCE : FLAW_VALUE;
    if (handle->is_fixed && object->address != handle->address)
        return FLAW_PROVENANCE;
    if (!handle->is_loose && (is_argument ? scopes_uncaptured(object) & CAPTURE_READING
                                          : view_was_captured(object, CAPTURE_READING)))
        return FLAW_CAPTURE;
    if (counterpart->provenance)
        object = view_common_base(m->objects.items[counterpart->provenance], object);
    else
        counterpart->shift = shift;
    counterpart->provenance = object->provenance;
    return FLAW_NONE;
}

/* Leaves in `*tag` that of the scalar at fault. */
static enum flaw match_value(struct machine *m, const struct shape *shape, const struct slot *expected,
                             const struct slot *actual, bool is_argument, uint32_t *tag)
{
    for (const struct leaf *leaf = shape->leaves; leaf < shape->leaves + shape->leaf_count; leaf++) {
        const struct slot *one = expected + leaf->slot, *other = actual + leaf->slot;
        struct slot converted = *other;
        if (leaf->kind != LEAF_POINTER && !converted.tag)
            converted.tag = tag_of(PROVENANCE_UNKNOWN);
        enum flaw flaw = has_handle(one) ? match_pointer(m, one, &converted, is_argument)
                                         : match_bits(m, one, other, leaf->width);
        *tag = other->tag;
        if (flaw)
            return flaw;
    }
    return FLAW_NONE;
}

struct slot translate_pointer(const struct machine *m, const struct slot *recorded)
{
    const struct counterpart *counterpart = &m->checker->counterparts[handle_in(recorded)];
    return slot_pointer(recorded->bits + counterpart->shift,
                        view_noalias_base(m->objects.items[counterpart->provenance])->provenance);
}

/* A recorded snapshot, with the place in the target's memory to compare it with. */
struct viewing {
    const struct event *event;
    const struct snapshot *snapshot;
    const struct handle *handle;
    struct object *object;
    uint64_t start;
};

static const char *at_event(struct machine *m, const struct viewing *c, uint64_t offset, const char *contents)
{
    const char *name = describe_handle(m, c->handle),
               *where = offset ? TEXT("%s + %" PRIu64, name, offset) : name;
    return TEXT("%s with %s at %s", describe_event(m, m->setup.source_trace, c->event), contents, where);
}

static const char *memory_summary(struct machine *m, const struct viewing *c, const char *verb)
{
    return TEXT("%s %s",
                c->event->kind == EVENT_CALL ? "the memory that a call sees" : "the memory left behind",
                verb);
}

_Noreturn static void bytes_differ(struct machine *m, const struct viewing *c, uint64_t offset,
                                   enum flaw flaw)
{
    uint64_t first = offset - offset % 4, at = c->start + offset;
    bool is_there = c->start + first < c->object->size_bytes && at < c->object->size_bytes &&
                    c->object->is_alive && !c->object->hidden;
    uint64_t count = MIN(
        4, MIN(c->snapshot->size_bytes - first, is_there ? c->object->size_bytes - (c->start + first) : 4));
    MISMATCH(
        flaw == FLAW_VALUE ? DIFFERENCE_MEMORY : flaw_kinds[flaw], memory_summary(m, c, flaw_verbs[flaw]),
        at_event(m, c, first,
                 describe_bytes(m, c->snapshot->bytes + first, c->snapshot->tags + first,
                                c->snapshot->masks + first, count)),
        is_there ? TEXT("%s%s",
                        at_event(m, c, first,
                                 describe_bytes(m, c->object->bytes + c->start + first,
                                                c->object->tags + c->start + first,
                                                c->object->masks + c->start + first, count)),
                        describe_poison(m, c->object->tags[at]))
                 : at_event(m, c, first,
                            c->object->hidden ? "memory that a tail call may not use" : "no live memory"));
}

static void compare_bytes(struct machine *m, const struct viewing *c)
{
    const struct snapshot *snapshot = c->snapshot;
    const struct object *object = c->object;
    uint64_t size_bytes = object->is_alive && !object->hidden ? object->size_bytes : 0;
    if (!c->start && size_bytes == snapshot->size_bytes &&
        !memcmp(object->bytes, snapshot->bytes, size_bytes) &&
        !memcmp(object->tags, snapshot->tags, size_bytes * sizeof *object->tags) &&
        (!snapshot->has_uncertain_bytes || !memcmp(object->masks, snapshot->masks, size_bytes)))
        return;
    for (uint64_t i = 0, at = c->start; i < snapshot->size_bytes; i++, at++) {
        struct slot expected = {
            .bits = snapshot->bytes[i], .tag = snapshot->tags[i], .mask = snapshot->masks[i]};
        if (at >= size_bytes) {
            if (!(expected.tag & TAG_POISON) && !(expected.tag & TAG_UNDEF && expected.mask == UINT8_MAX))
                bytes_differ(m, c, i, FLAW_VALUE);
        } else if (object->tags[at] & TAG_STATE || object->bytes[at] != expected.bits) {
            enum flaw flaw = match_bits(
                m, &expected,
                &(struct slot){.bits = object->bytes[at], .tag = object->tags[at], .mask = object->masks[at]},
                8);
            if (flaw)
                bytes_differ(m, c, i, flaw);
        }
    }
}

static void compare_pointer(struct machine *m, const struct viewing *c,
                            const struct recorded_pointer *expected)
{
    const struct leaf leaf = {.kind = LEAF_POINTER, .width = expected->bytes * 8, .bytes = expected->bytes};
    const struct shape shape = {.leaves = &leaf, .leaf_count = 1, .slots = 1, .is_scalar = true};
    uint64_t at = c->start + expected->offset;
    struct slot actual;
    if (!c->object->is_alive || at >= c->object->size_bytes || at + expected->bytes > c->object->size_bytes)
        bytes_differ(m, c, expected->offset, FLAW_VALUE);
    place_read(m, (struct place){.object = c->object, .offset = at}, &shape, &actual);
    uint32_t tag;
    enum flaw flaw = match_value(m, &shape, &expected->value, &actual, false, &tag);
    if (flaw)
        MISMATCH(flaw == FLAW_VALUE ? DIFFERENCE_MEMORY : flaw_kinds[flaw],
                 TEXT("a pointer in %s", memory_summary(m, c, flaw_verbs[flaw])),
                 at_event(m, c, expected->offset,
                          describe_value(m, m->setup.source_trace, &shape, &expected->value)),
                 TEXT("%s%s", at_event(m, c, expected->offset, describe_value(m, NULL, &shape, &actual)),
                      describe_flaw(m, flaw, tag)));
}

static void compare_look(struct machine *m, const struct event *event, const struct look *look,
                         struct slot *const *arguments)
{
    const struct snapshot *snapshot = look->snapshot;
    struct counterpart *counterpart = &m->checker->counterparts[snapshot->handle];
    struct viewing c = {.event = event,
                        .snapshot = snapshot,
                        .handle = &m->setup.source_trace->handles.items[snapshot->handle],
                        .object = m->objects.items[counterpart->provenance]->root};
    uint64_t shift = counterpart->shift;
    if (look->argument >= 0) {
        shift = arguments[look->argument]->bits - event->values[look->argument]->bits;
        struct slot base =
            slot_pointer(c.handle->address + shift, tag_provenance(arguments[look->argument]->tag));
        const struct object *through = pointer_object(m, &base);
        c.object = through ? through->root : c.object;
        if (through && view_forbids_reading(through))
            undefined(m, "passes a readnone argument to a function that reads it");
    }
    spend_fuel(m, 2);
    if (c.object->kind == OBJECT_NOTHING ||
        (counterpart->compared == snapshot && c.object->is_clean && c.object->is_alive && !c.object->hidden &&
         shift == counterpart->shift))
        return;
    c.start = c.handle->address + shift - c.object->address;
    spend_fuel(m, snapshot->size_bytes / 8);
    compare_bytes(m, &c);
    VEC_FOR_EACH(pointer, &snapshot->pointers)
        compare_pointer(m, &c, pointer);
    if (c.handle->is_fixed && c.object->is_alive) {
        counterpart->compared = snapshot;
        c.object->is_clean = true;
        object_update_limits(c.object);
    }
}

static bool is_allocation(const struct handle *handle)
{
    return !handle->is_fixed && !handle->is_loose && !handle->is_dead && !handle->symbol;
}

/* The callee may compare an allocation that it gets with any other that it can reach. */
static void require_distinct_objects(struct machine *m, const struct event *event, uint32_t index)
{
    const struct handle *handles = m->setup.source_trace->handles.items, *one = &handles[index];
    uint64_t start = one->address + m->checker->counterparts[index].shift;
    spend_fuel(m, event->looks.count);
    VEC_FOR_EACH(look, &event->looks) {
        const struct handle *other = &handles[look->snapshot->handle];
        uint64_t other_start = other->address + m->checker->counterparts[look->snapshot->handle].shift;
        if (other != one && is_allocation(other) && start < other_start + other->size_bytes &&
            other_start < start + one->size_bytes)
            MISMATCH(DIFFERENCE_CALL, "two live objects became one",
                     describe_event(m, m->setup.source_trace, event),
                     TEXT("makes that call with %s in the memory of another", describe_handle(m, one)));
    }
}

static const struct event *expected_event(const struct machine *m)
{
    return m->checker->events < m->setup.source_trace->events.count
               ? &m->setup.source_trace->events.items[m->checker->events]
               : NULL;
}

static const char *describe_output(struct machine *m, const char *text, size_t size_bytes)
{
    g_autofree char *piece = g_strndup(text, MIN(size_bytes, 60)), *escaped = g_strescape(piece, NULL);
    return size_bytes ? TEXT("prints \"%s\"", escaped) : "prints no more";
}

/* The target must have printed all that the source had before this event and, at the last event, made all
 * volatile accesses. */
static void finish_event(struct machine *m, const struct event *event, struct slot *const *arguments)
{
    const struct trace *source_trace = m->setup.source_trace;
    struct trace_checker *checker = m->checker;
    checker->has_matched_values = true;
    if (checker->output_bytes < event->output_bytes)
        MISMATCH(DIFFERENCE_CALL, "the output changed",
                 describe_output(m, source_trace->output.items + checker->output_bytes,
                                 event->output_bytes - checker->output_bytes),
                 describe_output(m, "", 0));
    if (event == &VEC_LAST(&source_trace->events))
        require_volatiles(m, event->volatile_count);
    if (event == &VEC_LAST(&source_trace->events) &&
        (event->kind != EVENT_CALL || event->ending == ENDING_HALTS) && m->has_threads)
        require_synchronization(m);
    VEC_FOR_EACH(look, &event->looks)
        compare_look(m, event, look, arguments);
    VEC_FOR_EACH(look, &event->looks)
        if (look->argument >= 0 && is_allocation(&source_trace->handles.items[look->snapshot->handle]))
            require_distinct_objects(m, event, look->snapshot->handle);
    checker->events++;
    checker->has_matched_values = false;
    checker->is_in_event = event->kind == EVENT_CALL || event->kind == EVENT_EXIT;
}

_Noreturn static void events_differ(struct machine *m, enum event_kind kind, const char *after)
{
    const struct event *event = expected_event(m);
    const char *before = m->setup.explains ? describe_event(m, m->setup.source_trace, event) : NULL;
    if (!event)
        MISMATCH(DIFFERENCE_TERMINATION, "an endless loop was cut short", before, after);
    if (kind == EVENT_CALL || event->kind == EVENT_CALL)
        MISMATCH(DIFFERENCE_CALL,
                 kind != EVENT_CALL          ? "an external call was lost"
                 : event->kind != EVENT_CALL ? "an external call was added"
                                             : "another function is called",
                 before, after);
    MISMATCH(kind == EVENT_EXIT || event->kind == EVENT_EXIT ? DIFFERENCE_TERMINATION : DIFFERENCE_UNWIND,
             "it ends in another way", before, after);
}

static bool is_same_call(const struct event *event, const char *callee, const struct signature *site)
{
    if (!event || event->kind != EVENT_CALL || g_strcmp0(event->callee, callee) ||
        event->site->type_hash != site->type_hash || event->site->count != site->count)
        return false;
    for (uint32_t i = site->fixed_count; i < site->count; i++)
        if (event->site->arguments[i].shape->hash != site->arguments[i].shape->hash)
            return false;
    return event->site->convention == site->convention;
}

static bool share_no_hidden_state(unsigned one, unsigned other)
{
    return !memory_effect_on(one & other, MEMORY_INACCESSIBLE) &&
           !memory_effect_on(one & other, MEMORY_OTHER);
}

static unsigned abi_of(const struct signature *site, const struct signature *declared, uint32_t index)
{
    if (index == site->count)
        return site->result.abi & (declared ? declared->result.abi : UINT16_MAX);
    return site->arguments[index].abi &
           (declared && index < declared->count ? declared->arguments[index].abi : UINT16_MAX);
}

static void expect_same_passing(struct machine *m, const struct event *event, const struct call *call)
{
    const struct signature *site = &call->site->signature;
    for (uint32_t i = 0; i <= site->count; i++)
        if (abi_of(event->site, event->declared, i) &
            ~abi_of(site, call->callee ? &call->callee->signature : NULL, i))
            MISMATCH(DIFFERENCE_CALL, "an external call lost an ABI attribute",
                     describe_event(m, m->setup.source_trace, event),
                     TEXT("makes that call without the signext, zeroext, inreg or similar attribute of %s",
                          i < site->count ? TEXT("argument %u", i + 1) : "its result"));
}

/* Inlining puts the caller's "deopt" operands in front. */
static void expect_bundles(struct machine *m, const struct event *event, const struct call_site *site)
{
    uint32_t count = event->whole_site->bundled.count, tag = 0;
    for (uint32_t i = 1; i <= count; i++) {
        const struct shape *shape = event->whole_site->bundled.items[count - i].shape;
        const struct argument *actual =
            i <= site->bundled.count ? &site->bundled.items[site->bundled.count - i] : NULL;
        if (!actual || actual->shape->hash != shape->hash ||
            match_value(m, shape, event->bundled[count - i], register_at(m, actual->at), true, &tag))
            MISMATCH(DIFFERENCE_CALL, "an operand of a bundle changed",
                     TEXT("%s with %s in a bundle", describe_event(m, m->setup.source_trace, event),
                          describe_value(m, m->setup.source_trace, shape, event->bundled[count - i])),
                     actual ? TEXT("has %s there%s",
                                   describe_value(m, NULL, actual->shape, register_at(m, actual->at)),
                                   describe_poison(m, tag))
                            : "has no such operand");
    }
}

const struct event *expect_call(struct machine *m, const struct call *call, unsigned effects)
{
    const struct event *event = expected_event(m);
    const struct signature *site = &call->site->signature;
    const char *callee = call->callee ? call->callee->symbol->name : NULL;
    spend_fuel(m, 16);
    bool is_same = is_same_call(event, callee, site);
    if (!is_same && event && event->kind == EVENT_CALL && share_no_hidden_state(event->effects, effects))
        stop_unmodelled(m, UNMODELLED_REORDERED_CALLS);
    if (!is_same)
        events_differ(m, EVENT_CALL,
                      m->setup.explains ? describe_call(m, NULL, callee, site, call->arguments) : NULL);
    for (uint32_t i = 0, tag; i < site->count; i++) {
        enum flaw flaw =
            match_value(m, site->arguments[i].shape, event->values[i], call->arguments[i], true, &tag);
        if (flaw)
            MISMATCH(flaw == FLAW_VALUE ? DIFFERENCE_CALL : flaw_kinds[flaw],
                     TEXT("an argument of an external call %s", flaw_verbs[flaw]),
                     describe_call(m, m->setup.source_trace, callee, event->site, event->values),
                     TEXT("%s%s", describe_call(m, NULL, callee, site, call->arguments),
                          describe_flaw(m, flaw, tag)));
    }
    expect_same_passing(m, event, call);
    expect_bundles(m, event, call->site);
    finish_event(m, event, call->arguments);
    return event;
}

void expect_return(struct machine *m, const struct shape *shape, struct slot *value)
{
    const struct event *event = expected_event(m),
                       own = {.kind = value ? EVENT_RETURN : EVENT_UNWIND, .shape = shape, .values = &value};
    uint32_t tag;
    if (!event || event->kind != own.kind)
        events_differ(m, own.kind, m->setup.explains ? describe_event(m, NULL, &own) : NULL);
    enum flaw flaw = value ? match_value(m, shape, event->values[0], value, false, &tag) : FLAW_NONE;
    if (flaw)
        MISMATCH(flaw_kinds[flaw], TEXT("the result %s", flaw_verbs[flaw]),
                 describe_event(m, m->setup.source_trace, event),
                 TEXT("%s%s", describe_event(m, NULL, &own), describe_flaw(m, flaw, tag)));
    finish_event(m, event, NULL);
}

void expect_exit(struct machine *m, int status, const struct call_site *site)
{
    const struct event *event = expected_event(m);
    if (!event || event->kind != EVENT_EXIT || event->status != status)
        events_differ(m, EVENT_EXIT, describe_exit(m, status));
    if (site)
        expect_bundles(m, event, site);
    finish_event(m, event, NULL);
}

void expect_output(struct machine *m, const char *text, size_t size_bytes)
{
    const struct trace *source_trace = m->setup.source_trace;
    uint32_t done = m->checker->output_bytes,
             left = (expected_event(m) ? expected_event(m)->output_bytes : source_trace->output.count) - done;
    const char *expected = left ? source_trace->output.items + done : "";
    if (size_bytes > left || memcmp(text, expected, size_bytes) != 0)
        MISMATCH(DIFFERENCE_CALL, "the output changed",
                 describe_output(m, expected, MIN(left, strnlen(expected, MIN(left, size_bytes)))),
                 describe_output(m, text, size_bytes));
    m->checker->output_bytes += (uint32_t)size_bytes;
}
