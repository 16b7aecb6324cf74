/*
 * The fast paths. Each handles plain values of at most 64 bits and nothing that can go wrong; on anything
 * else it leaves the operation, untouched, to step.c. A run with an observer takes no fast path at all.
 */
#include "ir/bridge.h"
#include "oracles/interp/calls.h"

#include <math.h>

typedef uint32_t tags4 __attribute__((vector_size(16), aligned(4)));
typedef uint64_t words2 __attribute__((vector_size(16), aligned(8)));

enum { TAG_NOT_POINTER = (1 << TAG_PROVENANCE_SHIFT) - 1 };

static inline float to_float(uint64_t bits)
{
    return (union {
               uint32_t bits;
               float value;
           }){.bits = (uint32_t)bits}
        .value;
}

static inline double to_double(uint64_t bits)
{
    return (union {
               uint64_t bits;
               double value;
           }){.bits = bits}
        .value;
}

static inline uint64_t from_float(float value)
{
    return (union {
               uint32_t bits;
               float value;
           }){.value = value}
        .bits;
}

static inline uint64_t from_double(double value)
{
    return (union {
               uint64_t bits;
               double value;
           }){.value = value}
        .bits;
}

static inline bool are_zero(tags4 tags)
{
    return !(((words2)tags)[0] | ((words2)tags)[1]);
}

static inline bool are_plain(const uint32_t *tags, unsigned count)
{
    if (count < 4)
        return !(tags[0] | tags[count - 1]);
    return are_zero(*(const tags4 *)tags | *(const tags4 *)(tags + count - 4));
}

static inline void copy_slot(struct slot *to, const struct slot *from)
{
    uint64_t bits = from->bits, tag_and_facts = from->tag_and_facts;
    if (__builtin_expect(tag_and_facts & TAG_UNCERTAIN, 0))
        to->mask = from->mask;
    to->bits = bits;
    to->tag_and_facts = tag_and_facts;
}

/* Returns the callee's registers. There is an idle frame, and room for the scope. */
static inline __attribute__((always_inline)) char *enter_plain_frame(struct machine *m, const struct op *op,
                                                                     char *registers, bool restricts)
{
    const struct signature *site = &op->call->signature;
    const struct function *callee = op->call->callee;
    struct frame_pool *pool = &m->pools[callee->index];
    struct frame *frame = pool->idle;
    pool->idle = frame->caller;
    pool->active++;
    *frame = (struct frame){.caller = m->frame,
                            .function = callee,
                            .call = op,
                            .result = (struct slot *)(registers + op->dst),
                            .birth = m->births,
                            .stack_mark = m->stack.count,
                            .has_scope = restricts,
                            .is_plain = true};
    for (uint32_t i = 0; i < site->count; i++)
        copy_slot((struct slot *)((char *)frame->slots + callee->signature.arguments[i].at),
                  (struct slot *)(registers + site->arguments[i].at));
    if (restricts) {
        struct scope *scope = &m->scopes.items[m->scopes.count++];
        *scope = scope_of_call(m, site, &callee->signature);
        scope_restrict(m, scope);
    }
    m->frame = frame;
    return (char *)frame->slots;
}

static void execute_observed(struct machine *m, const struct op *op)
{
    if (m->setup.entry_observer)
        m->setup.entry_observer(m, op);
    while (op) {
        const struct frame *frame = m->frame;
        const struct op *next = step(m, op);
        m->setup.observer(m, frame, op, next);
        op = next;
    }
}

/* clang-format off */
#define AT(offset) ((struct slot *)(registers + (offset)))
#define A AT(op->a)
#define B AT(op->b)
#define DISPATCH() goto *labels[op->code]
#define NEXT() do { op++; DISPATCH(); } while (0)
#define REQUIRE(condition) do { if (__builtin_expect(!(condition), 0)) goto SLOW; } while (0)
#define GIVE_TAGGED(value, tag) do { uint64_t given = (value); struct slot *dst = AT(op->dst); dst->tag_and_facts = (tag); dst->bits = given; } while (0)
#define GIVE(value) do { GIVE_TAGGED(value, 0); NEXT(); } while (0)
#define SIGNED(bits) ((int64_t)((bits) << op->shift) >> op->shift)
#define TOP(bits) ((bits) << op->shift)
#define OPERANDS() REQUIRE(!(A->tag | B->tag)); a = A->bits; b = B->bits
#define COMPARED() REQUIRE(!((A->tag | B->tag) & compared_tags)); a = A->bits; b = B->bits
#define GO(distance) do { fuel -= op->fuel; REQUIRE(fuel >= 0); op = jump_target(op, distance); DISPATCH(); } while (0)

