/* Idioms on memory and pointers, and calls of the C library. notation.h explains how to read them. */
#include "generators/builder/idioms/notation.h"

/* clang-format off */
static const char *const memory[] = {
    /* Words from bytes, and bytes from words */
    "zext:16(p[0]:8) | zext:16(p[1]:8) << 8", "zext:16(p[0]:8) << 8 | zext:16(p[1]:8)", "zext(p[0]) | zext(p[1]) << w", "zext(p[0]) << w | zext(p[1])", "zext(p[1]) + (zext(p[2]) << w)",
    "#32 zext:T(p[0]:8) | zext:T(p[1]:8) << 8 | zext:T(p[2]:8) << 16 | zext:T(p[3]:8) << 24", "#32 zext:T(p[0]:8) << 24 | zext:T(p[1]:8) << 16 | zext:T(p[2]:8) << 8 | zext:T(p[3]:8)",
    "#32 zext:T(p[0]:8) | zext:T(p[1]:8) << 8 | zext:T(p[2]:8) << 16", "#32 zext:T(p[0]:8) << 8 | zext:T(p[1]:8) << 16 | x", "t = p[0]; q[0] = x; zext(t) | zext(p[1]) << w", "t = p[1]; p[K & 1] = x; zext(p[0]) | zext(t) << w",
    "#32 p[0]:8 = x; p[1]:8 = x >> 8; p[2]:8 = x >> 16; p[3]:8 = x >> 24", "#32 p[0]:8 = x >> 24; p[1]:8 = x >> 16; p[2]:8 = x >> 8; p[3]:8 = x", "p[0]:H = x; p[1]:H = x >> H", "p[1]:H = x >> H; p[0]:H = x", "p[0]:H = x >> H; p[1]:H = x",
    "p[0]:H = x; t = q[0]:H; p[1]:H = x >> H; t", "p[0]:H = x; q[0]:H = a; p[1]:H = x >> H", "trunc(p[0] >> H)", "p[0] & M", "shr(p[0], K)", "trunc(p[0])", "ext(p[0])", "bswap(p[0])",
    /* Neighbours */
    "p[0] = C; p[1] = D", "p[0] = C; p[1] = C; p[2] = C; p[3] = C", "p[0] = 0; p[1] = 0; p[2] = 0; p[3] = 0", "p[0]:8 = C; p[1]:8 = D; p[2]:8 = E; p[3]:8 = 0", "p[0] = x; p[1] = x", "p[1] = x; t = p[0]; p[0] = y; t",
    "q[0] = p[0]; q[1] = p[1]", "q[0] = p[0]; q[1] = p[1]; q[2] = p[2]; q[3] = p[3]", "p[1] = p[0]; p[2] = p[1]", "t = p[0]; v = p[1]; q[0] = v; q[1] = t", "t = p[0]; p[0] = q[0]; q[0] = t", "p[0] + p[1] + p[2] + p[3]", "q[0] = op(p[0], x); q[1] = op(p[1], y)",
    /* The same place again */
    "p[0] = x; p[0]", "p[0] = x; q[0] = y; p[0]", "p[0] = x; p[K & 3]:8", "p[0] = x; p[1]:H", "p[0] = x; p[1]:H = a; p[0]", "p[0] = C; p[1]:H = D", "p[1]:H = a; p[0] = x", "p[0] = x; p[0]:H = a", "p[0] = x; p[0] = y", "p[0] = x; t = q[0]; p[0] = y; t",
    "p[0] = p[0]", "t = p[0]; q[0] = x; p[0] = t", "t = p[0]; q[0] = x; t - p[0]", "t = p[0]; t; p[0]:H", "p[x & 3] = y; p[z & 3]", "p[0] = x; p[0]:F", "p[0] = op(p[0], x)", "p[0] = op(p[0], x); p[0] = op(p[0], y)", "p[0] = p[0] & ~HUMAX | zext:T(a)", "p[0] = p[0] & ~(M << K) | (x & M) << K",
    "if (c) { p[0] = x }; p[0]", "if (p[0] != x) { p[0] = x }", "t = p[0]; if (order(x, t)) { p[0] = x }", "p[0] = x; if (c) { p[0] = y }", "p[0] = c ? x : p[0]", "c ? p[0] : q[0]", "(c ? p : q)[0]", "(c ? p : q)[0] = x; p[0]", "c ? p[1] : x", "x < 4 ? p[x] : 0", "if (c) { p[0] = x }; if (d) { p[0] = y }",
    /* Blocks */
    "fill(p, x, N, 0); p[K & 1]", "fill(p, C, P & 31, 0)", "fill(p, 0, 16, 0); p[K & 3] = x", "fill(p, C, N, 0); fill(p + N, C, K & 15, 0)", "fill(p, x, 16, 0); copy(o, p, N, 0)", "fill(o, 0, 16, 0); copy(o, p, N, 0)", "fill(p, x, y & 15, 0)",
    "transfer(o, p, P & 31, 0)", "transfer(o, p, N, 0); o[K & 1]", "copy(o, p, 16, 0); transfer(q, o + (K & 3), N, 0)", "copy(o, p, 8, 0); p[0] = x; transfer(q, o, 8, 0)", "move(p + (K & 7), p + (L & 7), N, 0)", "copy(o, S, N, 0); o[0]:8", "transfer(o, p, x & 15, 0)",
    "memcpy.inline(o, p, N, 0)", "memset.inline(p, x, N, 0)", "S[x & 1]:8", "cmp('abcdabca'[x & 7]:8, 97 + (K & 3))", "prefetch(p + C, 0, 3, 1); p[0]",
    "#vector extract(p[0], K)", "#vector p[0] = insert(p[0], e, K)", "#vector p[0] = insert(p[0], e, zext:Z(e) & 1)", "#vector permute(p[0])", "#vector p[0] = c ? x : p[0]", "#vector masked.expandload(p, c, x)", "#vector masked.expandload(p, C, x)", "#vector masked.compressstore(x, p, c)",
};

