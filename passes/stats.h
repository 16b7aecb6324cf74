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

#define STAT(pass_name, text)                                                       \
    do {                                                                            \
        static struct stat_counter counter = {.pass = (pass_name), .what = (text)}; \
        if (counter.count++ == 0)                                                   \
            stat_register(&counter);                                                \
    } while (0)
