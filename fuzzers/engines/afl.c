/*
 * What AFL++ needs beside target.c. Its driver for libFuzzer targets supplies persistent mode and input
 * through shared memory, and its runtime gives each guard in this section a place in the coverage map.
 */
#include "fuzzers/engines/target.h"

void __sanitizer_cov_trace_pc_guard(uint32_t *guard);

__attribute__((used, section("__sancov_guards"))) static uint32_t guards[DISCOVERY_COUNTERS];

void engine_raise_counter(unsigned counter)
{
    __sanitizer_cov_trace_pc_guard(&guards[counter]);
}
