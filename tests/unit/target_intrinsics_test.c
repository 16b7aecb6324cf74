/*
 * The intrinsics of NEON and SVE give what the instructions give. This program prints a module that calls
 * each overload on many operands, and prints a checksum for each. tests/oracle/x86-*.test use it too.
 */
// RUN: %unit aarch64-linux-gnu > %t.ll && test "$(grep -c '^define void @call' %t.ll)" -gt 900
// RUN: llc -O0 -global-isel=0 -fast-isel=0 -relocation-model=pic -filetype=obj %t.ll -o %t.o
// RUN: clang --target=aarch64-linux-gnu -fuse-ld=lld -static %t.o -o %t.exe
// RUN: qemu-aarch64 -cpu max,sve-default-vector-length=16 %t.exe > %t.native
// RUN: passfuzz run --vscale 1 %t.ll | diff %t.native -
// RUN: qemu-aarch64 -cpu max,sve-default-vector-length=64 %t.exe > %t.native
// RUN: passfuzz run --vscale 4 %t.ll | diff %t.native -
#include "base/random.h"
#include "ir/attributes.h"
#include "ir/module.h"
#include "oracles/interp/modelled.h"
#include "oracles/interp/slot.h"

#include <math.h>
#include <stdio.h>

/* Operands are read from a pool for their element type, at a multiple of 16 bytes. */
enum { ROUNDS = 48, POOL_BYTES = 4096, SCRATCH_BYTES = 256, STYLE_BYTES = 32 };

static struct random generator = {1};

static uint64_t some_integer(unsigned bits, unsigned style, unsigned index)
{
    uint64_t sign = (uint64_t)1 << (bits - 1),
             edges[] = {0, 1, UINT64_MAX, sign, sign - 1, bits, bits - 1, -(uint64_t)bits};
    switch (style) {
    case 0: return edges[random_below(&generator, G_N_ELEMENTS(edges))];
    case 1: return (uint64_t)random_below(&generator, 2 * bits + 4) - bits - 2;
    case 2: return index * bits % 64 ? 0 : random_below(&generator, bits + 2); /* a count of 64 bits */
    case 3: return random_below(&generator, 70) | random_below(&generator, 70) << 8;
    default: return random_next(&generator);
    }
}

/* No signalling NaN, for which minnum may return either operand. */
static uint64_t some_float(unsigned bits, unsigned style)
{
    static const double edges[] = {0,      0,      0.5,    1,       1.5,      2.5,      0x1p31,
                                   0x1p32, 0x1p63, 0x1p64, 0x1p-20, 0x1p-140, INFINITY, NAN};
    double number = style < 2 ? edges[random_below(&generator, G_N_ELEMENTS(edges))]
                              : random_below(&generator, 1 << 30) / 3e6;
    number = random_one_in(&generator, 2) ? -number : number;
    union {
        uint64_t bits;
        double as_double;
        float as_float;
        _Float16 as_half;
    } value = {0};
    if (bits == 16)
        value.as_half = (_Float16)number;
    else if (bits == 32)
        value.as_float = (float)number;
    else
        value.as_double = number;
    return value.bits;
}

static void print_pool(const char *element, unsigned bits)
{
    unsigned count = (POOL_BYTES + SCRATCH_BYTES) * 8 / bits, style = 0;
    printf("@pool.%s = constant [%u x i%u] [", element, count, bits);
    for (unsigned i = 0; i < count; i++) {
        style = i * bits / 8 % STYLE_BYTES ? style : random_below(&generator, 6);
        uint64_t number = *element == 'i' ? some_integer(bits, style, i) : some_float(bits, style);
        printf("%si%u %" PRId64, i ? ", " : "", bits, sign_extend(number, bits));
    }
    puts("], align 16");
}

static const char *text_of(LLVMTypeRef type)
{
    char *text = LLVMPrintTypeToString(type);
    const char *kept = g_intern_string(text);
    LLVMDisposeMessage(text);
    return kept;
}

static bool is_vector(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind || LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind;
}

static LLVMTypeRef element_of(LLVMTypeRef type)
{
    return is_vector(type) ? LLVMGetElementType(type) : type;
}

static const char *with_element(LLVMTypeRef type, unsigned bits)
{
    LLVMTypeRef element = LLVMIntTypeInContext(LLVMGetTypeContext(type), bits);
    if (!is_vector(type))
        return text_of(element);
    return text_of((LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMVectorType : LLVMScalableVectorType)(
        element, LLVMGetVectorSize(type)));
}

static bool is_boolean(LLVMTypeRef type)
{
    return g_str_equal(text_of(element_of(type)), "i1");
}