static const char *const records[] = {
    "#branches p[0] == q[0] && p[1] == q[1]", "#branches p[0] == q[0] && p[1] == q[1] && p[2] == q[2]", "#branches p[0] == q[0] && p[1] == q[1] && p[2] == q[2] && p[3] == q[3]",
    "#branches p[1] == q[1] && p[0] == q[0]", "#branches p[0] == q[0] && p[2] == q[2] && p[1] == q[1]", "#branches p[0] == q[0] && p[1] == q[1] && p[3] == q[3]", "#branches p[0] == q[1] && p[1] == q[2]", "#branches p[0] == q[0] && q[1] == p[1]",
    "#branches p[0]:32 == q[0]:32 && p[2]:16 == q[2]:16 && p[6]:8 == q[6]:8", "#branches p[0]:8 == q[0]:8 && p[1]:32 == q[1]:32 && p[1]:64 == q[1]:64", "#branches p[0] == q[0] && p[2]:H == q[2]:H", "#branches p[0] == p[2] && p[1] == p[3]",
    "#branches p[0] != q[0] || p[1] != q[1]", "#branches p[0] != q[0] || p[1] != q[1] || p[2] != q[2]", "#branches p[0] == C && p[1] == D", "#branches p[0]:8 == 97 && p[1]:8 == 98 && p[2]:8 == 0", "#branches c && p[0] == q[0] && p[1] == q[1]", "#branches p[0] == q[0] && p[1] == q[1] && x == y",
    "#branches p[0] = x; p[0] == q[0] && p[1] == q[1]", "#branches t = p[0]; v = q[0]; q[K & 1] = x; t == v && p[1] == q[1]", "#branches q[0] = p[0]; q[1] = x; p[0] == q[0] && p[1] == q[1] && p[2] == q[2]", "#branches t = p[0]; t; t == q[0] && p[1] == q[1]",
    "#branches p[0]:F == q[0]:F && p[1]:F == q[1]:F", "#branches p[0]:P == q[0]:P && p[1]:P == q[1]:P", "equal(p[0] ^ q[0] | p[1] ^ q[1], 0)", "t = p[0]; v = q[0]; t != v ? less(t, v) : less(p[1], q[1])", "t = threeway(p[0], q[0]); t != 0 ? t : threeway(p[1], q[1])",
    "equal(memcompare(p, q, P & 31), 0)", "cmp(memcmp(p, q, N), 0)", "memcmp(p, q, N) == 0 && memcmp(p + N, q + N, K & 7) == 0",
};

