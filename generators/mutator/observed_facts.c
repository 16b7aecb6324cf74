/*
 * Adds flags, metadata, attributes and assumptions that held in a run. A fact chosen at random mostly makes
 * the code around it undefined or poison; one that held keeps at least that run, and gives a pass something
 * to rely on, to carry along, or to forget to drop.
 */
#include "generators/mutator/mutations.h"

#include "oracles/refine/refine.h"

/* Summarises the values that one scalar had during the run. */
struct history {
    uint64_t last;
    int64_t least, most;
    bool was_undefined, was_zero;
    unsigned broken_flags;
};

struct watch {
    struct arena *arena;
    struct map histories;
};

/* 0 for anything but an integer that fits a word. */
static unsigned width_of(LLVMValueRef value)
{
    unsigned bits =
        value_type_kind(value) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(LLVMTypeOf(value)) : 0;
    return bits <= 64 ? bits : 0;
}

static bool last_integer(const struct watch *watch, LLVMValueRef value, uint64_t *bits)
{
    const struct history *history = map_get(&watch->histories, value);
    if (!width_of(value) || (!history && !LLVMIsAConstantInt(value)))
        return false;
    *bits = history ? history->last : LLVMConstIntGetZExtValue(value);
    return true;
}

/* The flags that hold where an operation gives `result` and, without wrapping, the other two. */
static unsigned wrap_flags(uint64_t result, unsigned bits, unsigned __int128 as_unsigned, __int128 as_signed)
{
    return (as_unsigned == result ? FLAG_NUW : 0) | (as_signed == sign_extended(result, bits) ? FLAG_NSW : 0);
}

static unsigned flags_that_hold(const struct watch *watch, LLVMValueRef inst, uint64_t result)
{
    uint64_t x, y = 0;
    if (!last_integer(watch, operand(inst, 0), &x) ||
        (operand_count(inst) > 1 && !last_integer(watch, operand(inst, 1), &y)))
        return 0;
    unsigned bits = width_of(operand(inst, 0));
    unsigned __int128 wide = x;
    __int128 left = sign_extended(x, bits), right = sign_extended(y, bits);
    switch (inst_opcode(inst)) {
    case LLVMAdd: return wrap_flags(result, bits, wide + y, left + right);
    case LLVMSub: return wrap_flags(result, bits, wide - y, left - right);
    case LLVMMul: return wrap_flags(result, bits, wide * y, left * right);
    case LLVMShl: return y < bits ? wrap_flags(result, bits, wide << y, left * ((__int128)1 << y)) : 0;
    case LLVMTrunc: return wrap_flags(result, width_of(inst), wide, left);
    case LLVMLShr:
    case LLVMAShr: return y < bits && x >> y << y == x ? FLAG_EXACT : 0;
    case LLVMUDiv: return y && x % y == 0 ? FLAG_EXACT : 0;
    case LLVMSDiv: return y && left % right == 0 ? FLAG_EXACT : 0;
    case LLVMOr: return x & y ? 0 : FLAG_DISJOINT;
    case LLVMZExt:
    case LLVMUIToFP: return left >= 0 ? FLAG_NNEG : 0;
    case LLVMICmp: return (left < 0) == (right < 0) ? FLAG_SAMESIGN : 0;
    default: return 0;
    }
}

static void note_value(void *context, LLVMValueRef value, uint64_t bits, bool defined)
{
    struct watch *watch = context;
    struct history *history = map_get(&watch->histories, value);
    if (!history) {
        history = arena_copy(watch->arena, &(struct history){.least = INT64_MAX, .most = INT64_MIN},
                             sizeof *history);
        map_put(&watch->histories, value, history);
    }
    if (inst_opcode(value) && inst_possible_flags(value))
        history->broken_flags |= defined && operand_count(value) ? ~flags_that_hold(watch, value, bits) : ~0U;
    int64_t number = (int64_t)sign_extended(bits, width_of(value) ? width_of(value) : 64);
    history->last = bits;
    history->least = MIN(history->least, number);
    history->most = MAX(history->most, number);
    history->was_zero |= bits == 0;
    history->was_undefined |= !defined;
}

