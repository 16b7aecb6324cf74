/* The rarer formats of printf, atoi and errno give what they give natively. */
// RUN: clang -w -fno-builtin %s -lm -o %t.exe && %t.exe > %t.native
// RUN: clang -w -fno-builtin -S -emit-llvm %s -o %t.ll
// RUN: passfuzz run %t.ll | diff %t.native -
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    int count = vprintf(format, list);
    va_end(list);
    printf(" (%d)\n", count);
}

#define SHOW_ERRNO(call) (errno = 0, (void)(call), printf(#call ": %d %m\n", errno))

int main(void)
{
    printf("%f %f %Lf\n", __builtin_nan(""), -__builtin_nan(""), __builtin_nanl(""));
    signed char small = 0;
    long large = 0;
    say("%3$s %1$*2$d %4$.1Lf %1$x", 42, 6, "third", 2.5L);
    say("ab%hhn%5d%ln", &small, 1, &large);
    printf("%2$ld %1$d %3$'d\n", small, large, 1234567);
    say("%lc|%-4ls|%5.2ls|%-6p|%#b|%a", L'x', L"ab", L"xyz", (void *)16, 5, 0.1);
    say("%lc", 0x20ac);
    printf("%d %d\n", snprintf(NULL, 0, "%70000d", 1), snprintf(NULL, 0, "%.*f", 70000, 1.0));
    const char *numbers[] = {" \v-2147483648x", "+7", "-",
                             "0000000000000000000000000000000000000000000000000000000000000000012"};
    for (int i = 0; i < 4; i++)
        printf("%d\n", atoi(numbers[i])); // NOLINT(bugprone-unchecked-string-to-number-conversion)
    SHOW_ERRNO(sqrt(-1));
    SHOW_ERRNO(sqrt(NAN));
    SHOW_ERRNO(log(0));
    SHOW_ERRNO(logf(-1));
    SHOW_ERRNO(exp(1000));
    SHOW_ERRNO(exp(INFINITY));
    SHOW_ERRNO(pow(1e200, 2));
    SHOW_ERRNO(pow(-1, 0.5));
    SHOW_ERRNO(pow(0, -1));
    SHOW_ERRNO(sin(INFINITY));
    SHOW_ERRNO(acos(2));
    SHOW_ERRNO(atanh(1));
    SHOW_ERRNO(fmod(1, 0));
    SHOW_ERRNO(remainder(INFINITY, 1));
    SHOW_ERRNO(ldexp(1, 5000));
    SHOW_ERRNO(hypot(1.5e308, 1.5e308));
    SHOW_ERRNO(fma(1e200, 1e200, 0));
    SHOW_ERRNO(floor(0.5));
}
