#include "crashes/dedup/codegen_features.h"

#include "ir/bridge/codegen.h"
#include "ir/module.h"
#include "ir/walk.h"

/* From the most ordinary to the rarest. An operation is named by the rarest type that it touches. */
enum type_sort {
    SORT_SCALAR,
    SORT_VECTOR,
    SORT_ODD_LANES,
    SORT_ONE_LANE,
    SORT_SCALABLE,
    SORT_WIDE,
    SORT_ODD_WIDTH,
    SORT_ODD_WIDTH_VECTOR,
    SORT_LONG_FLOAT,
    SORT_HALF,
    SORT_BFLOAT
};
static const char *const sort_names[] = {
    "",           "/vector",           "/odd-lanes",  "/one-lane", "/scalable", "/wide",
    "/odd-width", "/odd-width-vector", "/long-float", "/half",     "/bfloat"};

static enum type_sort sort_of(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMHalfTypeKind: return SORT_HALF;
    case LLVMBFloatTypeKind: return SORT_BFLOAT;
    case LLVMFP128TypeKind:
    case LLVMX86_FP80TypeKind: return SORT_LONG_FLOAT;
    case LLVMScalableVectorTypeKind: return SORT_SCALABLE;
    case LLVMIntegerTypeKind: {
        unsigned width = LLVMGetIntTypeWidth(type);
        return width > 64                                        ? SORT_WIDE
               : width > 1 && (width < 8 || width & (width - 1)) ? SORT_ODD_WIDTH
                                                                 : SORT_SCALAR;
    }
    case LLVMVectorTypeKind: {
        unsigned lanes = LLVMGetVectorSize(type);
        enum type_sort lane = sort_of(LLVMGetElementType(type));
        return lane == SORT_ODD_WIDTH && lanes > 1 ? SORT_ODD_WIDTH_VECTOR
               : lanes == 1                        ? SORT_ONE_LANE
               : lane                              ? lane
               : lanes & (lanes - 1)               ? SORT_ODD_LANES
                                                   : SORT_VECTOR;
    }
    default: return SORT_SCALAR;
    }
}

/* Takes `name`. Signed and unsigned forms, and minima and maxima, mostly share their code. */
static char *family_of(char *name)
{
    static const char *const families[][2] = {{"^(shl|lshr|ashr)$", "shift"},
                                              {"^[su](div|rem)$", "division"},
                                              {"^(and|or|xor)$", "bitwise"},
                                              {"^(add|sub)$", "addition"},
                                              {"^f(add|sub|mul|div)$", "float"},
                                              {"^[sz]ext$", "extension"},
                                              {"^[su]itofp$", "int-to-float"},
                                              {"^fpto[su]i", "float-to-int"},
                                              {"^[su](?=min|max|add|sub|mul|shl|cmp)", ""},
                                              {"\\.[su](min|max)", ".\\1"},
                                              {"max", "min"},
                                              {"^fsh[lr]$", "funnel-shift"},
                                              {"^(floor|ceil|round|roundeven|rint|nearbyint)$", "rounding"}};
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        static GRegex *compiled[G_N_ELEMENTS(families)];
        if (!compiled[i])
            compiled[i] = g_regex_new(families[i][0], G_REGEX_RAW, 0, NULL);
        g_autofree char *old = name;
        name = g_regex_replace(compiled[i], old, -1, 0, families[i][1], 0, NULL);
    }
    return name;
}

static bool exceeds_runtime_library(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > 128;
}

/*
 * Narrow integers are converted by instructions, wide ones by the runtime library, and the widest by an
 * expansion in IR. Packing lanes is not unpacking them.
 */