/* Operands are moved to the top of the word, where the processor's own flags show an overflow at any width. */
#define CHECKED(overflows, right, result) \
    OPERANDS(); \
    REQUIRE(!(op->flags & FLAG_NSW) || !overflows((int64_t)TOP(a), (int64_t)(right(b, SIGNED)), &signed_result)); \
    REQUIRE(!(op->flags & FLAG_NUW) || !overflows(TOP(a), right(b, ), &unsigned_result)); \
    GIVE((result) & op->number)
#define SHIFTED(bits, extend) TOP(bits)
#define IN_PLACE(bits, extend) extend(bits)

#define COMPARISON(name, test) \
    name: COMPARED(); GIVE(test); \
    name##_BRANCH: COMPARED(); \
    if (test) { GIVE_TAGGED(1, 0); op++; GO(op->b); } \
    GIVE_TAGGED(0, 0); op++; GO(op->c)

#define FLOAT(name, type, operator) \
    name: { OPERANDS(); type value = to_##type(a) operator to_##type(b); REQUIRE(!isnan(value)); GIVE(from_##type(value)); }
#define FLOAT_COMPARISON(name, type) \
    name: { OPERANDS(); type x = to_##type(a), y = to_##type(b); GIVE(((x == y) | (x > y) << 1 | (x < y) << 2 | isunordered(x, y) << 3) & op->fp.test ? 1 : 0); }

#define LOCATE(able, size) \
    REQUIRE(!(A->tag & TAG_NOT_POINTER)); \
    object = m->objects.items[A->tag >> TAG_PROVENANCE_SHIFT]; \
    a = A->bits - object->address; \
    REQUIRE(object->birth >= m->fast.able##_since); \
    REQUIRE(a < object->able##_bytes && a + (size) <= object->able##_bytes && !((A->bits | object->unknown_alignment) & op->number))
#define ACCESSES(width) \
    LOAD##width: { \
        uint##width##_t value; \
        LOCATE(readable, sizeof value); \
        REQUIRE(are_plain(object->tags + a, sizeof value)); \
        memcpy(&value, object->bytes + a, sizeof value); \
        GIVE(value); \
    } \
    STORE##width: { \
        uint##width##_t value = (uint##width##_t)B->bits; \
        REQUIRE(!B->tag); \
        LOCATE(writable, sizeof value); \
        uint32_t *tags = object->tags + a; \
        memcpy(object->bytes + a, &value, sizeof value); \
        memset(tags, 0, sizeof value * sizeof *tags); \
        NEXT(); \
    }

/* `b` is a small offset. With flags, the pointer must stay within its object. */
#define MOVE_POINTER() \
    REQUIRE(!(A->tag & TAG_NOT_POINTER)); \
    a = A->bits; \
    if (op->flags) { \
        object = m->objects.items[A->tag >> TAG_PROVENANCE_SHIFT]; \
        REQUIRE(a && a - object->address <= object->size_bytes && a + b - object->address <= object->size_bytes); \
    } \
    GIVE_TAGGED(a + b, A->tag); \
    NEXT()

#define ENTER(restricts) { \
    const struct function *callee = op->call->callee; \
    struct frame_pool *pool = &m->pools[callee->index]; \
    REQUIRE(pool->idle && fuel >= 0 && !(pool->active && (callee->signature.promises | op->kind) & PROMISE_NORECURSE)); \
    REQUIRE(!(op->kind & PROMISE_TAIL) || m->stack.count == m->frame->stack_mark); \
    registers = enter_plain_frame(m, op, registers, restricts); \
    op = callee->ops; \
    DISPATCH(); \
}

void execute(struct machine *m, const struct op *op) // NOLINT(readability-function-size)
{
#define LABEL(name) &&name,
    static const void *const labels[OPCODE_COUNT] = {FAST_OPCODES(LABEL) &&SLOW};
    static const tags4 low_half = {0, 1, 2, 3}, high_half = {4, 5, 6, 7};
    if (m->setup.observer) {
        execute_observed(m, op);
        return;
    }
    /* A concrete machine compares pointers as numbers. */
    const uint32_t compared_tags = m->setup.is_source ? UINT32_MAX : TAG_NOT_POINTER;
    char *registers = (char *)m->frame->slots;
    int64_t fuel = m->fuel, signed_result;
    uint64_t a, b, unsigned_result;
    const struct object *object;
    DISPATCH();

SLOW:
    m->fuel = fuel;
    if (!(op = step(m, op)))
        return;
    fuel = m->fuel;
    registers = (char *)m->frame->slots;
    DISPATCH();

ADD: OPERANDS(); GIVE((a + b) & op->number);
SUB: OPERANDS(); GIVE((a - b) & op->number);
MUL: OPERANDS(); GIVE(a * b & op->number);
ADD_CHECKED: CHECKED(__builtin_add_overflow, SHIFTED, a + b);
SUB_CHECKED: CHECKED(__builtin_sub_overflow, SHIFTED, a - b);
MUL_CHECKED: CHECKED(__builtin_mul_overflow, IN_PLACE, a * b);
UDIV: OPERANDS(); REQUIRE(b && !(op->flags && a % b)); GIVE(a / b);
UREM: OPERANDS(); REQUIRE(b); GIVE(a % b);
SDIV: OPERANDS(); REQUIRE(b && b != op->number && !(op->flags && SIGNED(a) % SIGNED(b))); GIVE((uint64_t)(SIGNED(a) / SIGNED(b)) & op->number);
SREM: OPERANDS(); REQUIRE(b && b != op->number); GIVE((uint64_t)(SIGNED(a) % SIGNED(b)) & op->number);
SHL: OPERANDS(); REQUIRE(b < op->width); GIVE(a << b & op->number);
SHL_CHECKED:
    OPERANDS();
    REQUIRE(b < op->width);
    REQUIRE(!(op->flags & FLAG_NUW) || TOP(a) << b >> b == TOP(a));
    REQUIRE(!(op->flags & FLAG_NSW) || (int64_t)(TOP(a) << b) >> b == (int64_t)TOP(a));
    GIVE(a << b & op->number);
LSHR: OPERANDS(); REQUIRE(b < op->width && !(op->flags && a >> b << b != a)); GIVE(a >> b);
ASHR: OPERANDS(); REQUIRE(b < op->width && !(op->flags && a >> b << b != a)); GIVE((uint64_t)(SIGNED(a) >> b) & op->number);
AND: OPERANDS(); GIVE(a & b);
OR: OPERANDS(); REQUIRE(!(op->flags && a & b)); GIVE(a | b);
XOR: OPERANDS(); GIVE(a ^ b);
MASK: REQUIRE(!A->tag && !(op->flags && A->bits > op->number)); GIVE(A->bits & op->number);
SEXT: REQUIRE(!A->tag); GIVE((uint64_t)SIGNED(A->bits) & op->number);
MIN_MAX:
    OPERANDS();
    GIVE((op->kind >= INT_SMIN ? (int64_t)TOP(a) < (int64_t)TOP(b) : a < b) == (op->kind == INT_UMIN || op->kind == INT_SMIN) ? a : b);
COMPARISON(EQ, a == b);
COMPARISON(NE, a != b);
COMPARISON(ULT, a < b);
COMPARISON(ULE, a <= b);
COMPARISON(SLT, (int64_t)TOP(a) < (int64_t)TOP(b));
COMPARISON(SLE, (int64_t)TOP(a) <= (int64_t)TOP(b));

FLOAT(FADD32, float, +) FLOAT(FSUB32, float, -) FLOAT(FMUL32, float, *) FLOAT(FDIV32, float, /) FLOAT_COMPARISON(FCMP32, float)
FLOAT(FADD64, double, +) FLOAT(FSUB64, double, -) FLOAT(FMUL64, double, *) FLOAT(FDIV64, double, /) FLOAT_COMPARISON(FCMP64, double)
FMULADD64: {
    OPERANDS();
    double addend = to_double(AT(op->c)->bits), value = to_double(a) * to_double(b) + addend;
    REQUIRE(!AT(op->c)->tag && !isnan(value));
    REQUIRE(from_double(fma(to_double(a), to_double(b), addend)) == from_double(value));
    GIVE(from_double(value));
}
SITOFP64: REQUIRE(!A->tag); GIVE(from_double((double)SIGNED(A->bits)));
FPTOSI64: REQUIRE(!A->tag && fabs(to_double(A->bits)) < INT32_MAX); GIVE((uint64_t)(int64_t)to_double(A->bits) & low_bits(op->result_width));

ACCESSES(8) ACCESSES(16) ACCESSES(32) ACCESSES(64)
LOAD_POINTER: {
    LOCATE(readable, sizeof b);
    const tags4 *tags = (const tags4 *)(object->tags + a);
    uint32_t tag = object->tags[a];
    memcpy(&b, object->bytes + a, sizeof b);
    REQUIRE(tag ? !(tag & TAG_NOT_POINTER) && are_zero((tags[0] ^ (low_half + tag)) | (tags[1] ^ (high_half + tag))) : !b && !object->number && are_zero(tags[0] | tags[1]));
    GIVE_TAGGED(b, tag);
    NEXT();
}
STORE_POINTER: {
    uint32_t tag = B->tag;
    REQUIRE(!(tag & TAG_NOT_POINTER));
    LOCATE(writable, sizeof b);
    tags4 *tags = (tags4 *)(object->tags + a);
    memcpy(object->bytes + a, &B->bits, sizeof b);
    tags[0] = tag >= tag_of(PROVENANCE_FIRST_OBJECT) ? low_half + tag : (tags4){0};
    tags[1] = tag >= tag_of(PROVENANCE_FIRST_OBJECT) ? high_half + tag : (tags4){0};
    NEXT();
}
GEP_OFFSET: b = op->number; MOVE_POINTER();
GEP_INDEX:
    b = (uint64_t)SIGNED(B->bits);
    REQUIRE(!B->tag && (b <= INT32_MAX || (-b <= INT32_MAX && !(op->flags & FLAG_NUW))));
    b *= op->number;
    MOVE_POINTER();

MOVE: copy_slot(AT(op->dst), A); NEXT();
MOVE_JUMP: copy_slot(AT(op->dst), A); op++; GO(op->c);
SELECT: REQUIRE(!AT(op->c)->tag); copy_slot(AT(op->dst), AT(op->c)->bits ? A : B); NEXT();
NOUNDEF: REQUIRE(!(A->tag & TAG_STATE)); GIVE_TAGGED(A->bits, A->tag); NEXT();
PASS_BLOCK: REQUIRE(m->block_last_run[op->c] == m->run_number); NEXT();
JUMP: GO(op->c);
BRANCH: REQUIRE(!A->tag); if (A->bits) GO(op->b); GO(op->c);
SWITCH: REQUIRE(!A->tag); GO(switch_target(op, A->bits));

CALL: ENTER(false);
RESTRICTED_CALL: REQUIRE(m->scopes.count < m->scopes.capacity); ENTER(true);
RETURN: {
    struct frame *frame = m->frame;
    struct frame_pool *pool = &m->pools[frame->function->index];
    REQUIRE(frame->is_plain && frame->stack_mark == m->stack.count);
    if (frame->has_scope) {
        REQUIRE(!op->c || object_of(m, A->tag)->kind != OBJECT_VIEW);
        scope_lift_restriction(m, &m->scopes.items[--m->scopes.count]);
    }
    if (op->c)
        copy_slot(frame->result, A);
    fuel -= op->fuel;
    op = frame->call;
    m->frame = frame->caller;
    registers = (char *)m->frame->slots;
    frame->caller = pool->idle;
    pool->idle = frame;
    pool->active--;
    NEXT();
}
}
/* clang-format on */
