/* A kernel reports through its exit status, since not every interpreter has a C library. */
#pragma once

#ifdef ONE_ROUND
#define ROUNDS(count) 1
#else
#define ROUNDS(count) (count)
#endif

static inline int status_of(unsigned long long checksum)
{
    return (int)(checksum % 97) + 3;
}
