#include "ir/float_literal.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef unsigned __int128 float_bits;

/* The special values of ppc_fp128 are those of its first double, which the low bits hold. */
static const struct float_format {
    const char *name;
    LLVMTypeRef (*type)(LLVMContextRef context);
    unsigned width, sign_bit, fraction_bits;
} formats[] = {
    {"half", LLVMHalfTypeInContext, 16, 15, 10},           {"bfloat", LLVMBFloatTypeInContext, 16, 15, 7},
    {"float", LLVMFloatTypeInContext, 32, 31, 23},         {"double", LLVMDoubleTypeInContext, 64, 63, 52},
    {"x86_fp80", LLVMX86FP80TypeInContext, 80, 79, 63},    {"fp128", LLVMFP128TypeInContext, 128, 127, 112},
    {"ppc_fp128", LLVMPPCFP128TypeInContext, 128, 63, 52},
};

static float_bits bit(unsigned index)
{
    return (float_bits)1 << index;
}

/* False if the number needs more than `width` bits. */
static bool read_hex(const char *digits, unsigned width, float_bits *value)
{
    for (*value = 0; g_ascii_isxdigit(*digits); digits++) {
        if (*value >> (width - 4))
            return false;
        *value = *value << 4 | (unsigned)g_ascii_xdigit_value(*digits);
    }
    return true;
}

static bool read_special(const struct float_format *format, const char *literal, float_bits *value)
{
    const char *payload = strstr(literal, "(0x");
    float_bits sign = bit(format->sign_bit), quiet = bit(format->fraction_bits - 1);
    bool is_signalling = literal[1] == 's';
    *value = 0;
    if (payload &&
        (!read_hex(payload + strlen("(0x"), format->fraction_bits - 1, value) || (is_signalling && !*value)))
        return false;
    *value |= (*literal == '-' ? sign : 0) | (sign - bit(format->fraction_bits)) |
              (is_signalling || literal[1] == 'i' ? 0 : quiet);
    return true;
}

static char *print_bits(const struct float_format *format, float_bits value)
{
    uint64_t low = (uint64_t)value, high = (uint64_t)(value >> 64);
    if (format->width == 128)
        return g_strdup_printf("0x%c%016lX%016lX", *format->name == 'p' ? 'M' : 'L', low, high);
    if (format->width == 80)
        return g_strdup_printf("0xK%04lX%016lX", high, low);
    if (format->width == 16)
        return g_strdup_printf("0x%c%04lX", *format->name == 'h' ? 'H' : 'R', low);
    if (format->width == 32) { /* is written as a double; converting a NaN would make it quiet */
        union {
            uint32_t bits;
            float number;
        } single = {(uint32_t)low};
        union {
            double number;
            uint64_t bits;
        } wide = {single.number};
        low = !isnan(single.number) ? wide.bits
                                    : low >> 31 << 63 | UINT64_C(0x7ff) << 52 | (low & 0x7fffff) << 29;
    }
    return g_strdup_printf("0x%016lX", low);
}

static char *round_number(const struct float_format *format, const char *literal)
{
    double number = g_ascii_strtod(literal, NULL);
    if (!strchr(literal, 'x') && (format->width == 64 || (format->width == 32 && (float)number == number)))
        return g_strdup(literal);
    LLVMContextRef context = LLVMContextCreate();
    char *typed = LLVMPrintValueToString(LLVMConstRealOfString(format->type(context), literal));
    char *rounded = g_strdup(strchr(typed, ' ') + 1);
    LLVMDisposeMessage(typed);
    LLVMContextDispose(context);
    return rounded;
}

char *float_literal_respell(const char *type, const char *literal)
{
    const struct float_format *format = formats;
    while (!g_str_equal(format->name, type))
        format++;
    if (strchr(literal, '.'))
        return round_number(format, literal);
    float_bits value;
    bool fits = *literal == 'f' ? read_hex(literal + strlen("f0x"), format->width, &value)
                                : read_special(format, literal, &value);
    return fits ? print_bits(format, value) : g_strdup(literal);
}
