#include "generators/recipe.h"

#include "ir/module.h"

static LLVMModuleRef generate(const struct profile *profile, struct tape *tape, LLVMContextRef context)
{
    static const LLVMOpcode opcodes[] = {LLVMAdd, LLVMSub, LLVMMul, LLVMAnd, LLVMOr, LLVMXor};
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("generated", context);
    LLVMTypeRef type = LLVMInt8TypeInContext(context);
    LLVMValueRef function = LLVMAddFunction(module, "f", LLVMFunctionType(type, &type, 1, false));
    LLVMBuilderRef builder = literal_builder_new(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
    LLVMValueRef last = LLVMConstInt(type, tape_byte(tape), false);
    for (unsigned i = tape_between(tape, profile->min_size, profile->max_size); i && !tape_is_spent(tape);
         i--) {
        LLVMValueRef other =
            tape_chance(tape, 30) ? LLVMGetParam(function, 0) : LLVMConstInt(type, tape_byte(tape), false);
        last = LLVMBuildBinOp(builder, TAPE_PICK(tape, opcodes), last, other, "");
        inst_set_flags(last, tape_chance(tape, 10) ? FLAG_NSW : 0);
    }
    LLVMBuildRet(builder, last);
    literal_builder_free(builder);
    return module;
}

LLVMModuleRef recipe_build(const struct recipe *recipe, LLVMContextRef context, size_t *tape_bytes_read)
{
    static const uint8_t empty[1];
    const uint8_t *start = recipe->tape ? recipe->tape : empty;
    struct tape tape = {start, start + recipe->tape_bytes};
    LLVMModuleRef module = recipe->base ? module_parse_trusted(context, "seed", recipe->base, NULL)
                                        : generate(&recipe->profile, &tape, context);
    if (tape_bytes_read)
        *tape_bytes_read = (size_t)(tape.next - start);
    return module;
}

static LLVMModuleRef build_case(const void *recipe, LLVMContextRef context)
{
    return recipe_build(recipe, context, NULL);
}

struct test_case recipe_case(const struct recipe *recipe)
{
    return (struct test_case){build_case, recipe};
}
