/* Structs, unions, vectors, varargs, a variable-length array and a computed goto, for passes to work on. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

typedef int32_t lanes __attribute__((vector_size(16)));

struct point {
    int16_t x;
    double weight;
    unsigned kind : 3, flags : 9;
};

static struct point moved(struct point point, int by)
{
    point.x = (int16_t)(point.x + by);
    point.weight *= 2;
    point.flags ^= point.kind;
    return point;
}

static uint32_t bits_of(float value)
{
    union {
        float real;
        uint32_t bits;
    } both = {.real = value};
    return both.bits;
}

static int sum(int count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    int items[count], total = 0;
    for (int i = 0; i < count; i++)
        items[i] = va_arg(arguments, int);
    for (int i = 0; i < count; i++)
        total += items[i] * (i + 1);
    va_end(arguments);
    return total;
}

static int interpret(const char *code)
{
    static const void *const steps[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *steps[*code++ - '0'];
increment:
    value++;
    goto *steps[*code++ - '0'];
twice:
    value *= 2;
    goto *steps[*code++ - '0'];
stop:
    return value;
}

static int square(int x)
{
    return x * x;
}

static int fold(int (*step)(int), lanes items)
{
    int total = 0;
    items *= (lanes){1, 2, 3, 4};
    for (int i = 0; i < 4; i++)
        total += step(items[i]);
    return total;
}

int main(int argc, char **argv)
{
    struct point point = {.x = 1, .weight = 0.5, .kind = 5};
    for (int i = 0; i < 2 + argc; i++)
        point = moved(point, i);
    uintptr_t address = (uintptr_t)argv;
    printf("%d %g %d\n", point.x, point.weight, point.flags);                 // CHECK: 4 4 5
    printf("%x %d\n", bits_of((float)argc), sum(3, 4, 5, 6));                 // CHECK: 3f800000 32
    printf("%d %d\n", interpret("11210"), fold(square, (lanes){argc, 1, 1})); // CHECK: 5 14
    printf("%d\n", address % sizeof *argv == 0);                              // CHECK: 1
    return 0;
}
