#include "cli/first_input.h"

#include "oracles/search/witness.h"

bool first_input_fits(LLVMModuleRef module, const char *const *words, GError **error)
{
    g_auto(scoped_arena) arena = {0};
    const struct program *program = program_lower(&arena, module);
    const struct linkage *linkage = linkage_new(&arena, program, program);
    struct witness witness = {.input = input_new(&arena, linkage)};
    return witness_parse(&witness, linkage, words, error) &&
           (witness.input->call_count || fail(error, "name a function with --entry"));
}