static const char *const pointers[] = {
    "ptrmask(p, -P)", "ptrmask(p + 7, -8)[0]:8", "ptrmask(p + (K & 15), -(1 << L % 4))", "ptrmask(ptrmask(p, C), D)", "ptrmask(p, x)", "ptrtoint(ptrmask(p, -P)) & M", "equal(ptrmask(p, C), 0)", "equal(ptrmask(p, -P), p)",
    "t = ptrmask(p + (16 + K % 8), -(1 << L % 4)); t[0]:8 = x; p[16 + N % 8]:8 = y; t[0]:8", "t = p + (16 + K % 8); v = ptrmask(t, -(1 << L % 4)); v[0]:8 = x; t[-(N % 4)]:8 = y; v[0]:8", "t = p + 17; t[-1]:8 = x; ptrmask(t, -(1 << L % 3))[0]:8 = y; t[-1]:8",
    "t = p + (x & 7); ptrmask(t, -8)[0]", "inttoptr(ptrtoint(p) & -P)", "inttoptr(ptrtoint(p) + 7 & -8)[0]:8", "inttoptr(ptrtoint(p) | 1)", "t = inttoptr(ptrtoint(p) | zext:Z(c)); inttoptr(ptrtoint(t) & -2)[0]", "p + (-ptrtoint(p) & 7)", "equal(ptrtoint(p + C) & M, 0)",
    "inttoptr(ptrtoint(p) + N)[0]:8", "ptrtoint(p + x)", "ptrtoint(inttoptr(x))", "ptrtoint:T(p)", "cmp(ptrtoint(p), ptrtoint(q))", "p + x - p", "element(p, x) - element(p, y)", "exact(shr(inbounds(element:32(p, x & 7)) - p, 2))", "p + (p + N - p)",
    "p + C + D", "inbounds(inbounds(p + (K & 15)) + -(L & 15))", "inbounds(p + x) + y", "inbounds(inbounds(p + x) + y)", "element(element(p, x), C)", "element(p, x + C)", "element(p, nowrap(x + C))", "element(p, ext:Z(x + C))", "element(p, ext:Z(nowrap(x + y)))", "p + x * P", "p + (zext:Z(x) << 2)", "element(p, -x)", "element:H(element(p, x), y)",
    "element(p, x); element(p, x + 1)", "c ? p + x : p", "c ? inbounds(p + x) : p + y", "(c ? p : q) + C", "cmp(p + x, p)", "cmp(inbounds(p + x), inbounds(p + y))", "cmp(element(p, x), element(p, y))", "cmp(inbounds(p + N), p + C)", "equal(p + x, 0)", "equal(inbounds(p + x), 0)", "cmp(p + C, q + C)", "p == q ? p : q", "p == 0 ? 0 : p[0]",
    "barrier(p)[0]", "equal(barrier(barrier2(p)), p)", "objectsize(p + N, C, D, E)", "objectsize(S, C, D, E) >= N", "#scalar is.constant(x) ? op(x, C) : op(x, C)",
};

