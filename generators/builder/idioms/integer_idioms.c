/* Idioms on integers. notation.h explains how to read them. */
#include "generators/builder/idioms/notation.h"

/* clang-format off */
static const char *const bits[] = {
    /* The lowest set bit, and powers of two */
    "x & -x", "x & x - 1", "x & x + -1", "x | x + 1", "x ^ x + -1", "~x & x + -1", "~x & x + 1", "x | -x", "x - (x & -x)",
    "equal(x & x + -1, 0)", "x != 0 && (x & x + -1) == 0", "x == 0 || (x & x + -1) != 0", "equal(x & -x, x)",
    "t = x + -1; (x ^ t) > t", "equal(x & x + 1, 0)", "cmp(ctpop(x), 1)", "ctpop(x) < 2", "x != 0 && ctpop(x) < 2",
    "1 << w - ctlz(x + -1, 0)", "x > 1 ? 1 << w - ctlz(x + -1, 0) : 1", "1 << (ctlz(x, 1) ^ w - 1)", "MIN >> ctlz(x, 0)",
    "t = x + -1; t = t | t >> 1; t = t | t >> 2; t = t | t >> 4; t = t | t >> w / 4; (t | t >> w / 2) + 1",
    /* Counting */
    "t = x - (x >> 1 & -1 / 3); t = (t & -1 / 5) + (t >> 2 & -1 / 5); (t + (t >> 4) & -1 / 17) * (-1 / 255) >> w - 8",
    "#8 t = (x & 0x55) + (x >> 1 & 0x55); t = (t & 0x33) + (t >> 2 & 0x33); (t & 15) + (t >> 4)",
    "#32 t = x ^ x >> 16; t = t ^ t >> 8; t = t ^ t >> 4; t = t ^ t >> 2; (t ^ t >> 1) & 1",
    "#8 t = x ^ x >> 4; t = t ^ t >> 2; (t ^ t >> 1) & 1", "ctpop(x) & 1", "ctpop(~x)", "w - ctpop(x)", "ctpop(x & P)",
    "ctpop(~x & x + -1)", "ctpop(x | -x)", "ctpop(x) + ctpop(y)", "ctpop(x & y) + ctpop(x | y)", "cmp(ctpop(x), K)", "ctpop(ext(x))",
    "x == 0 ? w : zeros(x, 1)", "x != 0 ? zeros(x, 0) : C", "x == 0 ? 0 : cttz(x, 1) + 1", "w - 1 - ctlz(x, C)", "ctlz(x, C) ^ w - 1",
    "w - 1 - ctlz(x & -x, 0)", "cmp(zeros(x, C), K)", "equal(zeros(x, 0), w)", "zeros(x, 0) >> 5", "zeros(x | P, C)",
    "zeros(shift(C, i), D)", "cttz(-x, C)", "cttz(x & -x, C)", "zeros(ext(x), C)", "zeros(reorder(x), C)", "x >> cttz(x, C)",
    /* Byte and bit order */
    "#16 x << 8 | x >> 8", "#32 x << 24 | (x & 0xff00) << 8 | x >> 8 & 0xff00 | x >> 24",
    "#32 x << 24 | x << 8 & 0xff0000 | x >> 8 & 0xff00 | x >> 24", "(x & 255) << 8 | x >> 8 & 255",
    "#32 t = (x & -1 / 257) << 8 | x >> 8 & -1 / 257; t << 16 | t >> 16",
    "#64 t = x << 32 | x >> 32; t = (t & -1 / 65537) << 16 | t >> 16 & -1 / 65537; (t & -1 / 257) << 8 | t >> 8 & -1 / 257",
    "#8 t = x << 4 | x >> 4; t = (t & 0x33) << 2 | t >> 2 & 0x33; (t & 0x55) << 1 | t >> 1 & 0x55",
    "t = bswap(x); t = (t & -1 / 17) << 4 | t >> 4 & -1 / 17; t = (t & -1 / 5) << 2 | t >> 2 & -1 / 5; (t & -1 / 3) << 1 | t >> 1 & -1 / 3",
    "reorder(reorder2(x))", "reorder(logic(reorder(x), y))", "logic(reorder(x), reorder(y))", "reorder(shift(x, K))",
    "shift(reorder(x), K)", "cmp(reorder(x), C)", "cmp(reorder(x), reorder(y))", "trunc(reorder(zext(x)) >> w)", "reorder(x) & M",
    /* Single bits, fields and masks */
    "x >> i & 1", "equal(x & 1 << i, 0)", "x | 1 << i", "x & ~(1 << i)", "x ^ 1 << i", "equal(x >> K & 1, 0)", "equal(x & P, P)",
    "shr(x, K) & M", "(x & M << K) >> K", "x & ~(M << K) | (y & M) << K", "x & (1 << i) + -1", "x & ~(-1 << i)", "x & -1 >> w - i",
    "x >> i & (1 << j) + -1", "((x & M) ^ M + 1 >> 1) - (M + 1 >> 1)", "(x ^ P) - P", "x & ~P | (c ? P : 0)",
    "x & z | y & ~z", "(x ^ y) & z ^ y", "x & C | y & ~C", "x & C | y & D", "(x ^ y) & C ^ y", "(x & C) + (y & ~C)", "x & C | x & D",
    "x & y | x & z | y & z", "t = sext:T(c); x & t | y & ~t", "x ^ (x ^ y) & -zext:T(c)", "(x >> K & 1) << L", "-(x & 1)", "-(x >> K & 1) & y",
    "x + -1 / 255 * -1 & ~x & -1 / 255 << 7", "x ^ x >> 1", "t = (x ^ x >> K) & C; x ^ t ^ t << K",
    "(x >> K | x >> L | x) & 1", "x >> K & x >> L & 1",
    /* Alignment */
    "x + (P - 1) & -P", "(x + -1 | P - 1) + 1", "x - (x & M)", "-x & M", "(x & M) == 0 ? x : x + (M + 1) & ~M", "x + y + -1 & -y",
    "(x + C & D) + E", "x + (-x & M)",
};

