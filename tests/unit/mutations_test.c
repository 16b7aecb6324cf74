// RUN: %unit
/* Each narrow mutation, applied alone to a small seed: its mutants are valid, and include the expected ones.
 */
#include "generators/mutator/mutations.h"
#include "ir/module.h"

enum { TAPE_BYTES = 1024, LEAST_MUTANTS = 100, MOST_MUTANTS = 20000, MAX_EXPECTED = 6 };

static const char rotate[] = "define i32 @f(i32 %x) {\n"
                             "  %l = shl i32 %x, 3\n  %r = lshr i32 %x, 29\n  %o = or i32 %l, %r\n"
                             "  ret i32 %o\n}\n";
static const char divide[] = "define i8 @f(i8 %x, i8 %y) {\n"
                             "  %q = sdiv i8 %x, 8\n  %m = and i8 %y, 7\n  %p = mul nsw i8 %q, 8\n"
                             "  %c = icmp slt i8 %p, %m\n  %s = select i1 %c, i8 %p, i8 %m\n  ret i8 %s\n}\n";
static const char clamp[] = "define i8 @f(i32 %x) {\n"
                            "  %a = call i32 @llvm.smin.i32(i32 %x, i32 127)\n"
                            "  %b = call i32 @llvm.smax.i32(i32 %a, i32 -128)\n"
                            "  %t = trunc i32 %b to i8\n  ret i8 %t\n}\n";
static const char root[] = "declare double @sqrt(double)\n"
                           "define double @f(double %x) {\n"
                           "  %r = call double @sqrt(double %x)\n  %h = fmul double %r, 2.0\n"
                           "  %d = fdiv double %h, 0.5\n  ret double %d\n}\n";
static const char reverse[] =
    "define i8 @f(<4 x i8> %v) {\n"
    "  %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>\n"
    "  %a = add <4 x i8> %s, splat (i8 5)\n"
    "  %e = extractelement <4 x i8> %a, i32 3\n  ret i8 %e\n}\n";
static const char string[] = "@s = private constant [4 x i8] c\"a%d\\00\"\n"
                             "declare i32 @memcmp(ptr, ptr, i64)\n"
                             "define i32 @f(ptr %p) {\n"
                             "  %r = call i32 @memcmp(ptr %p, ptr @s, i64 4)\n  ret i32 %r\n}\n";
static const char loop[] = "@a = global [10 x i32] zeroinitializer\n"
                           "define void @f() {\nentry:\n  br label %loop\nloop:\n"
                           "  %i = phi i32 [ 0, %entry ], [ %next, %loop ]\n"
                           "  %at = getelementptr i32, ptr @a, i32 %i\n  store i32 %i, ptr %at\n"
                           "  %next = add i32 %i, 1\n  %more = icmp ult i32 %next, 10\n"
                           "  br i1 %more, label %loop, label %done\ndone:\n  ret void\n}\n";
static const char cases[] =
    "define i8 @f(i8 %x) {\n"
    "  switch i8 %x, label %no [ i8 1, label %yes  i8 2, label %yes ]\n"
    "yes:\n  %n = call i8 @llvm.ctlz.i8(i8 %x, i1 false)\n  ret i8 %n\nno:\n  ret i8 0\n}\n";
static const char reload[] = "define i32 @f(ptr noalias %p) {\n"
                             "  %a = load i32, ptr %p\n  %b = load i32, ptr %p\n"
                             "  %s = add i32 %a, %b\n  ret i32 %s\n}\n";

static const char caller[] =
    "@v = internal global i8 1\n"
    "define internal i8 @g(i8 %x) {\n  ret i8 %x\n}\n"
    "define i8 @f() {\n  %r = call i8 @g(i8 5)\n  store i8 %r, ptr @v\n  ret i8 %r\n}\n";

