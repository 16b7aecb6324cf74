/*
 * The corpus of a running campaign. The parent alone adds to it, and workers read it through shared memory.
 * Entries never change or move, so "the first N entries" means the same in every process.
 *
 * Stale entries come first: those that were found with another subject. They are replayed, which adds the
 * ones that still reach something anew, and are then deleted.
 */
#pragma once

#include "generators/recipe.h"
#include "subjects/coverage/breakpoints.h"

/* Stale entries included. */
enum { CORPUS_MAX_COUNT = 2 * 16384 };

struct corpus_entry {
    const char *module_text;
    const uint32_t *blocks; /* that it was the first to reach, in that order */
    uint32_t block_count;
    bool has_recipe; /* otherwise it is a mutant, or older than the generator */
    struct profile profile;
    const uint8_t *tape;
    size_t tape_bytes;
};

/* Marks in `coverage` what the stored entries reach. The arguments must outlive the corpus. */
struct corpus *corpus_open(const char *dir, const char *subject_digest, struct coverage *coverage,
                           GError **error);
void corpus_close(struct corpus *corpus);

/* Stale entries included. */
uint32_t corpus_count(const struct corpus *corpus);
uint32_t corpus_stale_count(const struct corpus *corpus);
const struct corpus_entry *corpus_entry(const struct corpus *corpus, uint32_t index);

/* In a worker: the text for corpus_add, or NULL if the case is too large to keep or the corpus is full. */
char *corpus_describe(const struct corpus *corpus, const struct recipe *recipe, const uint32_t *blocks,
                      uint32_t block_count);
bool corpus_add(struct corpus *corpus, const char *text, GError **error);
void corpus_delete_stale(struct corpus *corpus);
