/* Making a counted loop run another number of times, from another start, in other steps or to another test.
 */
#include "generators/mutator/mutations.h"

enum { MAX_ARRAY_LENGTH = 4100 };

struct counter {
    LLVMValueRef phi, next, test;
    unsigned start_index, bound_index; /* among the operands of `phi` and of `test` */
};

static bool find_test(struct counter *counter, LLVMValueRef value, bool through_casts)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (through_casts && LLVMIsACastInst(user) && find_test(counter, user, false))
            return true;
        if (inst_opcode(user) != LLVMICmp || !has_integer_lanes(LLVMTypeOf(value)))
            continue;
        FOR_EACH_USE(test_use, user) {
            if (inst_opcode(LLVMGetUser(test_use)) == LLVMBr) {
                counter->test = user;
                counter->bound_index = !use_operand_index(use);
                return true;
            }
        }
    }
    return false;
}

static bool is_counter(LLVMValueRef phi, struct counter *counter)
{
    if (inst_opcode(phi) != LLVMPHI || LLVMCountIncoming(phi) != 2 ||
        value_type_kind(phi) != LLVMIntegerTypeKind)
        return false;
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef next = operand(phi, i);
        if ((inst_opcode(next) != LLVMAdd && inst_opcode(next) != LLVMSub) || operand(next, 0) != phi ||
            !is_integer_constant(operand(next, 1)))
            continue;
        *counter = (struct counter){.phi = phi, .next = next, .start_index = !i};
        return find_test(counter, next, true) || find_test(counter, phi, true);
    }
    return false;
}

/* The oracle gives a run of `fuzz` 10,000 steps, so a loop of 2^16 rounds would show nothing. */
static unsigned some_trip_count(struct builder *b)
{
    static const uint16_t boundaries[] = {16, 32, 64, 128, 128, 256, 256, 256, 512, 1024};
    if (chance(b, 55))
        return PICK(b, boundaries) + below(b, 4) - 1;
    return below(b, chance(b, 25) ? 400 : chance(b, 50) ? 20 : 4);
}

/* Another test that also ends the loop when the counter passes the bound. */
static void change_test(struct builder *b, struct counter *counter, bool counts_up)
{
    static const LLVMIntPredicate less[] = {LLVMIntULT, LLVMIntSLT, LLVMIntULE, LLVMIntSLE, LLVMIntNE},
                                  greater[] = {LLVMIntUGT, LLVMIntSGT, LLVMIntUGE, LLVMIntSGE, LLVMIntNE},
                                  not_less[] = {LLVMIntUGE, LLVMIntSGE, LLVMIntUGT, LLVMIntSGT, LLVMIntEQ},
                                  not_greater[] = {LLVMIntULE, LLVMIntSLE, LLVMIntULT, LLVMIntSLT, LLVMIntEQ};
    LLVMIntPredicate old = LLVMGetICmpPredicate(counter->test);
    bool left_is_less = counts_up == (counter->bound_index == 1), goes_on_if_true = false;
    for (size_t i = 0; i < G_N_ELEMENTS(less); i++)
        goes_on_if_true |= old == (left_is_less ? less : greater)[i];
    const LLVMIntPredicate *predicates =
        goes_on_if_true ? (left_is_less ? less : greater) : (left_is_less ? not_less : not_greater);
    counter->test = with_predicate(b, counter->test, predicates[below(b, G_N_ELEMENTS(less))]);
}

static void replace_number(struct site *site, integer old, integer new)
{
    FOR_EACH_INST_IN_FUNCTION(inst, site->function)
        for (unsigned i = 0; inst_opcode(inst) != LLVMPHI && i < operand_count(inst); i++)
            if (is_integer_constant(operand(inst, i)) && integer_of(operand(inst, i)) == old &&
                operand_is_free(inst, i))
                set_operand(inst, i, integer_constant(LLVMTypeOf(operand(inst, i)), new));
}

static void change_counter(struct site *site, struct counter *counter)
{
    static const uint8_t strides[] = {2, 2, 3, 4, 5, 7, 8, 16, 100};
    struct builder *b = site->b;
    LLVMTypeRef type = LLVMTypeOf(counter->phi);
    LLVMValueRef old_start = operand(counter->phi, counter->start_index),
                 old_bound = operand(counter->test, counter->bound_index);
    integer sign = inst_opcode(counter->next) == LLVMSub ? -1 : 1,
            step = wrapping_mul(sign, integer_of(operand(counter->next, 1)));
    integer start = is_integer_constant(old_start) ? integer_of(old_start) : 0;
    if (chance(b, 25))
        step = wrapping_mul(step, PICK(b, strides));
    integer distance = wrapping_mul(step, some_trip_count(b));
    if (step > 1 && step < 1000 && chance(b, 40))
        distance += below(b, (unsigned)step);
    if (chance(b, 25))
        start = chance(b, 50) ? (integer)below(b, 9) - 3 : broad_integer(b, LLVMGetIntTypeWidth(type), start);
    else if (step < 0 && is_integer_constant(old_bound))
        start = wrapping_sub(integer_of(old_bound), distance);
    integer bound = wrapping_add(start, distance);
    if (is_integer_constant(old_bound) && integer_of(old_bound) > 2 && chance(b, 70))
        replace_number(site, integer_of(old_bound), bound);
    LLVMSetOperand(counter->next, 1, integer_constant(type, wrapping_mul(sign, step)));
    if (is_integer_constant(old_start) || chance(b, 50))
        set_operand(counter->phi, counter->start_index, integer_constant(type, start));
    if (is_integer_constant(old_bound) || chance(b, 50))
        LLVMSetOperand(counter->test, counter->bound_index, integer_constant(LLVMTypeOf(old_bound), bound));
    if (chance(b, 25))
        change_test(b, counter, step > 0);
    if (chance(b, 25))
        inst_set_flags(counter->next, 0);
    integer highest = MAX(start, bound);
    if (highest > 0 && highest < MAX_ARRAY_LENGTH)
        grow_arrays(site, (unsigned)highest + 2, true);
}

bool change_trip_count(struct site *site)
{
    struct builder *b = site->b;
    VEC(struct counter) counters = {0};
    struct counter counter;
    FOR_EACH_BLOCK(block, site->function)
        FOR_EACH_PHI(phi, block)
            if (is_counter(phi, &counter))
                VEC_PUSH(&b->arena, &counters, counter);
    if (counters.count)
        change_counter(site, &PICK_ITEM(b, &counters));
    return counters.count > 0;
}
