#include "oracles/judge/case.h"

#include "ir/module.h"

static LLVMModuleRef build_from_bytes(const void *bytes, LLVMContextRef context)
{
    return module_parse_trusted(context, "case", (GBytes *)bytes, NULL);
}

struct test_case test_case_from_bytes(GBytes *bytes)
{
    return (struct test_case){.build = build_from_bytes, .recipe = bytes};
}
