/* The intrinsics of SSE2 give what the processor gives. */
// REQUIRES: x86_64
// RUN: clang -w %s -o %t.exe && %t.exe > %t.native
// RUN: clang -w -S -emit-llvm %s -o %t.ll && grep '^declare.*@llvm.x86' %t.ll | count 25
// RUN: passfuzz run %t.ll | diff %t.native -
#include <emmintrin.h>
#include <stdio.h>

static void show(__m128i v)
{
    printf("%llx %llx\n", v[0], v[1]);
}

#define SHIFT(name, lane)                            \
    show(_mm_##name##_##lane(values[i], values[j])); \
    show(_mm_##name##i_##lane(values[i], (int)values[j][0]))

int main(void)
{
    static const __m128i values[] = {{0, -1},
                                     {1, 7},
                                     {15, 0},
                                     {16, 1},
                                     {31, 2},
                                     {32, 3},
                                     {63, 4},
                                     {64, 5},
                                     {257, 0},
                                     {0x100000001, 0},
                                     {-1, 0x7fff800000ff0100},
                                     {0x8000800080008000, 0x7fffffff80000000},
                                     {0x0123456789abcdef, 0xff80ff7f007f0080}};
    enum { COUNT = sizeof values / sizeof *values };
    for (int i = 0; i < COUNT; i++) {
        printf("%x\n", _mm_movemask_epi8(values[i]));
        for (int j = 0; j < COUNT; j++) {
            SHIFT(sll, epi16);
            SHIFT(sll, epi32);
            SHIFT(sll, epi64);
            SHIFT(srl, epi16);
            SHIFT(srl, epi32);
            SHIFT(srl, epi64);
            SHIFT(sra, epi16);
            SHIFT(sra, epi32);
            show(_mm_avg_epu8(values[i], values[j]));
            show(_mm_avg_epu16(values[i], values[j]));
            show(_mm_mulhi_epi16(values[i], values[j]));
            show(_mm_mulhi_epu16(values[i], values[j]));
            show(_mm_madd_epi16(values[i], values[j]));
            show(_mm_packs_epi16(values[i], values[j]));
            show(_mm_packs_epi32(values[i], values[j]));
            show(_mm_packus_epi16(values[i], values[j]));
        }
    }
}
