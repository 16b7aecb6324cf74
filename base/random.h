/* Hashing and seeded random numbers (SplitMix64). Both give the same results on every machine. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_finish(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/* Adds `word` to a running hash. Pass the result through hash_finish before using only a few of its bits. */
static inline uint64_t hash_add(uint64_t hash, uint64_t word)
{
    hash = (hash + word + 0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93;
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size_bytes)
{
    for (size_t i = 0; i < size_bytes; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
    return hash_add(hash, size_bytes);
}

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    return hash_finish(random->state += 0x9e3779b97f4a7c15);
}

/* A number below `bound`, or 0 where `bound` is 0. */
static inline uint32_t random_below(struct random *random, uint32_t bound)
{
    return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

static inline bool random_one_in(struct random *random, uint32_t n)
{
    return random_below(random, n) == 0;
}
