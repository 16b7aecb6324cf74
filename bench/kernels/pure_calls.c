/* Recursion of functions that promise to leave memory alone, as most do once a pipeline has run. */
#include "kernel.h"

static unsigned char weights[64];

__attribute__((const)) static unsigned binomial(unsigned n, unsigned k)
{
    return k == 0 || k == n ? 1 : binomial(n - 1, k - 1) + binomial(n - 1, k);
}

__attribute__((pure)) static unsigned total(const unsigned char *from, unsigned count)
{
    return count == 1 ? *from : total(from, count / 2) + total(from + count / 2, count - count / 2);
}

int main(void)
{
    unsigned sum = 0;
    for (int round = 0; round < ROUNDS(1500); round++) {
        weights[round % 64] = (unsigned char)sum;
        sum = sum * 31 + binomial(9 + round % 3, 4) + total(weights, 64);
    }
    return status_of(sum);
}