static const char *const shifts[] = {
    "x << K | x >> w - K", "x >> K | x << w - K", "x << K | x >> L", "(x << K) + (x >> w - K)", "x << K ^ x >> w - K",
    "x << i | x >> w - i", "x >> i | x << w - i", "x << (i & w - 1) | x >> (-i & w - 1)", "x >> (i & w - 1) | x << (-i & w - 1)",
    "i == 0 ? x : x << i | x >> w - i", "x << K | y >> w - K", "x << i | y >> w - i", "i == 0 ? x : x << i | y >> w - i",
    "i == 0 ? y : x << w - i | y >> i", "x << i | y >> 1 >> (i ^ w - 1)", "x << (i & w - 1) | y >> (-i & w - 1)",
    "t = zext(x); trunc:T(t << K | t >> w - K)", "t = zext(x); n = zext(i); trunc:T(t << n | t >> w - n)",
    "trunc:T((zext(x) << w | zext(y)) >> K)", "funnel(x, x, C)", "funnel(x, y, C)", "funnel(x, 0, i)", "funnel(0, x, i)", "funnel(x, y, -z)",
    "funnel(x, y, z & M)", "t = funnel(x, x, K); funnel2(t, t, L)", "cmp(funnel(x, x, y), C)", "funnel(x, y, K) & C",
    "shift(shift2(x, K), L)", "shift(shift(x, K), L)", "shift(shift2(x, K), K)", "shift(shift2(x, i), i)", "shift(shift(x, i), j)",
    "x << K >>s K", "x << K >> K", "shr(x, K) << K", "x << w - 8 >>s w - 8", "x << w - H >>s w - H", "x << w - H >> w - H",
    "shr(nowrap(x << K), L)", "exact(shr(x, K)) << L", "x << w - 1 >>s w - 1", "x << w - i >>s w - i",
    "shift(op(x, C), K)", "op(shift(x, K), C)", "op(shift(x, K), shift(y, K))", "op(shift(x, i), shift(y, i))", "op(shift(x, K), shift(x, L))",
    "shift(op(shift2(x, K), y), K)", "shift(logic(shift(x, K), y), L)", "shift(C, i + K)", "shift(C, K - i)", "shift(shift2(C, i), K)",
    "shift(x, i & M)", "shift(x, i | K)", "shift(x, rem(i, P))", "i < w ? shift(x, i) : 0", "shift(x, umin(i, w - 1))",
    "x >> w - 1", "-(x >> w - 1)", "-(x >>s w - 1)", "(x >>s w - 1) & y", "shr(~x, w - 1)", "shr(x - y, w - 1)", "shr(x | -x, w - 1)", "~(~x >>s i)",
    "x * P", "x * -P", "x * (P + 1)", "x * (P - 1)", "x * (P + Q)", "x * C", "sum(x << K, x)", "sum(x << K, x << L)", "x << 1", "x + x",
    "x * (1 << i)", "(x << K) * C", "x * C << K", "(x << i) * y", "nowrap(x * P)", "nowrap(x << K)", "(1 << i) + -1", "-(1 << i)",
    "cmp(shift(x, K), C)", "cmp(shift(C, i), D)", "cmp(shift(x, i), shift(y, i))", "cmp(shift(x, K), shift(y, K))", "equal(shift(x, K) & C, D)",
    "cmp(shift(x, i), x)", "equal(x << K >>s K, x)", "cmp(nowrap(x << K), C)", "cmp(exact(shr(x, K)), C)", "equal(x >> K, 0)",
};

static const char *const min_max[] = {
    "x <s 0 ? -x : x", "x >s -1 ? x : -x", "x >s 0 ? x : -x", "x <s 0 ? x : -x", "x <s 0 ? nsw(-x) : x", "x <s 1 ? -x : x",
    "t = x >>s w - 1; (x ^ t) - t", "t = x >>s w - 1; x + t ^ t", "t = x >>s w - 1; t - (x ^ t)", "(x >>s w - 1 | 1) * x", "smax(x, -x)", "minmax(x, -x)",
    "abs(abs(x, C), D)", "abs(-x, C)", "abs(op(x, y), C)", "abs(ext(x), C)", "cmp(abs(x, D), C)", "abs(x, C) * abs(x, C)", "op(abs(x, D), C)",
    "cmp(abs(x, C), x)", "abs(x, C) <s 0", "abs(x, C) >=s 0", "-abs(x, C)",
    "order(x, y) ? x - y : y - x", "x >s y ? nsw(x - y) : nsw(y - x)", "t = x - y; t <s 0 ? -t : t", "umax(x, y) - umin(x, y)", "smax(x, y) - smin(x, y)",
    "trunc:T(abs(ext(x) - ext(y), C))", "usub.sat(x, y) | usub.sat(y, x)",
    "order(x, y) ? x : y", "order(x, y) ? y : x", "order(x, C) ? x : C", "order(x, C) ? C : x", "order(x, C) ? x : C + 1", "order(x, C) ? x : C - 1",
    "y ^ (x ^ y) & sext:T(order(x, y))", "t = x - y; y + (t & t >>s w - 1)", "t = x - y; x - (t & t >>s w - 1)", "x & ~(x >>s w - 1)", "x & x >>s w - 1",
    "x <s 0 ? 0 : x", "order(x, y) ? ext(x) : ext(y)", "order(x, y) ? ~x : ~y", "order(x, y) ? x + C : y + C",
    "minmax(minmax2(x, C), D)", "smin(smax(x, C), D)", "umax(umin(x, C), D)", "minmax(minmax2(x, y), x)", "minmax(minmax2(x, y), minmax2(x, z))",
    "minmax(minmax2(x, y), minmax3(x, y))", "minmax(minmax(x, y), z)", "x <s C ? C : x >s D ? D : x", "x < C ? C : x > D ? D : x",
    "t = less(x, C) ? C : x; greater(t, D) ? D : t", "less(x, y) ? y : greater(x, z) ? z : x", "x <s 0 ? 0 : x >s M ? M : x", "x > M ? ~x >>s w - 1 & M : x",
    "minmax(op(x, C), D)", "minmax(nowrap(x + C), D)", "minmax(op(x, z), op(y, z))", "minmax(~x, ~y)", "minmax(-x, -y)", "minmax(~x, C)", "minmax(ext(x), ext(y))", "minmax(ext(x), C)",
    "op(minmax(x, y), minmax2(x, y))", "sum(minmax(x, y), y)", "x - minmax(x, y)", "op(minmax(x, C), D)", "cmp(minmax(x, y), x)", "cmp(minmax(x, C), D)", "cmp(minmax(x, y), z)",
    "zext:T(x >s 0) - zext:T(x <s 0)", "x >>s w - 1 | zext:T(x != 0)", "x >>s w - 1 | -x >> w - 1", "x <s 0 ? -1 : zext:T(x != 0)", "x >s 0 ? 1 : x <s 0 ? -1 : 0", "x <s 0 ? -1 : 1",
    "zext:T(greater(x, y)) - zext:T(less(x, y))", "less(x, y) ? -1 : zext:T(x != y)", "x == y ? 0 : order(x, y) ? -1 : 1", "less(x, y) ? -1 : greater(x, y) ? 1 : 0",
    "greater(x, y) ? 1 : sext:T(less(x, y))", "cmp(threeway(x, y), C)", "cmp(threeway(x, y), 0)", "-threeway(x, y)", "threeway(x - y, 0)", "cmp(x == y ? C : less(x, y) ? D : E, 0)",
};

