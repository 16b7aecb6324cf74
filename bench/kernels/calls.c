/* Calls: double recursion, and calls through a table. */
#include "kernel.h"

static unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static unsigned triangle(unsigned n)
{
    return n ? n + triangle(n - 1) : 0;
}

static unsigned (*functions[])(unsigned) = {fibonacci, triangle};

int main(void)
{
    unsigned sum = 0;
    for (int round = 0; round < ROUNDS(2400); round++)
        sum = sum * 31 + functions[round % 2](10 + round % 7);
    return status_of(sum);
}
