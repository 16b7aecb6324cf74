/* What the two tables of x86 share. */
#pragma once

#include "oracles/interp/lower/simd.h"

#define SSE ""
#define SSE3 "+sse3"
#define SSSE3 "+ssse3"
#define SSE41 "+sse4.1"
#define AVX "+avx"
#define AVX2 "+avx2"
#define AVX512 "+avx512f,+avx512bw,+avx512dq,+avx512vl"
#define VBMI AVX512 ",+avx512vbmi"

#define X86(features, name, lower, kind) X86_WITH(0, features, name, lower, kind)
#define X86_WITH(immediates, features, name, lower, kind) \
    {{"x86." name, lower, kind}, features, NULL, immediates}