static const char *const overflow[] = {
    "x + y < x", "t = x + y; t < y; t", "x > ~y", "x + C < x", "x + 1 == 0", "x + y <s x", "x - y > x", "x < y; x - y", "cmp(x + y, x)", "cmp(x - y, x)", "cmp(nowrap(x + C), x)",
    "t = x + y; ((t ^ x) & (t ^ y)) <s 0", "t = x - y; ((x ^ y) & (x ^ t)) <s 0", "t = x + y; (x ^ y) >=s 0 && (t ^ x) <s 0", "(x + y <s x) != (y <s 0)",
    "y >s 0 ? x >s MAX - y : x <s MIN - y", "zext(x) + zext(y) > UMAX", "zext(x) + zext(y) >> w", "t = sext(x) + sext(y); t + (MAX + 1) > UMAX; trunc:T(t)",
    "t = ring(sext(x), sext(y)); t != sext(trunc:T(t))", "t = ring(sext(x), sext(y)); t >s MAX || t <s MIN", "zext(x) * zext(y) > UMAX", "t = zext(x) * zext(y); t >> w != 0; trunc:T(t)",
    "x != 0 && x * y / x != y", "equal(div(x * y, x), y)", "y != 0 && x > -1 / y", "-1 / x < y", "x > -1 / C", "x != 0 && second(umul.with.overflow(x, y))",
    "t = checked(x, y); second(t); first(t)", "second(checked(x, C))", "first(checked(x, y))", "t = checked(x, C); second(t) ? D : first(t)", "second(checked(x, x))",
    "second(checked(ext:T(a), ext:T(b)))", "t = checked(nowrap(x + C), D); second(t); first(t)", "t = x + y; v = t + zext:T(c); t < x || v < t; v",
    "t = x + y; t < x ? -1 : t", "t = x + y; t | sext:T(t < x)", "x > ~y ? -1 : x + y", "x > ~C ? -1 : x + C", "x < C ? x + D : -1", "umin(x, ~y) + y", "x == -1 ? x : x + 1", "x + zext:T(x != -1)",
    "x > y ? x - y : 0", "x < y ? 0 : x - y", "x > C ? x + -C : 0", "t = x - y; t > x ? 0 : t", "umax(x, y) - y", "x - umin(x, y)", "x == 0 ? 0 : x + -1", "x - y & sext:T(x >= y)", "x >s y ? x - y : 0",
    "trunc:T(umin(zext(x) + zext(y), UMAX))", "trunc:T(smax(zext(x) - zext(y), 0))", "trunc:T(smin(smax(sum(sext(x), sext(y)), MIN), MAX))", "trunc:T(smax(smin(ring(sext(x), sext(y)), MAX), MIN))",
    "t = sum(sext(x), sext(y)); trunc:T(t >s MAX ? MAX : t <s MIN ? MIN : t)", "t = zext(x) + zext(y); t > UMAX ? -1 : trunc:T(t)",
    "t = uadd.with.overflow(x, y); second(t) ? -1 : first(t)", "t = usub.with.overflow(x, y); second(t) ? 0 : first(t)",
    "t = sadd.with.overflow(x, y); second(t) ? (x <s 0 ? MIN : MAX) : first(t)", "t = ssub.with.overflow(x, y); v = first(t); second(t) ? v >>s w - 1 ^ MIN : v",
    "t = x + y; ((t ^ x) & (t ^ y)) <s 0 ? x >>s w - 1 ^ MAX : t", "trunc(smin(smax(x, HMIN), HMAX))", "trunc(smin(smax(x, 0), HUMAX))", "trunc(umin(x, HUMAX))", "x > HUMAX ? -1 : trunc(x)",
    "x + (HMAX + 1) > HUMAX", "sat(sat(x, C), D)", "sat(sat2(x, y), y)", "cmp(sat(x, y), x)", "cmp(sat(x, C), D)", "equal(sat(x, y), 0)", "sum(sat(x, y), y)", "sat(x, C)", "sat(ext(x), ext(y))", "shlsat(x, K)",
    "t = x << K; t >> K == x ? t : -1",
    /* Averages and the high half of a product */
    "shr(x + y, 1)", "div(x + y, 2)", "(x & y) + shr(x ^ y, 1)", "(x | y) - shr(x ^ y, 1)", "x + shr(y - x, 1)", "x + div(y - x, 2)", "shr(x, 1) + shr(y, 1) + (x & y & 1)",
    "trunc:T(shr(ext(x) + ext(y), 1))", "trunc:T(shr(ext(x) + ext(y) + 1, 1))", "shr(nowrap(x + y), 1)", "trunc:T(shr(ext(x) * ext(y), w))", "trunc:T(ext(x) * ext(y) + (1 << w - 2) >>s w - 1)",
    "t = x & (1 << w / 2) - 1; v = y & (1 << w / 2) - 1; t * v + ((x >> w / 2) * v + t * (y >> w / 2) << w / 2)",
    ("t = x & (1 << w / 2) - 1; v = y & (1 << w / 2) - 1; m = x >> w / 2; n = y >> w / 2; k = m * v + (t * v >> w / 2); "
    "m * n + (k >> w / 2) + (t * n + (k & (1 << w / 2) - 1) >> w / 2)"),
};

