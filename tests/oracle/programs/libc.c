/* A program that uses setjmp, files, ctype, scanf and dates does what it does natively, before and after
 * optimising. */
// RUN: rm -rf %t && mkdir -p %t/native %t/interpreted && cd %t/native
// RUN: clang -w %s -o program && echo '12 apples' | ./program > ../expected
// RUN: cd ../interpreted && clang -w -O1 -fno-strict-aliasing -Xclang -disable-llvm-passes -S -emit-llvm %s -o ../before.ll
// RUN: echo '12 apples' | passfuzz run ../before.ll > ../output && diff ../expected ../output
// RUN: opt -O2 ../before.ll -o ../after.bc
// RUN: echo '12 apples' | passfuzz run ../after.bc > ../output && diff ../expected ../output
// The native program leaves a file behind, and the interpreted one does not.
// RUN: ls ../native/kept.txt && ls | count 0
// RUN: passfuzz check ../before.ll ../after.bc | FileCheck %s
// CHECK: agrees
// A fault that lies behind the library is caught.
// RUN: sed 's/sdiv i32 \(.*\), 4$/ashr i32 \1, 2/' ../before.ll > ../wrong.ll
// RUN: %exits 1 passfuzz check ../before.ll ../wrong.ll | FileCheck %s --check-prefix WRONG
// WRONG: --world 0,hosted
#include <ctype.h>
#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static jmp_buf *handler;

static void descend(int depth, int *visited)
{
    ++*visited;
    if (!depth)
        longjmp(*handler, *visited);
    descend(depth - 1, visited);
}

static void rethrow(int *visited)
{
    jmp_buf own, *outer = handler;
    handler = &own;
    if (setjmp(own)) {
        handler = outer;
        longjmp(*outer, 0);
    }
    descend(3, visited);
}

static void jumps(int *visited)
{
    jmp_buf buffer;
    volatile int round = 0;
    handler = &buffer;
    switch (setjmp(buffer)) {
    case 0:
        round = 1;
        rethrow(visited);
        break;
    case 1:
        round = round + 10;
        descend(2, visited);
        break;
    default: printf("round %d, visited %d\n", round, *visited); break;
    }
    handler = NULL;
}

static void characters(void)
{
    unsigned hash = 0;
    for (int c = EOF; c < 256; c++)
        hash = hash * 31 + !!isalnum(c) + 2 * !!ispunct(c) + 4 * !!isspace(c) + 8 * !!isxdigit(c) +
               16 * !!iscntrl(c) + 32 * !!(isupper)(c) + 64 * !!(isgraph)(c) + 128 * !!isblank(c) +
               (unsigned)((toupper)(c) + 3 * (tolower)(c));
    char words[] = ",one,,two three";
    for (char *word = strtok(words, ", "); word; word = strtok(NULL, ", "))
        printf("%s %d\n", word, strcasecmp(word, "THREE") > 0);
    printf("%x\n", hash);
}

/* The functions that the linter advises against are under test. */
/* NOLINTBEGIN(cert-*,bugprone-*,clang-analyzer-*) */
static void numbers(void)
{
    static const char *const texts[] = {" -12e+2x", "0x1p-2", "1e999", "99999999999999999999",
                                        " ",        "017",    "inf",   "+-1"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        char *end, *integer_end;
        errno = 0;
        double real = strtod(texts[i], &end);
        long integer = strtol(texts[i], &integer_end, 0);
        printf("%g %g '%s' %ld '%s' %d\n", real, strtof(texts[i], NULL), end, integer, integer_end, errno);
    }
    int a = 0, length = 0;
    short b = 0;
    double c = 0;
    char word[8] = "", set[8] = "";
    int count = sscanf("12345 ff,2.5 % word abc]d", "%3d%*d %hx,%lf %%%7s %7[]a-c]%n", &a, &b, &c, word, set,
                       &length);
    printf("%d: %d %d %g %s %s %d\n", count, a, b, c, word, set, length);
    printf("%d %d\n", sscanf(" ", "%d", &a), sscanf("x", "%d", &a));
    if (scanf("%d %7s", &a, word) == 2)
        printf("%d %s\n", a, word);
    srand(5);
    printf("%d\n", rand());
}

static void files(void)
{
    char line[8];
    int number = 0;
    printf("%d ", !fopen("missing.txt", "r"));
    puts(strerror(errno));
    FILE *file = fopen("first.txt", "w");
    fprintf(file, "%d\na longer line\n", -7);
    fclose(file);
    rename("first.txt", "kept.txt");
    file = fopen("kept.txt", "a+");
    fputs("end", file);
    rewind(file);
    if (fscanf(file, "%d ", &number) == 1 && number == -7)
        printf("%d\n", number / 4);
    while (fgets(line, sizeof line, file))
        printf("[%s] %ld %d\n", line, ftell(file), !!feof(file));
    fseek(file, -3, SEEK_END);
    ungetc(toupper(getc(file)), file);
    size_t count = fread(line, 2, 4, file);
    printf("%zu %.2s %d\n", count, line, remove("first.txt"));
    fclose(file);
}
/* NOLINTEND(cert-*,bugprone-*,clang-analyzer-*) */

static void dates(void)
{
    char text[64];
    struct tm date = {.tm_year = 124, .tm_mon = 1, .tm_mday = 30, .tm_hour = 5};
    time_t then = timegm(&date), later = then + 90000;
    strftime(text, sizeof text, "%a %F %T, day %j", gmtime(&later));
    printf("%s %g %d\n", text, difftime(later, then), time(NULL) > 0);
}

int main(void)
{
    int visited = 0;
    jumps(&visited);
    characters();
    numbers();
    files();
    dates();
    return 0;
}