static const char *const strings[] = {
    "strlen(S)", "strlen(s)", "cmp(strlen(s), 0)", "equal(strlen(s), 0)", "cmp(strlen(s), N)", "strlen(c ? S : R)", "s + strlen(s)", "t = strlen(s); s[0]:8 = x; t - strlen(s)", "strnlen(S, N)", "strnlen(s, K)", "strnlen(S, x)", "equal(strnlen(s, x), 0)",
    "strcmp(S, R)", "strcmp(s, S)", "strcmp(S, s)", "strcmp(s, s)", "strcmp(s, '')", "strcmp('', s)", "cmp(strcmp(s, S), 0)", "equal(strcmp(s, S), 0)", "equal(strcmp(s, r), 0)", "cmp(strcmp(S, R), 0)", "strcmp(s, 'a') <s 0",
    "memcompare(S, R, N)", "cmp(memcompare(S, R, N), 0)", "cmp(memcompare(s, S, N), 0)", "equal(memcompare(s, S, N), 0)", "memcompare(s, r, 1)", "memcompare(s, r, 0)", "memcompare(s, s, N)", "cmp(memcompare(s, r, N), 0)", "cmp(memcompare(S, R, x % (N + 1)), 0)",
    "cmp(strncmp(S, R, K), 0)", "cmp(strncmp(s, S, K), 0)", "cmp(strncmp(S, R, x), 0)", "equal(strncmp(s, S, strlen(S)), 0)",
    "strfind(S, C)", "strfind(S, x)", "strfind(s, 0)", "strfind(S, 0)", "strfind(s, C)", "strfind(S, 97)", "equal(strfind(S, x), 0)", "equal(strfind(s, x), s)", "strfind(s, 0) - s",
    "memfind(S, C, N)", "memfind(S, x, N)", "memfind(S, 97, N)", "memfind(s, x, 1)", "memfind(S, C, x % (N + 1))", "equal(memfind(S, x, N), 0)", "equal(memfind(s, x, N), s)", "memfind(s, 0, N)",
    "search(S, R)", "search(s, S)", "search(s, '')", "search(s, 'a')", "search(s, s)", "equal(search(s, r), s)", "equal(search(s, S), 0)", "span(S, R)", "span(s, S)", "span(s, '')", "span('', s)",
    "strcopy(o, S)", "strcopy(o, s)", "strcopy(o, '')", "strcopy(o, S); strlen(o)", "strcpy(o, S); strcat(o, R)", "t = strcopy(o, s)", "strcopy(o, c ? S : R)", "strncopy(o, S, N)", "strncopy(o, S, K & 31)", "strncopy(o, s, N)", "strncopy(o, S, x & 15)", "strncopy(o, '', N)",
    "memcopy(o, S, N)", "memcopy(o, s, strlen(s) + 1)", "memcopy(o, p, x & 15)", "memmove(p + 1, p, N)", "memset(p, x, N)", "memset(p, C, K & 31)", "bzero(p, N)", "bcopy(p, q, N)", "memccpy(o, S, C, N)", "memccpy(o, s, 0, N)",
    "t = strdup(S); strlen(t); free(t)", "t = strndup(s, N); strcpy(o, t); free(t)", "strndup(S, K)", "parse(S)", "parse('-12a')", "parse(' +007')",
    "ctype(x)", "ctype(C)", "ctype(zext:I(trunc:8(x)))", "ctype(x & 127) != 0", "ctype(ctype2(x & 127))", "absolute(x)", "absolute(sext:I(a))", "absolute(C)", "firstset(x)", "firstset(C)", "firstset(x) + -1",
};