/* Each expectation is a regular expression that one mutant must match. */
static const struct example {
    const char *name;
    bool (*mutation)(struct site *site);
    const char *seed, *expected[MAX_EXPECTED];
} examples[] = {
    {"one-constant", change_one_constant, divide, {"sdiv i8 %x, -128.*%q, 8\n", "%y, 127\n"}},
    {"one-lane",
     change_one_constant,
     reverse,
     {"<i8 5, i8 poison, i8 5, i8 5>", "<i8 5, i8 5, i8 -1, i8 5>"}},
    {"one-float", change_one_constant, root, {"%r, -0.0", "%r, 0x7FF0000000000000"}},
    {"complementary-shifts", change_related_constants, rotate, {"%x, 11\n.*%x, 21\n", "%x, 0\n.*%x, 32\n"}},
    {"equal-and-mask",
     change_related_constants,
     divide,
     {"%x, 64\n.*%y, 63\n.*%q, 64\n", "%x, -128\n.*%q, -128\n"}},
    {"reciprocals", change_related_constants, root, {"%r, 4.0.*%h, 2.5.*e-01"}},
    {"switch-cases", change_related_constants, cases, {"i8 127, label %yes\\s+i8 -128, label %yes"}},
    {"shift-width",
     change_width,
     rotate,
     {"@f\\(i128 %x.*shl i128 %x, 3\n.*%x, 125\n", "%x, 3\n.*lshr i7 %x, 4\n"}},
    {"cast-widths",
     change_width,
     clamp,
     {"smin.i32\\(i32 %x, i32 32767.*i32 -32768.*ret i16 %t", "smin.i64\\(i64 %x, i64 32767.*ret i16 %t",
      "smin.i64\\(i64 %x, i64 127.*ret i8 %t"}},
    {"float-type", change_width, root, {"call float @sqrtf\\(float %x\\).*fmul float %r, 2.0"}},
    {"counter-width",
     change_width,
     loop,
     {"\\[10 x i16\\].*phi i16.*getelementptr i16, ptr @a, i16 %i.*store i16 %i"}},
    {"vector-length",
     change_lanes,
     reverse,
     {"<3 x i32> <i32 2, i32 1, i32 0>.*splat \\(i8 5\\).*%a, i32 2", "<8 x i8> %a, i32 3"}},
    {"to-vector", change_lanes, clamp, {"smin.v4i32\\(<4 x i32> %x.*ret <4 x i8> %t"}},
    {"string",
     change_data,
     string,
     {"c\"a.00d.00\"", "\\[3 x i8\\] c\"a%d\"", "c\".FF%d", "c\"a%hhd", "\\[18 x i8\\].*i64 18"}},
    {"variable", change_variable, string, {"@s = (dso_local )?global", "@s = weak"}},
    {"trip-count",
     change_trip_count,
     loop,
     {"\\[259 x i32\\].*%next, 257\n", "%i, 1\n.*%next, 1\n", "icmp sle i32 %next", "%i, 4\n.*%next, 512\n"}},
    {"signedness", flip_signedness, divide, {"udiv.*mul nuw.*icmp ult", "sdiv.*mul nsw.*icmp ult"}},
    {"counterpart", use_counterpart, clamp, {"call i32 @llvm.smax.*call i32 @llvm.smin"}},
    {"library-counterpart", use_counterpart, string, {"call i32 @bcmp", "call i32 @strncmp"}},
    {"comparison",
     restate_comparison,
     divide,
     {"sge i8 %p, %m.*%c, i8 %m, i8 %p", "sgt i8 %m, %p.*%c, i8 %p, i8 %m"}},
    {"flag", toggle_flag, divide, {"sdiv exact", "mul i8", "icmp samesign"}},
    {"immediate", change_immediate, cases, {"%x, i1 true"}},
    {"attribute", drop_attribute, reload, {"@f\\(ptr %p\\)"}},
    {"use", add_use, loop, {"done:.*store i32 %next", "@use\\(i32 %i\\)"}},
    {"interference",
     add_interference,
     reload,
     {"%a = .*store i32 \\S+ ptr %0.*%b = ", "%a = .*@unknown\\(ptr %p\\).*%b = ", "%a = .*store i8.*%b = "}},
    {"barrier", add_barrier, reload, {"%a = .*@unknown\\(\\).*%b = ", "%a = .*br i1.*ret i32.*ret i32"}},
    {"offset", offset_pointer, string, {"getelementptr \\(i8, ptr @s, i64 2\\)"}},
    {"second-call", repeat_effect, caller, {"@g\\(i8 5\\).*@g\\(i8 6\\)"}},
    {"escape", escape_global, caller, {"@unknown\\(ptr @v\\)"}},
    {"denormals", change_environment, root, {"denormal-fp-math.=.preserve-sign"}},
    {"null", change_environment, reload, {"null_pointer_is_valid"}},
    {"free-operand", free_operand, rotate, {"i32 %0\\).*lshr i32 %0, 29", "shl i32 %x, %0"}},
    {"merged-parameters", merge_parameters, divide, {"and i8 %x, 7"}},
    {"data-layout", change_data_layout, reload, {"datalayout = \"E\"", "datalayout = \"e-p:32:32"}},
};

static char *mutant_text(const struct example *example, LLVMModuleRef module, uint64_t seed)
{
    uint8_t tape[TAPE_BYTES];
    tape_fill(tape, sizeof tape, seed);
    struct profile profile = profile_default();
    struct builder b;
    builder_start(&b, &profile, (struct tape){tape, tape + sizeof tape}, module);
    struct site site = {.b = &b, .function = LLVMGetNamedFunction(module, "f")};
    value_vec insts = {0};
    FOR_EACH_INST_IN_FUNCTION(inst, site.function)
        VEC_PUSH(&b.arena, &insts, inst);
    site.inst = PICK_ITEM(&b, &insts);
    example->mutation(&site);
    builder_finish(&b);
    g_autofree char *problem = module_verify(module);
    g_assert_cmpstr(problem, ==, NULL);
    return module_to_text(module);
}

static void test_example(const void *data)
{
    const struct example *example = data;
    g_autoptr(GBytes) base = g_bytes_new_static(example->seed, strlen(example->seed));
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (const char *const *expected = example->expected; *expected; expected++)
        g_ptr_array_add(missing, g_regex_new(*expected, G_REGEX_DOTALL, 0, NULL));
    for (uint64_t seed = 0; seed < (missing->len ? MOST_MUTANTS : LEAST_MUTANTS); seed++) {
        g_auto(scoped_context) context = context_new();
        g_autofree char *text = mutant_text(example, module_parse_trusted(context, "seed", base, NULL), seed);
        for (unsigned i = missing->len; i--;)
            if (g_regex_match(missing->pdata[i], text, 0, NULL))
                g_ptr_array_remove_index(missing, i);
    }
    if (missing->len)
        g_test_fail_printf("no mutant matches '%s'", g_regex_get_pattern(missing->pdata[0]));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_strconcat("/mutations/", examples[i].name, NULL);
        g_test_add_data_func(path, &examples[i], test_example);
    }
    return g_test_run();
}