static const char *const division[] = {
    "divrem(x, P)", "divrem(x, -P)", "divrem(x, C)", "divrem(x, M)", "exact(div(x, P))", "exact(div(x, C))", "divrem(x, 1 << i)", "divrem(x, P << i)", "divrem(C, x)", "divrem(x, x)",
    "divrem(x, -1)", "divrem(x, MIN)", "divrem(1, x)", "divrem(x, c ? P : Q)", "divrem(x, c ? y : 0)", "divrem(c ? C : D, E)", "divrem(x, ext:T(c))",
    "x / y * y", "x /s y * y", "div(x, C) * C", "div(x, C) * D", "exact(div(x, y)) * y", "x - x / y * y", "x - x /s y * y", "x - div(x, C) * C", "x + div(x, C) * -C", "x - rem(x, y)", "x - (div(x, P) << K)",
    "x / y; x % y", "x /s y; x %s y", "div(x, C); rem(x, C)", "div(x, y) * y + rem(x, y)", "x % C + x / C % D * C", "div(x - rem(x, y), y)", "if (c) { x = x /s y + x %s y }; x", "t = div(x, y); if (c) { t = rem(x, y) }; t",
    "div(x * y, y)", "div(x * C, C)", "divrem(x * C, D)", "divrem(nowrap(x * C), D)", "divrem(nowrap(x * (C * D)), C)", "divrem(nowrap(x * y), y)", "divrem(nowrap(x << K), C)", "divrem(x * z, y * z)", "divrem(x << i, y << i)",
    "div(div(x, C), D)", "divrem(divrem2(x, C), D)", "rem(rem(x, C * D), C)", "rem(rem(x, y), y)", "div(shr(x, K), C)", "shr(div(x, C), K)", "div(div(x, y), z)", "divrem(x + C, D)", "divrem(x + y, y)", "divrem(x * C + y, C)",
    "divrem(-x, C)", "divrem(-x, -y)", "divrem(x, -x)", "-divrem(x, C)", "divrem(ext(x), ext(y))", "divrem(ext(x), C)", "trunc:T(divrem(ext(x), ext(y)))", "divrem(x & M, C)", "divrem(x & MAX, y & MAX)", "divrem(abs(x, D), C)",
    "equal(rem(x, P), 0)", "equal(rem(x, C), 0)", "cmp(rem(x, P), C)", "x %s 2 == 1", "cmp(div(x, C), D)", "cmp(div(C, x), D)", "equal(div(x, y), 0)", "cmp(rem(x, y), y)", "cmp(div(x, y), x)", "equal(div(x, C) * C, x)",
    "div(x + y + -1, y)", "div(x + (C - 1), C)", "div(x + (P - 1), P) * P", "x / y + zext:T(x % y != 0)", "t = x %s y; t <s 0 ? t + y : t", "t = x %s P; t <s 0 ? t + P : t", "(x %s C + C) %s C",
    "x /s P + sext:T(x %s P <s 0)", "x + (x >>s w - 1 >> w - K) >>s K", "(x <s 0 ? x + ((1 << K) - 1) : x) >>s K", "x + (x >> w - 1) >>s 1", "(x + 1) % y", "t = x + 1; t == y ? 0 : t", "x < y ? x : x - y", "x < y ? x : x % y",
    "y == 0 ? 0 : divrem(x, y)", "y == -1 ? -x : x /s y", "trunc:T(zext(x) * (UMAX / 3 * 2 + 1) >> w + 1)", "trunc:T(zext(x) * (UMAX / 5 * 4 + 1) >> w + 2)", "trunc:T(zext(x) * (UMAX / (C & UMAX) + 1) >> w)",
    "x * (-1 / 3 * 2 + 1) <= -1 / 3",
};

static const char *const algebra[] = {
    /* Any two or three operators, with operands in common */
    "op(x, x)", "op(x, 0)", "op(x, 1)", "op(x, -1)", "op(0, x)", "op(-1, x)", "op(x, MIN)", "op(x, ~x)", "op(x, -x)",
    "op(op(x, C), D)", "op(op2(x, C), D)", "op(op2(x, C), C)", "op(op2(C, x), D)", "op(C, op2(x, D))", "op(C, op2(D, x))", "op(op2(x, y), x)", "op(op2(x, y), y)", "op(x, op2(x, y))", "op(y, op2(x, y))",
    "op(op2(x, C), x)", "op(op2(x, y), op3(x, y))", "op(op2(x, y), op2(x, z))", "op(op2(x, z), op2(y, z))", "op(op2(x, C), op2(x, D))", "op(op2(x, C), op2(y, C))", "op(op2(x, C), op2(y, D))",
    "op(op(x, y), z)", "op(x, op(y, z))", "assoc(assoc(x, C), y)", "assoc(assoc(x, C), assoc(y, D))", "assoc(assoc(x, y), assoc(z, u))", "assoc(assoc(x, y), z); assoc(assoc(x, z), u)", "op(x, y); op(y, x)",
    /* Negation and cancellation */
    "-(-x)", "~~x", "~x + 1", "-x + -1", "~(x + -1)", "-~x", "~-x", "-(x - y)", "x + -y", "x - -y", "-x + y", "-x - y", "op(-x, -y)", "op(-x, y)", "op(-x, C)", "-op(x, C)", "-op(x, y)", "x - C", "nowrap(x - C)", "C - x",
    "op(~x, ~y)", "op(~x, y)", "op(~x, C)", "~op(x, C)", "~op(~x, y)", "~op(C, x)", "x + ~y + 1", "x + y - y", "x - y + y", "x - (x - y)", "x - (x + y)", "x + y - (x + z)", "x - y + (y - z)", "x - (y - z)", "x - y - x",
    "x ^ y ^ y", "x ^ y ^ (y ^ z)", "t = x ^ y; v = t ^ y; t ^ v; v", "nowrap(nowrap(x + C) + D)", "nowrap(nowrap(x * C) * D)", "nowrap(x - nowrap(-y))", "nowrap(x * -1)", "(x ^ MIN) + C", "(x ^ M) + C", "M - (x & M)",
    /* Distribution */
    "sum(x * y, x * z)", "sum(x * C, x * D)", "sum(x * C, x)", "sum(x * y, x)", "sum(x, y) * z", "(x + C) * D", "nowrap(nowrap(x + C) * D)", "x + x + x", "x * x - y * y", "(x + y) * (x - y)", "x * x + (x * y << 1) + y * y",
    "x * x * x * x", "(x * C + D) * x + E", "x * y + z", "nowrap(nowrap(x * y) + nowrap(x * z))", "x * C; (x + 1) * C; (x + 2) * C", "x + y * 2; x + y * 3",
    /* Boolean algebra, and its mixtures with arithmetic */
    "andor(~x, ~y)", "~andor(x, y)", "~andor(~x, ~y)", "x & ~y | ~x & y", "(x | y) & ~(x & y)", "(x | y) & (~x | ~y)", "x & y | ~(x | y)", "logic(logic2(x, y), logic3(x, y))", "logic(logic2(x, ~y), logic3(x, y))",
    "logic(logic2(x, ~y), logic2(~x, y))", "logic(x, logic2(~x, y))", "logic(x, ~logic2(x, y))", "logic(logic2(x, y), logic2(x, z))", "logic(logic2(x, y), logic3(~x, z))", "logic(logic2(x, C), D)", "logic(logic2(x, C), logic2(y, C))",
    "sum(logic(x, y), logic2(x, y))", "(x ^ y) + ((x & y) << 1)", "(x ^ y) + (x & y) * 2", "((x | y) << 1) - (x ^ y)", "x + y - logic(x, y)", "x + y - ((x & y) << 1)", "(x & ~y) + y", "(x & ~y) - (~x & y)", "sum(x, logic(x, y))", "logic(x, y) - y",
    "(x & C) + (y & D)", "(x << K) + (y & (1 << K) - 1)", "disjoint(x | C) + D", "disjoint(x | y)", "(x & ~M) + C & M", "ring(x & M, y) & M", "ring(x, y | C) & M",
    "logic(c, d)", "op(c, d)", "connect(c, connect2(!c, d))", "!connect(!c, !d)", "connect(connect2(c, d), c)",
};