/* Bounds around all that was seen, with some room; false where they would take in every number. */
static bool range_around(struct builder *b, LLVMValueRef value, const struct history *history,
                         LLVMValueRef bounds[2])
{
    unsigned bits = width_of(value);
    if (bits < 2)
        return false;
    __int128 room = (__int128)1 << below(b, bits - 1);
    __int128 lower = history->least >= 0 && chance(b, 60) ? 0 : history->least - room + 1;
    __int128 upper = history->most + room;
    bounds[0] = int_constant(LLVMTypeOf(value), (int64_t)lower);
    bounds[1] = int_constant(LLVMTypeOf(value), (int64_t)upper);
    return upper - lower < (__int128)1 << bits;
}

/* As metadata of a load, or as an attribute of `holder`. */
static void state_fact(struct builder *b, LLVMValueRef value, LLVMValueRef holder, LLVMAttributeIndex index,
                       const struct history *history)
{
    LLVMValueRef bounds[2];
    bool is_pointer = value_type_kind(value) == LLVMPointerTypeKind;
    const char *name = is_pointer && !history->was_zero && chance(b, 60) ? "nonnull" : "noundef";
    if (chance(b, 70) && range_around(b, value, history, bounds)) {
        if (holder && b->llvm_version >= 19)
            add_range_attribute(b, holder, index, bounds);
        else if (inst_opcode(value))
            inst_set_metadata(value, "range", metadata_node(b, NULL, bounds, 2));
    } else if (holder) {
        attr_add_named(holder, index, name, 0);
    } else {
        inst_set_metadata(value, name, metadata_node(b, NULL, NULL, 0));
    }
}

static bool assume_fact(struct builder *b, LLVMValueRef inst, const struct history *history)
{
    LLVMValueRef position =
        LLVMIsATerminatorInst(inst) ? NULL : insertion_point(LLVMGetNextInstruction(inst));
    if (!position || position == inst || !width_of(inst))
        return false;
    unsigned form = below(b, history->was_zero ? 2 : 3);
    const LLVMIntPredicate predicates[] = {LLVMIntSGE, history->least < 0 ? LLVMIntSLE : LLVMIntULE,
                                           LLVMIntNE};
    const int64_t bounds[] = {MIN(history->least, 0), history->most, 0};
    LLVMPositionBuilderBefore(b->ir, position);
    LLVMValueRef holds =
        LLVMBuildICmp(b->ir, predicates[form], inst, int_constant(LLVMTypeOf(inst), bounds[form]), "");
    call_intrinsic(b, "llvm.assume", NULL, 0, &holds, 1);
    return true;
}

static bool add_fact(struct builder *b, LLVMValueRef inst, const struct history *history)
{
    unsigned flags = inst_possible_flags(inst) & ~history->broken_flags;
    if (flags & ~inst_flags(inst)) {
        inst_set_flags(inst, inst_flags(inst) | (chance(b, 50) ? flags & some_flags(b, inst) : flags));
        return true;
    }
    if (inst_opcode(inst) == LLVMLoad || inst_opcode(inst) == LLVMCall) {
        state_fact(b, inst, inst_opcode(inst) == LLVMCall ? inst : NULL, ATTRS_OF_RESULT, history);
        return true;
    }
    return chance(b, 10) && assume_fact(b, inst, history);
}

bool add_facts(struct site *site)
{
    struct builder *b = site->b;
    struct watch watch = {&b->arena, {.arena = &b->arena}};
    struct refiner *refiner = refiner_new();
    bool changed = false, ran = refine_watch_defined_run(refiner, program_lower(&b->arena, b->module),
                                                         tape_byte(&b->tape), note_value, &watch);
    refiner_free(refiner);
    unsigned percent = between(b, 20, 90);
    for (unsigned i = 0; ran && i < LLVMCountParams(site->function); i++) {
        LLVMValueRef param = LLVMGetParam(site->function, i);
        const struct history *history = map_get(&watch.histories, param);
        if (history && !history->was_undefined && chance(b, percent / 3)) {
            state_fact(b, param, site->function, attrs_of_param(i), history);
            changed = true;
        }
    }
    FOR_EACH_INST_IN_FUNCTION(inst, site->function) {
        const struct history *history = ran ? map_get(&watch.histories, inst) : NULL;
        changed |= history && !history->was_undefined && chance(b, percent) && add_fact(b, inst, history);
    }
    return changed;
}
