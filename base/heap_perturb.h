/*
 * Exposes passes whose result depends on the heap: those that read freed or uninitialised memory, or sort by
 * address.
 */
#pragma once

/*
 * Leaves the heap of this process full of holes, in and between which lie zeros for an even `seed` and wild
 * pointers for an odd one. It never gives the rest back, so this is for a process that ends after one run.
 */
void heap_perturb(unsigned seed);
