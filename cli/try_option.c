#include "cli/try_option.h"

#include "oracles/refine/witness.h"

bool try_option_fits(LLVMModuleRef module, const char *const *words, GError **error)
{
    g_auto(scoped_arena) arena = {0};
    const struct program *program = program_lower(&arena, module);
    const struct symbol_map *symbol_map = symbol_map_new(&arena, program, program);
    struct witness witness = {.input = input_new(&arena, symbol_map)};
    return witness_parse(&witness, symbol_map, words, error) &&
           (witness.input->call_count || fail(error, "name a function with --entry"));
}
