// RUN: %unit
/*
 * Scalable operations and vp intrinsics against references that compute one lane at a time on fixed vectors.
 * Each must refine the other, at several values of vscale.
 *
 * Both forms see the vectors %a and %b, the mask %m and the length %n. In the texts, `$` stands for the
 * number of lanes. A reference also sees the lane %i, its elements %x and %y, whether it is switched on in
 * %on, and the number of lanes in %w.
 */
#include "oracles/interp/program.h"
#include "oracles/refine/refine.h"
#include "tests/unit/fixture.h"

#define V "<$ x i8>"
#define F "<$ x half>"
#define M "<$ x i1>"
#define AB V " %a, " V " %b"
#define ON M " %m, i32 %n"
#define CALL(name, arguments) "%r = call " V " @llvm." name "(" arguments ")\n"
#define SPLAT(scalar)                                                                                   \
    "%s = " scalar "\n%s0 = insertelement " V " poison, i8 %s, i32 0\n%r = shufflevector " V " %s0, " V \
    " poison, <$ x i32> zeroinitializer\n"
#define IF_ON(scalar) "%t = " scalar "\n%r = select i1 %on, i8 %t, i8 poison\n"
#define LANE(vector, index) "%j = " index "\n%r = extractelement " V " " vector ", i32 %j\n"
#define VP(opcode) {CALL("vp." opcode, AB ", " ON), IF_ON(opcode " i8 %x, %y")}
#define VP_CALL(name) {CALL("vp." name, AB ", " ON), IF_ON("call i8 @llvm." name "(i8 %x, i8 %y)")}
#define VP_DIVISION(opcode) \
    {CALL("vp." opcode, AB ", " ON), "%d = select i1 %on, i8 %y, i8 1\n" IF_ON(opcode " i8 %x, %d")}
#define VP_REDUCE(name, neutral, join)                                  \
    {SPLAT("call i8 @llvm.vp.reduce." name "(i8 5, " V " %a, " ON ")"), \
     "%k = select " M " %ons, " V " %a, " V " splat (i8 " neutral       \
     ")\n%t = call i8 @llvm.vector.reduce." name "(" V " %k)\n%r = " join}
/* %p holds %a and then %b. */
#define MEMORY                                                                                            \
    "%p = alloca " V ", i32 2\n%q = getelementptr " V ", ptr %p, i32 1\nstore " V " %a, ptr %p\nstore " V \
    " %b, ptr %q\n"
#define RELOAD "%r = load " V ", ptr %p\n"
#define POINTERS \
    "%steps = call <$ x i32> @llvm.stepvector()\n%ps = getelementptr i8, ptr %p, <$ x i32> %steps\n"
#define OF_BOTH(index)                                                                              \
    "%j = " index "\n%low = icmp ult i32 %j, %w\n%k = urem i32 %j, %w\n%from = select i1 %low, " AB \
    "\n%t = extractelement " V " %from, i32 %k\n"

