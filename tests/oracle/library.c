/* Variable arguments, callbacks and the C library give what they give natively, before and after optimising.
 */
// RUN: clang -w %s -lm -o %t.exe && %exits 7 %t.exe one 'two words' > %t.native
// RUN: clang -w -O1 -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %exits 7 passfuzz run %t.ll one 'two words' > %t.out && diff %t.native %t.out
// RUN: opt -O2 %t.ll -o %t.bc && %exits 7 passfuzz run %t.bc one 'two words' > %t.out && diff %t.native %t.out
// RUN: passfuzz check %t.ll %t.bc | FileCheck %s
// Only `run` calls the functions that were passed to atexit.
// CHECK: compared 6 of 7 changed functions
// CHECK-NEXT: not compared (no defined run reaches the changed code): @farewell{{$}}
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct entry {
    const char *name;
    long weight, spare[2];
};

static double weigh(const char *kinds, ...)
{
    va_list list, copy;
    double total = 0;
    va_start(list, kinds);
    va_copy(copy, list);
    for (; *kinds; kinds++)
        total = 2 * total + (*kinds == 'i'   ? va_arg(copy, int)
                             : *kinds == 'd' ? va_arg(copy, double)
                             : *kinds == 'L' ? (double)va_arg(copy, long double)
                                             : (double)va_arg(copy, struct entry).weight);
    va_end(copy);
    va_end(list);
    return total;
}

static void say(const char *format, ...)
{
    char line[40];
    va_list list;
    va_start(list, format);
    int length = vsnprintf(line, sizeof line, format, list);
    va_end(list);
    fprintf(stdout, "%d: %s\n", length, line);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

static unsigned depth(unsigned count)
{
    volatile unsigned here = count;
    return count ? depth(count - 1) + (here & 1) : 0;
}

static void farewell(void)
{
    puts("farewell");
}

__attribute__((constructor)) static void greet(void)
{
    printf("hello\n");
}

int main(int argc, char **argv)
{
    struct entry entries[] = {
        {"pear", 3, {0}}, {"fig", 1, {0}}, {"apple", 4, {0}}, {"lime", 2, {0}}, {"fig", 9, {0}}};
    atexit(farewell);
    qsort(entries, 5, sizeof *entries, by_name);
    for (int i = 0; i < 5; i++)
        say("%-6s|%+4ld|%#x|%5.2s|%c", entries[i].name, entries[i].weight, i * 77, entries[i].name, 'a' + i);
    const struct entry *found =
        bsearch(&(struct entry){.name = "lime"}, entries, 5, sizeof *entries, by_name);
    printf("%.3f %e %g %hhd %llu %*d\n",
           weigh("idLeidididididid", 1, 2.5, 3.25L, *found, 1, 1.0, 2, 2.0, 3, 3.0, 4, 4.0, 5, 5.0, 6, 6.0),
           sqrt(found->weight), fmod(7.5, 2), 200, -1ULL, -4, abs(-3));
    char *text = calloc(4, 2);
    strncpy(text, "abcdefghi", 5);
    char *longer = realloc(text, 32);
    if (!longer)
        abort();
    strncat(longer, argc > 2 ? argv[2] : "none", 12);
    say("%s %zu %s %d", longer, strlen(longer), strchr(longer, 'c'), memcmp(longer, "abd", 3) < 0);
    fwrite(longer, 1, 3, stdout);
    putchar('\n');
    free(longer);
    printf("%u\n", depth(20000));
    exit(7);
}