static const char *const compares[] = {
    "x >=s C && x <=s D", "x >s C && x <s D", "x >= C && x <= D", "x > C && x < D", "x <s C || x >s D", "x < C || x > D", "x + -C < D", "x >=s 0 && x <s y", "x <s 0 || x >=s y", "x >=s 0 && x <s C", "x >s -1 && x <s (y & MAX)",
    "x >= y && x < z", "x - y < z - y", "x >=s 48 && x <=s 57", "(x | 32) + -97 < 26", "x + -65 < 26 || x + -97 < 26", "x >=s -C && x <=s C", "x >s C && x <s C + K",
    "connect(cmp(x, C), cmp2(x, D))", "connect(cmp(x, C), cmp2(x, C + 1))", "connect(cmp(x, y), cmp2(x, y))", "connect(cmp(x, y), cmp2(y, x))", "connect(cmp(x, C), cmp(y, C))", "connect(cmp(x, z), cmp(y, z))", "connect(cmp(x, y), cmp2(y, z))",
    "logic(cmp(x, C), cmp2(x, D))", "logic(cmp(x, y), cmp2(x, y))", "connect(cmp(x + C, D), cmp2(x, E))", "connect(equal(x, C), cmp(op(x, y), z))", "connect(equal(x, 0), order(y, x))",
    "x == C || x == D", "x == C || x == C + 1", "x == C || x == (C ^ P)", "x != C && x != D", "x == C || x == D || x == E", "x == K || x == K + 1 || x == K + 2 || x == L", "x != K && x != L && x != C", "x == 0 || x == MIN",
    "x == 0 && y == 0", "x != 0 || y != 0", "x == -1 && y == -1", "connect(x <s 0, y <s 0)", "connect(x >s -1, y >s -1)", "(x <s 0) != (y <s 0)", "x < P && y < P", "x == y && z == u", "equal(x ^ y | z ^ u, 0)", "x < y || x == y && z < u",
    "connect(equal(x & P, 0), equal(x & Q, 0))", "connect(equal(x & C, C), equal(x & D, D))", "connect(equal(x & C, D), equal2(x & E, 0))", "connect(equal(x & y, 0), equal(x & z, 0))", "trunc(x) == trunc(y) && x >> H == y >> H",
    "cmp(op(x, C), D)", "cmp(op(C, x), D)", "cmp(nowrap(ring(x, C)), D)", "cmp(x + C, D)", "cmp(x * C, D)", "cmp(x * C, 0)", "cmp(op(x, y), 0)", "cmp(x - y, 0)", "cmp(nsw(x - y), 0)", "cmp(op(x, y), x)", "cmp(op(x, C), x)", "cmp(op(x, z), op(y, z))", "cmp(op(x, C), op(y, C))",
    "cmp(nowrap(ring(x, z)), nowrap(ring(y, z)))", "cmp(x + C, y + D)", "cmp(x + 1, y)", "cmp(nowrap(x + 1), y)", "cmp(x, y + -1)", "cmp(~x, ~y)", "cmp(-x, -y)", "cmp(-x, C)", "cmp(~x, C)", "cmp(x ^ MIN, y ^ MIN)", "cmp(x ^ MIN, C)", "cmp(x * x, 0)",
    "cmp(x & M, x)", "cmp(x & ~M, 0)", "cmp(x & C, D)", "cmp(x | C, D)", "equal(x & MIN, 0)", "cmp(x & C, y & C)", "cmp(x, C)", "cmp(C, x)", "cmp(x, MIN)", "cmp(x, MAX)", "cmp(x, 0)", "cmp(x, -1)", "cmp(x, x)", "!cmp(x, y)", "cmp(x, y); cmp2(y, x)", "cmp(c, d)",
    "cmp(x, C) ? cmp2(x, D) : c", "if (cmp(x, y)) { z = zext:T(cmp2(x, y)) }; z", "if (cmp(x, C)) { y = op(x, D) }; y", "if (cmp(x, C)) { y = zext:T(cmp2(x + D, E)) }; y", "#scalar assume(order(x, C)); cmp(x, D)", "#scalar assume(order(x, C)); op(x, D)",
};