static const struct equivalence {
    const char *tested, *reference;
} equivalences[] = {
    {"%r = mul nsw " V " %a, splat (i8 3)", "%r = mul nsw i8 %x, 3"},
    {SPLAT("call i8 @llvm.vscale()"), "%t = lshr i32 %w, 1\n%r = trunc i32 %t to i8"},
    {CALL("stepvector", ""), "%r = trunc i32 %i to i8"},
    {CALL("vector.reverse", V " %a"), "%k = sub i32 %w, 1\n" LANE("%a", "sub i32 %k, %i")},
    {CALL("vector.splice.left", AB ", i32 1"), OF_BOTH("add i32 %i, 1") "%r = add i8 %t, 0"},
    {CALL("vector.splice.right", AB ", i32 1"),
     "%l = sub i32 %w, 1\n" OF_BOTH("add i32 %i, %l") "%r = add i8 %t, 0"},
    {"%t = call <vscale x 4 x i8> @llvm.vector.interleave2(" AB
     ")\n" CALL("vector.extract", "<vscale x 4 x i8> %t, i64 2"),
     "%odd = trunc i32 %i to i1\n%from = select i1 %odd, " V " %b, " V
     " %a\n%k = add i32 %i, %w\n" LANE("%from", "lshr i32 %k, 1")},
    {"%t = call <vscale x 6 x i8> @llvm.vector.interleave3(" V " %a, " AB ")\n%u = call {" V "," V "," V
     "} @llvm.vector.deinterleave3(<vscale x 6 x i8> %t)\n%r = extractvalue {" V "," V "," V "} %u, 2",
     "%r = add i8 %y, 0"},
    {CALL("vector.insert", V " %a, <2 x i8> <i8 7, i8 7>, i64 2"),
     "%pair = lshr i32 %i, 1\n%in = icmp eq i32 %pair, 1\n%t = select i1 %in, i8 7, i8 %x\n%fits = icmp ugt "
     "i32 %w, 2\n%r = select i1 %fits, i8 %t, i8 poison"},
    {CALL("experimental.vector.compress", V " %a, " M " %m, " V " %b"),
     MEMORY "call void @llvm.masked.compressstore(" V " %a, ptr %q, " M
            " %m)\n%at = getelementptr i8, ptr %q, i32 %i\n%r = load i8, ptr %at"},
    {SPLAT("call i8 @llvm.experimental.cttz.elts(" M " %m, i1 false)"),
     "%bits = bitcast " M
     " %m to i$\n%wide = zext i$ %bits to i32\n%end = shl i32 1, %w\n%all = or i32 %wide, %end\n%t = call "
     "i32 @llvm.cttz(i32 %all, i1 true)\n%r = trunc i32 %t to i8"},
    {SPLAT("call i8 @llvm.vp.cttz.elts(" M " %m, i1 false, " ON ")"),
     "%bits = bitcast " M " %m to i$\n%wide = zext i$ %bits to i32\n%t = call i32 @llvm.cttz(i32 %wide, i1 "
     "false)\n%u = call i32 @llvm.umin(i32 %t, i32 %n)\n%r = trunc i32 %u to i8"},
    {SPLAT("call i8 @llvm.experimental.vector.extract.last.active(" V " %a, " M " %m, i8 9)"),
     "%bits = bitcast " M " %m to i$\n%wide = zext i$ %bits to i32\n%z = call i32 @llvm.ctlz(i32 %wide, i1 "
     "false)\n%j = sub i32 31, %z\n%t = extractelement " V
     " %a, i32 %j\n%any = icmp ne i32 %wide, 0\n%r = select i1 %any, i8 %t, i8 9"},
    {"%t = call " M " @llvm.experimental.vector.match(" V " %a, <2 x i8> <i8 0, i8 -1>, " M
     " %m)\n%r = zext " M " %t to " V,
     "%u = add i8 %x, 1\n%t = icmp ult i8 %u, 2\n%both = and i1 %t, %mi\n%r = zext i1 %both to i8"},
    {"%t = call " M
     " @llvm.loop.dependence.war.mask(ptr @g, ptr getelementptr (i8, ptr @g, i32 3), i64 2)\n%r = zext " M
     " %t to " V,
     "%t = icmp ult i32 %i, 2\n%r = zext i1 %t to i8"},
    {"%to = getelementptr i8, ptr @g, i32 %n\n%t = call " M
     " @llvm.loop.dependence.raw.mask(ptr %to, ptr @g, i64 1)\n%r = zext " M " %t to " V,
     "%same = icmp eq i32 %n, 0\n%t = or i1 %same, %within\n%r = zext i1 %t to i8"},
    VP("add"),
    VP("sub"),
    VP("mul"),
    VP("and"),
    VP("or"),
    VP("xor"),
    VP("shl"),
    VP("lshr"),
    VP("ashr"),
    VP_DIVISION("udiv"),
    VP_DIVISION("sdiv"),
    VP_DIVISION("urem"),
    VP_DIVISION("srem"),
    VP_CALL("smin"),
    VP_CALL("umax"),
    VP_CALL("sadd.sat"),
    VP_CALL("usub.sat"),
    {CALL("vp.abs", V " %a, i1 true, " ON), IF_ON("call i8 @llvm.abs(i8 %x, i1 true)")},
    {CALL("vp.fshl", V " %b, " AB ", " ON), IF_ON("call i8 @llvm.fshl(i8 %y, i8 %x, i8 %y)")},
    {"%t = call " M " @llvm.vp.icmp(" AB ", metadata !\"sge\", " ON ")\n" CALL("vp.sext", M " %t, " ON),
     "%c = icmp sge i8 %x, %y\n" IF_ON("sext i1 %c to i8")},
    {"%f = call " F " @llvm.vp.sitofp(" V " %a, " ON ")\n%g = call " F " @llvm.vp.fdiv(" F " %f, " F
     " splat (half 3.0), " ON ")\n" CALL("vp.fptosi", F " %g, " ON),
     "%f = sitofp i8 %x to half\n%g = fdiv half %f, 3.0\n" IF_ON("fptosi half %g to i8")},
    {"%g = sitofp " V " %a to " F "\n%t = call " M " @llvm.vp.fcmp(" F " %g, " F
     " splat (half 1.0), metadata !\"ule\", " ON ")\n%r = zext " M " %t to " V,
     "%c = icmp sle i8 %x, 1\n" IF_ON("zext i1 %c to i8")},
    VP_REDUCE("add", "0", "add i8 %t, 5"),
    VP_REDUCE("mul", "1", "mul i8 %t, 5"),
    VP_REDUCE("and", "-1", "and i8 %t, 5"),
    VP_REDUCE("xor", "0", "xor i8 %t, 5"),
    VP_REDUCE("smax", "-128", "call i8 @llvm.smax(i8 %t, i8 5)"),
    VP_REDUCE("umin", "-1", "call i8 @llvm.umin(i8 %t, i8 5)"),
    {CALL("vp.merge", M " %m, " AB ", i32 %n"), "%r = select i1 %on, i8 %x, i8 %y"},
    {CALL("experimental.vp.reverse", V " %a, " ON),
     "%k = sub i32 %n, 1\n%j = sub i32 %k, %i\n" IF_ON("extractelement " V " %a, i32 %j")},
    {"%t = call " V " @llvm.experimental.vp.splice(" AB ", i32 -1, " M
     " %m, i32 2, i32 %n)\n" CALL("vp.or", V " %t, " V " %t, " ON),
     "%j = sub i32 %i, 1\n%new = extractelement " V " %b, i32 %j\n%old = extractelement " V
     " %a, i32 1\n%first = icmp eq i32 %i, 0\n" IF_ON("select i1 %first, i8 %old, i8 %new")},
    {MEMORY CALL("vp.load", "ptr %q, " ON), IF_ON("add i8 %y, 0")},
    {MEMORY POINTERS CALL("vp.gather", "<$ x ptr> %ps, " ON), IF_ON("add i8 %x, 0")},
    {MEMORY CALL("experimental.vp.strided.load", "ptr %p, i8 2, " ON),
     OF_BOTH("shl i32 %i, 1") "%r = select i1 %on, i8 %t, i8 poison"},
    {MEMORY "call void @llvm.vp.store(" V " %b, ptr %p, " ON ")\n" RELOAD,
     "%r = select i1 %on, i8 %y, i8 %x"},
    {MEMORY POINTERS "call void @llvm.vp.scatter(" V " %b, <$ x ptr> %ps, " ON ")\n" RELOAD,
     "%r = select i1 %on, i8 %y, i8 %x"},
    {MEMORY "%ps = getelementptr i8, ptr %p, <$ x i32> zeroinitializer\ncall void "
            "@llvm.experimental.vector.histogram.add(<$ x ptr> %ps, i8 1, " M " %m)\n" RELOAD,
     "%ones = zext " M " %m to " V "\n%sum = call i8 @llvm.vector.reduce.add(" V
     " %ones)\n%first = icmp eq i32 %i, 0\n%t = select i1 %first, i8 %sum, i8 0\n%r = add i8 %x, %t"},
};

