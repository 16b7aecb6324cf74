/* Integer arithmetic: a random number generator that feeds Euclid's algorithm. */
#include "kernel.h"

int main(void)
{
    unsigned long long state = 88172645463325252ULL, sum = 0;
    for (int round = 0; round < ROUNDS(200000); round++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        unsigned a = state >> 40, b = (state & 0xffffff) + 1;
        while (b) {
            unsigned rest = a % b;
            a = b;
            b = rest;
        }
        sum = sum * 31 + a + (state >> 60);
    }
    return status_of(sum);
}