static const char *kind_of_cast(LLVMValueRef inst)
{
    if (!LLVMIsACastInst(inst))
        return "";
    LLVMTypeRef from = LLVMTypeOf(operand(inst, 0)), to = LLVMTypeOf(inst);
    enum type_sort first = sort_of(lane_type(from)), second = sort_of(lane_type(to));
    if (inst_opcode(inst) == LLVMBitCast)
        return !lane_count(from) && lane_count(to) ? "-to-lanes" : "";
    if (LLVMGetTypeKind(lane_type(from)) != LLVMGetTypeKind(lane_type(to)) &&
        (exceeds_runtime_library(lane_type(from)) || exceeds_runtime_library(lane_type(to))))
        return "-expanded";
    return MIN(first, second) == SORT_WIDE && MAX(first, second) >= SORT_LONG_FLOAT ? "-wide" : "";
}

static char *feature_of(LLVMValueRef inst)
{
    unsigned intrinsic = inst_is_call(inst) ? LLVMGetIntrinsicID(LLVMGetCalledValue(inst)) : 0;
    g_autofree char *whole = intrinsic ? intrinsic_base_name(intrinsic) : NULL;
    g_autofree char *name =
        family_of(whole ? g_strdup(whole + strlen("llvm.")) : g_strdup(inst_opcode_name(inst)));
    enum type_sort sort = sort_of(LLVMTypeOf(inst));
    for (unsigned i = 0; i < operand_count(inst); i++)
        sort = MAX(sort, sort_of(LLVMTypeOf(operand(inst, i))));
    /* A target without half or bfloat converts them even to move them, and does so in one place for all
     * moves. */
    bool is_move =
        sort >= SORT_HALF &&
        g_regex_match_simple("^(load|store|phi|select|ret|call|freeze|bitcast|masked|.*(element|vector)$)",
                             name, G_REGEX_RAW, 0);
    return g_strconcat(is_move ? "move" : name, is_move ? "" : kind_of_cast(inst), sort_names[sort], NULL);
}

/* 0 for an operation, and more for what is less likely to matter. */
static unsigned distance_from_cause(LLVMValueRef inst)
{
    switch (inst_opcode(inst)) {
    case LLVMBr: return 4;
    case LLVMRet:
    case LLVMAlloca:
    case LLVMGetElementPtr:
    case LLVMExtractValue: return 3;
    case LLVMLoad:
    case LLVMStore:
    case LLVMPHI: return 2;
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt: return 1;
    default: return 0;
    }
}

/* The reducer keeps a convention only if the fault needs it. The operations then merely fill its registers.
 */
static void add_convention(GHashTable *features, unsigned convention)
{
    static const char *const names[] = {[LLVMFastCallConv] = "fastcc",
                                        [LLVMColdCallConv] = "coldcc",
                                        [LLVMPreserveMostCallConv] = "preserve_mostcc",
                                        [LLVMPreserveAllCallConv] = "preserve_allcc",
                                        [18] = "tailcc"};
    if (convention != LLVMCCallConv)
        g_hash_table_add(features, convention < G_N_ELEMENTS(names) && names[convention]
                                       ? g_strdup(names[convention])
                                       : g_strdup_printf("cc%u", convention));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **codegen_features_of(const char *text, bool is_reduced)
{
    g_auto(scoped_context) context = context_new();
    LLVMModuleRef module = module_from_text(context, text);
    g_autoptr(GHashTable) features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_FUNCTION(function, module)
        add_convention(features, LLVMGetFunctionCallConv(function));
    for (unsigned distance = 0; distance <= 4 && !(is_reduced && g_hash_table_size(features)); distance++)
        FOR_EACH_FUNCTION(function, module)
            FOR_EACH_INST_IN_FUNCTION(inst, function)
                if (distance_from_cause(inst) == distance)
                    g_hash_table_add(features, feature_of(inst));
    g_hash_table_add(features, g_strndup(LLVMGetTarget(module), strcspn(LLVMGetTarget(module), "-")));
    unsigned count;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(features, &count);
    qsort(names, count, sizeof *names, compare_names);
    return g_strdupv(names);
}