#define HEADER(name)                                                                                         \
    "define void @" name "(ptr noalias %out, <# x i8> noundef %fixed_a, <# x i8> noundef %fixed_b, <# x "    \
    "i1> noundef %fixed_m, i8 noundef %count) {\n"                                                           \
    "entry:\n%wide_count = zext i8 %count to i32\n%w = add i32 #, 0\n%bound = add i32 %w, 1\n%n = urem i32 " \
    "%wide_count, %bound\n"                                                                                  \
    "%a = call " V " @llvm.vector.insert(" V " poison, <# x i8> %fixed_a, i64 0)\n"                          \
    "%b = call " V " @llvm.vector.insert(" V " poison, <# x i8> %fixed_b, i64 0)\n"                          \
    "%m = call " M " @llvm.vector.insert(" M " poison, <# x i1> %fixed_m, i64 0)\n"

static void append_function(GString *module, const char *form, const char *body, const char *lanes,
                            const char *count)
{
    g_autoptr(GString) text = g_string_new(form);
    g_string_replace(text, "BODY", body, 0);
    g_string_replace(text, "$", lanes, 0);
    g_string_replace(text, "#", count, 0);
    g_string_append(module, text->str);
}

static char *module_text(const struct equivalence *equivalence, uint32_t vscale)
{
    g_autofree char *count = g_strdup_printf("%u", 2 * vscale);
    GString *module = g_string_new("@g = global [64 x i8] zeroinitializer\n");
    append_function(module, HEADER("f") "BODY\nstore " V " %r, ptr %out, align 1\nret void\n}\n",
                    equivalence->tested, "vscale x 2", count);
    append_function(
        module,
        HEADER("reference") "%below_n = call " M " @llvm.get.active.lane.mask(i32 0, i32 %n)\n%ons = and " M
                            " %m, %below_n\nbr label %lane\n"
                            "lane:\n%i = phi i32 [0, %entry], [%next, %lane]\n%x = extractelement " V
                            " %a, i32 %i\n%y = extractelement " V " %b, i32 %i\n"
                            "%mi = extractelement " M
                            " %m, i32 %i\n%within = icmp ult i32 %i, %n\n%on = and i1 %mi, %within\nBODY\n"
                            "%place = getelementptr i8, ptr %out, i32 %i\nstore i8 %r, ptr %place\n"
                            "%next = add i32 %i, 1\n%more = icmp ult i32 %next, %w\nbr i1 %more, label "
                            "%lane, label %exit\nexit:\nret void\n}\n",
        equivalence->reference, count, count);
    return g_string_free(module, false);
}

static void test_operations_match_their_references(void)
{
    static const struct function_pair directions[] = {{"f", "reference"}, {"reference", "f"}};
    struct refiner *refiner = refiner_new();
    for (size_t i = 0; i < G_N_ELEMENTS(equivalences); i++)
        for (uint32_t vscale = 1; vscale <= 4; vscale *= 2) {
            g_auto(scoped_context) context = context_new();
            g_auto(scoped_arena) arena = {0};
            g_autofree char *text = module_text(&equivalences[i], vscale);
            LLVMModuleRef module = LLVMGetGlobalParent(fixture_function(context, text));
            const struct refine_options options = {.effort = EFFORT_MODERATE, .seed = i, .vscale = vscale};
            struct refinement result;
            refine_functions(refiner, refine_lower(&arena, module, &options), directions, 2, &options,
                             &result);
            if (result.outcome != REFINE_AGREES)
                g_error("%s\n%s\n%s\n%s", text, result.reason ? result.reason : result.counterexample.call,
                        result.counterexample.before, result.counterexample.after);
            refinement_clear(&result);
        }
    refiner_free(refiner);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    llvm_start();
    g_test_add_func("/vector-intrinsics/references", test_operations_match_their_references);
    return g_test_run();
}