static const char *const selects[] = {
    "c ? 1 : 0", "c ? -1 : 0", "c ? 0 : 1", "c ? 0 : -1", "c ? C : D", "c ? C + 1 : C", "c ? C - 1 : C", "c ? P : 0", "c ? C : -C", "c ? x : 0", "c ? -1 : x", "c ? x : x", "!c ? x : y", "c ? -x : x", "c ? ~x : x",
    "c ? d : 0", "c ? -1 : d", "c ? d : -1", "c ? 0 : d", "c ? d : !d", "c ? c : d", "c ? cmp(x, y) : cmp2(x, y)",
    "c ? x + 1 : x", "c ? op(x, y) : x", "c ? x : op(x, C)", "c ? op(x, y) : op(x, z)", "c ? op(x, z) : op(y, z)", "c ? op(x, C) : op(x, D)", "c ? x + y : x - y", "c ? op(x, y) : 0", "c ? ext(x) : ext(y)", "c ? ext(x) : C", "c ? minmax(x, y) : minmax(x, z)",
    "op(c ? C : D, E)", "op(c ? x : C, D)", "op(x, c ? y : 0)", "op(x, c ? C : D)", "op(c ? x : y, c ? z : u)", "op(c ? x : y, c ? y : x)", "cmp(c ? C : D, E)", "cmp(c ? x : y, x)", "cmp(c ? x : C, D)", "ext(c ? x : C)", "x * (c ? 1 : -1)",
    "c ? (c ? x : y) : z", "c ? x : c ? y : z", "c ? (d ? x : y) : y", "c ? x : d ? x : y", "c ? (d ? x : y) : d ? y : x", "c ? (d ? x : y) : d ? x : z", "connect(c, d) ? x : c ? y : z", "cmp(x, C) ? y : cmp2(x, D) ? y : z",
    "x == y ? x : y", "x != y ? x : y", "x == C ? C : x", "equal(x, 0) ? 0 : op(x, y)", "x == 0 ? y : op(y, x)", "x == C ? op(x, y) : z", "x == C ? D : op(x, E)", "x == y ? 0 : op(x, y)", "x == 1 ? y : x * y", "equal(x, y) ? op(x, z) : op(y, z)", "x == 0 ? 1 : x",
    "x <s 0 ? C : D", "x <s 0 ? -1 : 0", "x <s 0 ? y : 0", "x >s -1 ? C : ~C", "x <s 0 ? x >>s i : x >> i", "cmp(x, C) ? D : E", "cmp(x, C) ? op(x, D) : E", "cmp(x, y) ? op(x, y) : x",
    "equal(x & P, 0) ? 0 : Q", "equal(x & P, 0) ? y : logic(y, Q)", "equal(x & P, 0) ? x | P : x", "equal(x & P, 0) ? x : x ^ P", "equal(x & P, 0) ? C : D", "equal(x & 1, 0) ? 0 : y", "trunc:B(x) ? y : 0",
    "x == 0 ? C : x == 1 ? D : x == 2 ? E : y", "#branches x == K ? C : x == K + 1 ? C + D : x == K + 2 ? C + 2 * D : x == K + 3 ? C + 3 * D : E", "freeze(c) ? x : y", "freeze(op(x, C))", "t = freeze(x); op(t, t)", "freeze(cmp(x, C)) ? x : C",
    "#scalar expect(zext:T(c), 1) != 0 ? x : y", "#scalar expect.with.probability(x, C, 0.75) == C ? y : z",
};

static const char *const casts[] = {
    "ext(ext2:T(a))", "trunc(trunc:T(ext(x) + C))", "trunc(ext(x))", "trunc:T(ext(a))", "ext:T(trunc(x))", "ext(trunc(x))", "ext:T(nowrap(trunc(x)))", "ext:T(trunc(x) & C)", "ext:T(op(trunc(x), C))", "nneg(zext(x))", "sext(x & MAX)", "sext(x >> K)",
    "op(ext(x), ext(y))", "op(ext(x), ext2(y))", "op(ext(x), C)", "op(ext(x), ext(a))", "op(ext(x), P << w - 1)", "trunc:T(op(ext(x), ext(y)))", "trunc:T(op(ext(x), C))", "trunc:T(shift(ext(x), K))", "trunc:T(shift(ext(x), zext(i)))", "trunc(op(ext:T(a), x))",
    "trunc:T(op(op2(ext(x), ext(y)), ext(z)))", "trunc:T(shr(ext(x) * C, K))", "trunc:T(minmax(ext(x), ext(y)))", "trunc:T(c ? ext(x) : C)", "trunc:T(abs(ext(x), C))", "trunc:T(ctpop(ext(x)))", "trunc:T(zeros(zext(x), C))",
    "ext(op(x, y))", "ext(op(x, C))", "ext(nowrap(ring(x, C)))", "ext(nowrap(x + C)) + D", "ext(~x)", "ext(-x)", "trunc(op(x, y))", "trunc(op(x, C))", "trunc(shift(x, K))", "trunc(shr(x, H))", "op(trunc(x), trunc(y))", "ext(x) & UMAX", "ext(x) & C", "shr(ext(x), K)", "shr(ext(x), w)",
    "cmp(ext(x), ext(y))", "cmp(ext(x), ext2(y))", "cmp(ext(x), C)", "cmp(ext(x), C + (1 << w))", "cmp(ext(x), UMAX)", "cmp(ext(x), ext(a))", "cmp(trunc(x), C)", "cmp(trunc(x), trunc(y))", "cmp(nowrap(trunc(x)), C)", "equal(ext:T(trunc(x)), x)", "trunc(shr(x, K)) <s 0", "cmp(ext(x) + ext(y), C)",
    "-ext:T(c)", "ext:T(c) + -1", "ext:T(c) + 1", "op(x, ext:T(c))", "op(ext:T(c), C)", "op(ext:T(c), ext2:T(d))", "ext:T(c) ^ 1", "ext:T(!c)", "cmp(ext:T(c), C)", "cmp(ext:T(c) + ext2:T(d), C)", "x * zext:T(c)", "x & sext:T(c)", "t = sext:T(c); (x ^ t) - t",
    "ext:T(x <s 0)", "ext:T(x >s -1)", "ext(x <s 0)", "ext:T(equal(x & P, 0))", "ext:T(x != 0)", "ext:T(cmp(x, C))", "trunc:B(x)", "trunc:B(x >> i)", "ext:T(trunc:B(x))",
    "zext(x) << w | zext(y)", "ext(x) << w | ext2(y)", "t = zext(x) << w | zext(y); trunc:T(t >> w); trunc:T(t)", "zext:T(trunc(x)) | x >> H << H", "zext(x) | zext(x >>s w - 1) << w", "zext:T(a) * (-1 / HUMAX)",
};

