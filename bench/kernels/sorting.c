/* Loads, stores and unpredictable branches: Shell sort. */
#include "kernel.h"

enum { COUNT = 2000 };
static unsigned items[COUNT];

static void sort(void)
{
    for (int gap = COUNT / 2; gap > 0; gap /= 2)
        for (int i = gap; i < COUNT; i++) {
            unsigned item = items[i];
            int j = i;
            for (; j >= gap && items[j - gap] > item; j -= gap)
                items[j] = items[j - gap];
            items[j] = item;
        }
}

int main(void)
{
    unsigned state = 1, sum = 0;
    for (int round = 0; round < ROUNDS(24); round++) {
        for (int i = 0; i < COUNT; i++)
            items[i] = state = state * 1664525 + 1013904223;
        sort();
        sum = sum * 31 + items[round];
    }
    return status_of(sum);
}
