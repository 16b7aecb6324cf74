/* The floating-point literals of LLVM 23: "+inf", "-nan(0x1)", "f0x4B800000", and inexact decimals. */
#pragma once

/* A regular expression for such a literal, and one for the types that take them. Neither has a group. */
#define FLOAT_LITERAL_PATTERN                                          \
    "(?:[-+](?:inf|qnan|s?nan\\(0x[[:xdigit:]]+\\))|f0x[[:xdigit:]]+|" \
    "[-+]?(?:0x[[:xdigit:]]+\\.[[:xdigit:]]*[pP][-+]?\\d+|\\d+\\.\\d*(?:[eE][-+]?\\d+)?))"
#define FLOAT_TYPE_PATTERN "(?:half|bfloat|float|double|x86_fp80|fp128|ppc_fp128)"

/* The literal as the linked LLVM writes it. One that does not fit its type stays. The caller frees it. */
char *float_literal_respell(const char *type, const char *literal);