static const char *const vectors[] = {
    "#vector op(permute(x), permute(y))", "#vector op(permute(x), repermute(y))", "#vector op(permute(x), C)", "#vector op(C, permute(x))", "#vector permute(op(x, y))", "#vector permute(op(x, C))", "#vector repermute(op(permute(x), y))",
    "#vector op(shuffle(x, y), shuffle(z, u))", "#vector shuffle(op(x, y), op(z, u))", "#vector shuffle(op(x, C), op(y, D))", "#vector shuffle(op(x, C), op2(x, D))", "#vector shuffle(x + y, x - y)", "#vector shuffle(op(x, C), x)", "#vector op(shuffle(x, y), shuffle(y, x))",
    "#vector repermute(permute(x))", "#vector permute(permute(x))", "#vector repermute(shuffle(x, y))", "#vector reshuffle(shuffle(x, y), y)", "#vector reshuffle(permute(x), permute(y))", "#vector shuffle(x, x)", "#vector shuffle(x, 0)", "#vector shuffle(x, C)",
    "#vector cmp(permute(x), permute(y))", "#vector cmp(permute(x), C)", "#vector shuffle(cmp(x, y), cmp(z, u))", "#vector ext(permute(x))", "#vector shuffle(ext(x), ext(y))", "#vector trunc(permute(x))", "#vector minmax(permute(x), permute(y))", "#vector shuffle(abs(x, C), abs(y, D))",
    "#vector c ? permute(x) : permute(y)", "#vector trunc:B(C) ? x : y", "#vector x & sext:T(trunc:B(C))", "#vector op(vector.reverse(x), vector.reverse(y))", "#vector vector.reverse(op(vector.reverse(x), splat(e)))",
    "#vector op(splat(e), splat(extract(x, K)))", "#vector op(splat(e), C)", "#vector op(x, splat(e))", "#vector shift(x, splat(e))", "#vector op(x, C)", "#vector divrem(x, P)", "#vector x * P", "#vector extract(splat(e), i)", "#vector cmp(splat(e), C)",
    "#vector extract(op(x, y), K)", "#vector extract(op(x, C), K)", "#vector extract(op(x, C), zext:Z(e))", "#vector extract(cmp(x, C), K)", "#vector extract(shuffle(x, y), K)", "#vector extract(ext(x), K)", "#vector extract(c ? x : y, K)", "#vector extract(insert(x, e, K), L)", "#vector extract(insert(x, e, K), zext:Z(e))",
    "#vector op(extract(x, K), extract(y, K))", "#vector op(extract(x, K), extract(x, L))", "#vector cmp(extract(x, K), extract(y, L))", "#vector logic(cmp(extract(x, 0), C), cmp(extract(x, 1), D))",
    "#vector insert(x, extract(x, K), K)", "#vector insert(x, extract(y, K), L)", "#vector insert(insert(x, e, K), C, L)", "#vector insert(insert(x, extract(y, 1), 0), extract(y, 0), 1)", "#vector op(insert(C, e, K), D)", "#vector op(insert(x, e, K), insert(y, e, K))",
    "#vector insert(x, op(extract(x, K), e), K)", "#vector permute(insert(x, e, K))", "#vector insert(insert(insert(insert(x, e, 0), e, 1), e, 2), e, 3)", "#vector insert(op(x, y), op(e, e), K)",
    "#vector assoc(assoc(extract(x, 0), extract(x, 1)), assoc(extract(x, 2), extract(x, 3)))", "#vector t = assoc(x, slide(x, l / 2)); t = assoc(t, slide(t, l / 4)); extract(assoc(t, slide(t, l / 8)), 0)",
    "#vector t = minmax(x, slide(x, l / 2)); t = minmax(t, slide(t, l / 4)); extract(minmax(t, slide(t, l / 8)), 0)",
    "#vector reduce(permute(x))", "#vector reduce(splat(e))", "#vector reduce(ext(x))", "#vector reduce(ext:T(cmp(x, y)))", "#vector reduce(cmp(x, y))", "#vector op(reduce(x), reduce(y))", "#vector cmp(reduce(x), 0)", "#vector vector.reduce.add(ext(x) * ext(y))", "#vector reduce(op(x, C))",
    "#vector equal(whole(cmp(x, y)), 0)", "#vector equal(whole(x <s 0), -1)", "#vector trunc:32(whole(x) >> w)", "#vector whole(permute(x))", "#vector logic(whole(x), whole(y))", "#vector bitcast:T(op(whole(x), C))", "#vector whole(insert(x, e, K))",
    "#vector vector.interleave2(op(x, z), op(y, z))", "#vector t = vector.deinterleave2(x); op(first(t), second(t))", "#vector second(vector.deinterleave2(vector.interleave2(x, y)))", "#vector vector.extract(op(x, y), l / 2)",
    "#vector vector.insert(x, vector.extract(y, 0), l / 2)", "#vector op(stepvector(), splat(e))", "#vector get.active.lane.mask(e, extract(x, 0)) ? x : y", "#vector get.active.lane.mask(K:I, L:I)",
    "#sse2 #16 pshifti.w(x, K)", "#sse2 #16 pshifti.w(x, w + K % 2)", "#sse2 #16 pshifti.w(x, C)", "#sse2 #16 pshifti.w(x, e)",
    "#sse2 #16 pshift.w(x, insert(0, K, 0))", "#sse2 #16 pshift.w(x, C)", "#sse2 #16 pshift.w(x, y & M)",
    "#sse2 #32 pshifti.d(x, K)", "#sse2 #32 pshifti.d(x, w + K % 2)", "#sse2 #32 pshifti.d(x, C)", "#sse2 #32 pshifti.d(x, e)",
    "#sse2 #32 pshift.d(x, insert(0, K, 0))", "#sse2 #32 pshift.d(x, C)", "#sse2 #32 pshift.d(x, y & M)",
    "#sse2 #64 pshifti.q(x, K)", "#sse2 #64 pshifti.q(x, w + K % 2)", "#sse2 #64 pshifti.q(x, C)", "#sse2 #64 pshifti.q(x, e)",
    "#sse2 #64 pshift.q(x, insert(0, K, 0))", "#sse2 #64 pshift.q(x, C)", "#sse2 #64 pshift.q(x, y & M)",
    "#sse2 #16 pword(x, y)", "#sse2 #16 pword(x, C)", "#sse2 #16 pmadd.wd(x, C)", "#sse2 #16 packwords(x, C)", "#sse2 #16 packwords(x & M, y & M)",
    "#sse2 #32 packssdw.128(x, C)", "#sse2 #8 pavg.b(x, C)", "#sse2 #8 pmovmskb.128(sext:T(cmp(x, y)))", "#sse2 #8 cmp(pmovmskb.128(x), C)",
};

