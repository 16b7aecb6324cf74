/*
 * A finding: one distinct fault, blamed and reduced. It mirrors finding.json, which docs/findings.md
 * describes. A finding owns all its strings.
 */
#pragma once

#include "base/error.h"
#include "crashes/store/repro_config.h"

#include <jansson.h>

enum { FINDING_FORMAT = 1 };

/* The files that passfuzz writes in a finding's folder, and then NULL. All others are the user's. */
extern const char *const finding_files[];

struct finding {
    char *id;        /* the folder's name: the pass, the verdict and a hash of the signature */
    char *signature; /* equal for two cases that count as the same fault */
    char **features; /* the features of reduced.ll that the signature is made of, sorted */
    enum verdict verdict;
    char *reason, *key, *detail; /* as in a judgement; `detail` may be NULL */
    char *pass;                  /* the guilty one */
    char *pipeline;              /* shows the fault on reduced.ll */
    char **forced_options;   /* that reduced.ll carries, as stock opt needs them; see subjects/forcing.h */
    char *original_pipeline; /* shows it on before.ll */
    char *version;           /* of the subject's LLVM */
    repro_config config;
    struct counterexample witness; /* of a miscompile, on reduced.ll */
    uint32_t instructions, original_instructions;
    char *origin, *found_by; /* which case it was, and the command that met it; each may be NULL */
    json_t *hits;            /* campaign -> count, so that merging twice counts nothing twice */
    json_t *checksums;       /* file -> checksum of what passfuzz wrote there; may be NULL */
    bool fixed;              /* the last replay did not show the fault */
    char *folder;            /* where it was read from or published; not stored */
};

void finding_free(struct finding *finding);
typedef struct finding scoped_finding;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_finding, finding_free)

/* From a finding's folder, or a file in it. */
struct finding *finding_load(const char *path, GError **error);
/* The text of one of its files, such as "reduced.ll". The caller frees it. */
char *finding_read(const struct finding *finding, const char *name, GError **error);
void finding_set_checksum(struct finding *finding, const char *name, const char *text);
/* Whether that file differs from what passfuzz wrote. Without a stored checksum it counts as not edited. */
bool finding_is_edited(const struct finding *finding, const char *name);
json_t *finding_to_json(const struct finding *finding);
uint64_t finding_hits(const struct finding *finding);

/* What it says of the fault. The strings stay the finding's. */
struct judgement finding_fault(const struct finding *finding);
/* Takes over what `judgement` says of the fault, and copies it. */
void finding_set_fault(struct finding *finding, const struct judgement *judgement);
/* How to look for this fault again. A fault with another label is not this one. */
struct judge_options finding_judging(const struct finding *finding);

/* "miscompile in mergefunc: the result became poison". Free with g_free. */
char *finding_title(const struct finding *finding);
/* The lines "miscompile in mergefunc: ..." and below them the witness or the top frames. Free with g_free. */
char *finding_describe(const struct finding *finding);
