/* Counters behind `-stats`: `STAT("pf-dce", "instructions deleted");` adds one. Both texts are literals. */
#pragma once

#include <stdint.h>
#include <stdio.h>

struct stat_counter {
    const char *pass, *what;
    uint64_t count;
    struct stat_counter *next;
};

void stat_register(struct stat_counter *counter);
/* Prints each counter that is not zero, sorted by pass and text. */
void stats_print(FILE *out);

#define STAT_ADD(pass_name, text, amount)                                           \
    do {                                                                            \
        static struct stat_counter counter = {.pass = (pass_name), .what = (text)}; \
        uint64_t added = (amount);                                                  \
        if (added && !counter.count)                                                \
            stat_register(&counter);                                                \
        counter.count += added;                                                     \
    } while (0)
#define STAT(pass_name, text) STAT_ADD(pass_name, text, 1)