/* Defines %aN. A predicate has few, some or all lanes set, and the indexes of a gather stay in bounds. */
static void print_argument(LLVMTypeRef type, unsigned n, bool is_index)
{
    bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    printf("  %%p%u = call ptr @place(ptr @pool.%s)\n", n,
           is_pointer || is_boolean(type) ? "i8" : text_of(element_of(type)));
    if (is_pointer) {
        printf("  call void @llvm.memcpy(ptr @scratch, ptr %%p%u, i64 %d, i1 false)\n", n, SCRATCH_BYTES);
        printf("  %%a%u = getelementptr i8, ptr @scratch, i64 0\n", n);
    } else if (is_boolean(type)) {
        printf("  %%b%u = load %s, ptr %%p%u, align 1\n", n, with_element(type, 8), n);
        printf("  %%m%u = trunc %s %%b%u to %s\n", n, with_element(type, 8), n, text_of(type));
        printf("  %%s%u = select i1 %%is_full, %s splat (i1 true), %s %%m%u\n", n, text_of(type),
               text_of(type), n);
        printf("  %%a%u = select i1 %%is_empty, %s zeroinitializer, %s %%s%u\n", n, text_of(type),
               text_of(type), n);
    } else {
        printf("  %%%c%u = load %s, ptr %%p%u, align 1\n", is_index ? 'b' : 'a', n, text_of(type), n);
        if (is_index)
            printf("  %%a%u = and %s %%b%u, splat (i64 15)\n", n, text_of(type), n);
    }
}

/* Adds `value` to the checksum, with all NaNs alike, and with `has_open_lanes` only the lanes active in %a0.
 */
static void print_use(LLVMTypeRef type, const char *value, bool has_open_lanes)
{
    const char *text = text_of(type), *test = with_element(type, 1);
    if (is_boolean(type)) {
        text = with_element(type, 8);
        printf("  %s.x = zext %s %s to %s\n", value, test, value, text);
    } else if (LLVMGetTypeKind(element_of(type)) != LLVMIntegerTypeKind) {
        g_autofree char *marker = is_vector(type)
                                      ? g_strdup_printf("splat (%s 123.0)", text_of(element_of(type)))
                                      : g_strdup("123.0");
        printf("  %s.nan = fcmp uno %s %s, %s\n", value, text, value, value);
        printf("  %s.x = select %s %s.nan, %s %s, %s %s\n", value, test, value, text, marker, text, value);
    } else {
        printf("  %s.x = bitcast %s %s to %s\n", value, text, value, text);
    }
    if (has_open_lanes)
        printf("  %s.y = select %s %%a0, %s %s.x, %s zeroinitializer\n", value, test, text, value, text);
    printf("  store %s %s.%c, ptr @result, align 1\n", text, value, has_open_lanes ? 'y' : 'x');
    puts("  call void @mix(ptr @result, i64 64)");
}

/* NEON's signed reductions of narrow lanes leave the upper bits of their i32 open. */
static unsigned meaningful_bits(LLVMValueRef callee)
{
    if (!g_pattern_match_simple("llvm.aarch64.neon.s*v.i32.*", value_name(callee)))
        return 0;
    unsigned bits = LLVMGetIntTypeWidth(element_of(LLVMTypeOf(LLVMGetParam(callee, 0))));
    return strstr(value_name(callee), "addlv") ? 2 * bits : bits;
}

static void print_call(LLVMValueRef callee, unsigned number, unsigned immediate)
{
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(callee));
    bool is_void = LLVMGetTypeKind(result) == LLVMVoidTypeKind;
    g_autofree char *value = g_strdup_printf("%%r%u", number);
    printf("  %s%scall %s @%s(", is_void ? "" : value, is_void ? "" : " = ", text_of(result),
           value_name(callee));
    for (unsigned i = 0; i < LLVMCountParams(callee); i++) {
        bool is_immediate = attr_get(callee, attrs_of_param(i), "immarg");
        printf("%s%s %s%u", i ? ", " : "", text_of(LLVMTypeOf(LLVMGetParam(callee, i))),
               is_immediate ? "" : "%a", is_immediate ? immediate : i);
    }
    puts(")");
    if (is_void) {
        printf("  call void @mix(ptr @scratch, i64 %d)\n", SCRATCH_BYTES);
    } else if (meaningful_bits(callee)) {
        printf("  %%low = shl i32 %s, %u\n", value, 32 - meaningful_bits(callee));
        print_use(result, "%low", false);
    } else if (LLVMGetTypeKind(result) != LLVMStructTypeKind) {
        print_use(result, value, strstr(value_name(callee), ".u.") != NULL);
    }
    for (unsigned i = 0;
         LLVMGetTypeKind(result) == LLVMStructTypeKind && i < LLVMCountStructElementTypes(result); i++) {
        g_autofree char *member = g_strdup_printf("%s.%u", value, i);
        printf("  %s = extractvalue %s %s, %u\n", member, text_of(result), value, i);
        print_use(LLVMStructGetTypeAtIndex(result, i), member, false);
    }
}