static const char *const loops[] = {
    "n = 0; while (x != 0) { x = x & x + -1; n = n + 1 }; n", "n = 0:32; while (x != 0) { n = n + 1; x = x & x + -1 }; n", "n = 0; while (x != 0) { n = n + (x & 1); x = x >> 1 }; n",
    "n = 0; k = 0; do { n = n + (x >> k & 1); k = k + 1 } while (k < w); n", "n = 0; while (x != 0) { n = n ^ x & 1; x = x >> 1 }; n",
    "n = 0; while (x != 0) { x = x >> 1; n = n + 1 }; n", "n = C; do { x = x >> 1; n = n + 1 } while (x != 0); n", "n = w; while (x != 0) { x = x << 1; n = n + -1 }; n", "n = 0:32; x = x & MAX; do { x = x >>s 1; n = n + 1 } while (x != 0); n",
    "n = 0; while (x > 1) { x = x >> 1; n = n + 1 }; n", "n = 0; do { t = x; x = x >> 1; n = n + 1 } while (t > C); n; x", "n = 0; if (x != 0) { while ((x & 1) == 0) { x = x >> 1; n = n + 1 } }; n",
    "n = 0; x = x | 1; while (x >s -1) { x = x << 1; n = n + 1 }; n; x", "n = 0; x = x | 1; t = 1 << i; do { v = x & t; x = x << 1; n = n + 1 } while (v == 0); n; x",
    "n = y; do { t = shift(x, n); v = n; n = n + 1 } while (t != 0 && n < w); v", "n = K; do { t = x >> n; n = n + 1 } while (t != 0); n", "t = 1; while (t < (x & MAX)) { t = t << 1 }; t",
    "t = 0; k = 0:32; do { t = t << 1 | x & 1; x = x >> 1; k = k + 1 } while (k < w); t",
    /* Checksums */
    "k = 0:32; do { x = (x & 1) != 0 ? x >> 1 ^ C : x >> 1; k = k + 1 } while (k < 8); x", "k = 0:8; do { t = x >> 1; x = (x & 1) == 0 ? t : t ^ C; k = k + 1 } while (k < 8); x",
    "k = 0:32; do { t = x << 1; x = x <s 0 ? t ^ C : t; k = k + 1 } while (k < 8); x", "k = 0:32; do { t = x << 1; x = x >s -1 ? t : t ^ C; k = k + 1 } while (k != w); x",
    "k = 0:32; do { t = x >> 1; x = ((x ^ y) & 1) == 0 ? t : t ^ C; y = y >> 1; k = k + 1 } while (k < 8); x",
    "k = 0:8; do { t = x >> 1; x = ((trunc(x) ^ a) & 1) == 0 ? t : t ^ C; a = a >> 1; k = k + 1 } while (k < H); x",
    "k = 0:32; do { t = x << 1; x = (x ^ y) <s 0 ? t ^ C : t; y = y << 1; k = k + 1 } while (k < 8); x", "x = x ^ zext:T(a) << w - H; k = 0:32; do { t = x << 1; x = x <s 0 ? t ^ C : t; k = k + 1 } while (k < H); x",
    "x = x ^ zext:T(a); k = 8:32; do { x = x >> 1 ^ -(x & 1) & C; k = k + -1 } while (k != 0); x", "t = C; while (s[0]:8 != 0) { t = t * D + ext:T(s[0]:8); s = s + 1 }; t",
    /* Arithmetic */
    "while (y != 0) { t = rem(x, y); x = y; y = t }; x", "t = 1; y = y & 15; while (y != 0) { t = (y & 1) != 0 ? t * x : t; x = x * x; y = y >> 1 }; t", "t = 1; k = 0; while (k < (y & 7)) { t = t * x; k = k + 1 }; t",
    "t = 0; while (y != 0) { t = (y & 1) != 0 ? assoc(t, x) : t; x = x << 1; y = y >> 1 }; t", "n = 0; do { x = div(x, 10); n = n + 1 } while (x != 0); n", "t = 0; while (x != 0) { t = t * 10 + x % 10; x = x / 10 }; t",
    "n = 0; x = x & 63; y = y | 1; while (x >= y) { x = x - y; n = n + 1 }; n; x", "t = 0; k = 0; while (less(k, x & 31)) { t = t + k; k = k + 1 }; t", "t = 0; k = 1; while (k <= (x & 15)) { t = t + k * k; k = k + 1 }; t",
    "k = 0; while (less(k, x %s 20)) { y = op(y, z); k = k + 1 }; y", "k = 0; do { y = op(y, C); k = k + 1 } while (k <= K); y", "n = 0; k = x; while (order(k, x + K)) { k = k + 3; n = n + 1 }; n; k", "k = x & 15; while (k != 0) { t = y + z; y = z; z = t; k = k + -1 }; y",
    /* Strings */
    "n = 0:Z; while (s[n]:8 != 0) { n = n + 1 }; n", "t = s; while (t[0]:8 != 0) { t = t + 1 }; t - s", "t = s; do { v = t[0]:8; t = t + 1 } while (v != 0); t", "n = 0; while (s[n]:8 != 0) { n = n + 1 }; n",
    "p[K & 7] = 0; n = 0:Z; while (p[n] != 0) { n = n + 1 }; n", "n = 0:Z; while (n < N && s[n]:8 != 0) { n = n + 1 }; n", "while (s[0]:8 != 0 && s[0]:8 != trunc:8(x)) { s = s + 1 }; s",
    "n = 0:Z; while (s[n]:8 != 0 && s[n]:8 == r[n]:8) { n = n + 1 }; zext:I(s[n]:8) - zext:I(r[n]:8)", "n = 0:Z; do { t = s[n]:8; o[n]:8 = t; n = n + 1 } while (t != 0)",
};
/* clang-format on */

const struct family integer_families[] = {FAMILY(BIT_IDIOMS, BIT_IDIOMS, bits),
                                          FAMILY(SHIFT_IDIOMS, SHIFT_IDIOMS, shifts),
                                          FAMILY(MIN_MAX_IDIOMS, MIN_MAX_IDIOMS, min_max),
                                          FAMILY(OVERFLOW_IDIOMS, OVERFLOW_IDIOMS, overflow),
                                          FAMILY(DIVISION_IDIOMS, DIVISION_IDIOMS, division),
                                          FAMILY(ALGEBRA_IDIOMS, ALGEBRA_IDIOMS, algebra),
                                          FAMILY(COMPARE_IDIOMS, COMPARE_IDIOMS, compares),
                                          FAMILY(SELECT_IDIOMS, SELECT_IDIOMS, selects),
                                          FAMILY(CAST_IDIOMS, CAST_IDIOMS, casts),
                                          FAMILY(VECTOR_IDIOMS, VECTORS, vectors),
                                          FAMILY(LOOP_IDIOMS, LOOPS, loops),
                                          {0}};
