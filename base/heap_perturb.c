#include "base/heap_perturb.h"

#include "base/random.h"

#include <glib.h>
#include <string.h>

enum { BLOCKS = 8192, WILD_BYTE = 0xa5 };

void heap_perturb(unsigned seed)
{
    static void *volatile blocks[BLOCKS];
    struct random random = {seed};
    for (size_t i = 0; i < BLOCKS; i++) {
        size_t size_bytes = 1 + random_below(&random, 16u << random_below(&random, 8));
        blocks[i] = memset(g_malloc(size_bytes), seed % 2 ? WILD_BYTE : 0, size_bytes);
    }
    for (size_t i = 0; i < BLOCKS / 4; i++) {
        uint32_t index = random_below(&random, BLOCKS);
        g_free(blocks[index]);
        blocks[index] = NULL;
    }
}
