/* What libFuzzer needs beside target.c. It finds both the section and the function by their names. */
#include "fuzzers/engines/mutate.h"
#include "fuzzers/engines/target.h"

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[DISCOVERY_COUNTERS];

void engine_raise_counter(unsigned counter)
{
    counters[counter] = 1;
}

size_t LLVMFuzzerCustomMutator(uint8_t *tape, size_t tape_bytes, size_t capacity_bytes, unsigned seed)
{
    return engine_mutate(tape, tape_bytes, capacity_bytes, seed);
}
