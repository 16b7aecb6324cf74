/*
 * What the libFuzzer and AFL++ targets share. An input is a tape for the default profile, so `passfuzz
 * triage` can rebuild the module of any crash file. The environment names the subject; see docs/engines.md.
 *
 * The engines' own instrumentation covers passes/. Whatever else the subject runs is seen through
 * breakpoints, which fire only once, while an engine expects an input to give the same coverage each time. So
 * a tape that reaches new blocks is given a counter of its own, and raises it whenever it runs again.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DISCOVERY_COUNTERS = 1 << 14 };

/* Each engine's file defines this. */
void engine_raise_counter(unsigned counter);

/* The entry points that both engines call. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *tape, size_t tape_bytes);