static void print_function(const struct modelled_intrinsic *intrinsic, LLVMValueRef callee, unsigned number)
{
    printf("@name%u = constant [%zu x i8] c\"%s\\00\"\n", number, strlen(value_name(callee)) + 1,
           value_name(callee));
    printf("define void @call%u(i1 %%is_full, i1 %%is_empty) \"target-features\"=\"%s\" {\n", number,
           intrinsic->features);
    bool has_immediate = false, follows_pointer = false;
    for (unsigned i = 0; i < LLVMCountParams(callee); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(callee, i));
        has_immediate |= attr_get(callee, attrs_of_param(i), "immarg") != NULL;
        print_argument(type, i, follows_pointer && LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind);
        follows_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    }
    for (unsigned i = 0; i < (!has_immediate ? 1 : intrinsic->immediates ? 32 : 8); i++)
        if (!intrinsic->immediates || intrinsic->immediates >> i & 1)
            print_call(callee, i, intrinsic->immediates ? i : random_below(&generator, 256));
    puts("  ret void\n}");
}

static void print_support(void)
{
    printf("@sum = global i64 0\n@state = global i32 1\n"
           "@result = global [64 x i8] zeroinitializer, align 16\n@scratch = global [%d x i8] "
           "zeroinitializer, align 16\n"
           "@format = constant [9 x i8] c\"%%s %%llx\\0A\\00\"\n"
           "declare i32 @printf(ptr, ...)\n"
           "define ptr @place(ptr %%pool) {\n"
           "  %%old = load i32, ptr @state\n  %%product = mul i32 %%old, 1664525\n  %%new = add i32 "
           "%%product, 1013904223\n"
           "  store i32 %%new, ptr @state\n  %%high = lshr i32 %%new, 16\n  %%offset = and i32 %%high, %d\n"
           "  %%p = getelementptr i8, ptr %%pool, i32 %%offset\n  ret ptr %%p\n}\n"
           "define void @mix(ptr %%p, i64 %%size) {\nentry:\n  br label %%loop\nloop:\n"
           "  %%i = phi i64 [0, %%entry], [%%next, %%loop]\n  %%at = getelementptr i8, ptr %%p, i64 %%i\n"
           "  %%word = load i64, ptr %%at\n  store i64 0, ptr %%at\n  %%old = load i64, ptr @sum\n"
           "  %%turned = call i64 @llvm.fshl(i64 %%old, i64 %%old, i64 23)\n  %%both = xor i64 %%turned, "
           "%%word\n"
           "  %%new = mul i64 %%both, 6364136223846793005\n  store i64 %%new, ptr @sum\n  %%next = add i64 "
           "%%i, 8\n"
           "  %%more = icmp ult i64 %%next, %%size\n  br i1 %%more, label %%loop, label %%done\ndone:\n  ret "
           "void\n}\n"
           "define void @repeat(ptr %%call, ptr %%name) {\nentry:\n  store i64 0, ptr @sum\n  br label "
           "%%loop\nloop:\n"
           "  %%i = phi i32 [0, %%entry], [%%next, %%loop]\n  %%is_full = icmp ult i32 %%i, 12\n  %%is_empty "
           "= icmp eq i32 %%i, 0\n"
           "  call void %%call(i1 %%is_full, i1 %%is_empty)\n  %%next = add i32 %%i, 1\n"
           "  %%more = icmp ult i32 %%next, %d\n  br i1 %%more, label %%loop, label %%done\ndone:\n"
           "  %%sum = load i64, ptr @sum\n  call i32 (ptr, ...) @printf(ptr @format, ptr %%name, i64 "
           "%%sum)\n  ret void\n}\n",
           SCRATCH_BYTES, POOL_BYTES - 16, ROUNDS);
    print_pool("i8", 8);
    print_pool("i16", 16);
    print_pool("i32", 32);
    print_pool("i64", 64);
    print_pool("half", 16);
    print_pool("float", 32);
    print_pool("double", 64);
}

/* The arguments are the triple, and "avx512" for the intrinsics that need that. */
int main(int argc, char **argv)
{
    llvm_start();
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    const char *prefix = g_str_has_prefix(argv[1], "x86") ? "llvm.x86." : "llvm.aarch64.";
    printf("target triple = \"%s\"\n", argv[1]);
    print_support();
    unsigned count = 0;
    const struct modelled_intrinsic *intrinsic;
    for (unsigned i = 0; (intrinsic = modelled_target_intrinsic(i)); i++) {
        if (!g_str_has_prefix(intrinsic->name, prefix) ||
            (strstr(intrinsic->features, "avx512") != NULL) != (argc > 2))
            continue;
        unsigned before = count;
        for (unsigned overload = 0; overload < TARGET_OVERLOADS; overload++) {
            LLVMTypeRef type = target_intrinsic_type(context, intrinsic->id, overload);
            LLVMValueRef callee = type ? intrinsic_declare(module, intrinsic->id, type) : NULL;
            if (type && !callee)
                g_error("%s has no overload %s", intrinsic->name, text_of(type));
            if (type)
                print_function(intrinsic, callee, count++);
        }
        g_assert_cmpuint(count, >, before);
    }
    puts("define i32 @main() {");
    for (unsigned i = 0; i < count; i++)
        printf("  call void @repeat(ptr @call%u, ptr @name%u)\n", i, i);
    puts("  ret i32 0\n}");
    return 0;
}