static const char *const runtime[] = {
    "t = printf('')", "t = printf('a')", "t = printf('ab\n')", "printf('ab\n')", "printf('a')", "t = printf('a%%\n')", "t = printf('%%')", "t = printf('%s\n', s)", "printf('%s\n', s)", "t = printf('%s', S)", "t = printf('%s', 'a%b\n')", "t = printf('%c', zext:I(x))", "printf('%c', zext:I(x))",
    "t = printf('%d\n', zext:I(x))", "t = printf('%s%s', S, s)", "t = printf('%.1f\n', fpcast:r(itofp(a)))", "t = printf('ab'); t = printf('c\n')", "t = puts(S)", "t = puts('')", "putchar(x)", "t = puts(s)",
    "t = fprintf(p, 'ab')", "fprintf(p, 'a%%')", "t = fprintf(p, '%s', s)", "t = fprintf(p, '%c', zext:I(x))", "fprintf(p, '%s', S)", "t = fputs(S, p)", "t = fputs(s, p)", "put(x, p)", "t = fwrite(S, 1, N, p)", "fwrite(s, K & 1, L & 3, p)", "t = fwrite(s, 1, 1, p); fflush(p)",
    "sprintf(o, 'ab')", "sprintf(o, 'a%%b')", "sprintf(o, '')", "sprintf(o, '%s', s)", "t = sprintf(o, '%s', s)", "sprintf(o, '%s', S)", "sprintf(o, '%c', zext:I(x))", "sprintf(o, '%d', C:I)", "sprintf(o, '%x', zext:I(x))",
    "snprintf(o, N, 'abc')", "snprintf(o, K & 7, '%s', S)", "snprintf(o, N, '%s', s)", "snprintf(o, K & 3, '%c', zext:I(x))", "snprintf(0, 0, '%s', S)", "snprintf(o, x & 7, 'ab')",
    "t = malloc(16); t[0] = x; t[0]; free(t)", "t = malloc(N); fill(t, 0, N, 0); t", "t = malloc(32); v = memset(t, C, K & 31); t", "t = malloc(16); if (t != 0) { fill(t, 0, 16, 0) }; t", "t = calloc(4, 16); t[K & 3]; free(t)", "t = calloc(N + 1, 16); t[0] = C; t",
    "t = calloc(2, 16); t[x & 1] = y; t[0]; free(t)", "t = malloc(16); t[0] = x; t = realloc(t, 32); t[0]; free(t)", "t = realloc(0, 16); t[0] = x; t", "t = aligned_alloc(16, 32); t[0] = x; ptrtoint(t) & 15; free(t)", "free(0)",
    "t = c ? malloc(16) : 0; if (t != 0) { free(t) }", "t = malloc(16); v = malloc(16); t == v; free(t); free(v)", "t = malloc(16); copy(t, p, 16, 0); p[0] = x; copy(q, t, 16, 0); free(t)", "t = malloc(16); t[0] = x; p[0]:P = t", "t = malloc((x & 3) + 1 << 4); t[0] = y; t[0]; free(t)",
    "t = _Znwm(16); t[0] = x; t[0]; _ZdlPv(t)", "t = _Znam(32); t[1] = x; t[1]; _ZdaPv(t)", "t = _Znwm(16); t[0] = x; _ZdlPvm(t, 16)", "t = _Znam(32); t[0] = x; _ZdaPvm(t, 32)",
    "p[0] = x; if (cmp(x, C)) { quit(y) }; p[0] = y", "if (y == 0) { abort() }; divrem(x, y)", "t = checked(x, y); if (second(t)) { trap() }; first(t)", "if (x >= 4 && allow.ubsan.check(1)) { ubsantrap(1) }; x",
    "if (order(x, y) && experimental.widenable.condition()) { z = op(x, y) }; z", "p[0] = x; sideeffect(); donothing(); p[0]",
};
/* clang-format on */

const struct family memory_families[] = {
    FAMILY(MEMORY_IDIOMS, MEMORY, memory),          FAMILY(RECORD_IDIOMS, MEMORY, records),
    FAMILY(POINTER_IDIOMS, MEMORY, pointers),       FAMILY(STRING_IDIOMS, LIBRARY_CALLS, strings),
    FAMILY(RUNTIME_IDIOMS, LIBRARY_CALLS, runtime), {0}};
