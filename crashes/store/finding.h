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

/* How much a fault is likely to hurt, most first. */
enum impact {
    IMPACT_NATIVE,      /* the output, compiled to machine code, was seen to misbehave */
    IMPACT_CONCRETE,    /* a wrong value, new undefined behaviour, a crash or the like, on ordinary inputs */
    IMPACT_THEORETICAL, /* it needs undef, poison or a rare mode */
    IMPACT_COUNT
};
const char *impact_name(enum impact impact);

struct finding {
    char *id;        /* the folder's name: the pass, the verdict and a hash of the signature */
    char *signature; /* what the reduced case shows and needs; see crashes/dedup/signature.h */
    char *title;     /* what is wrong, in a sentence; may be NULL */
    enum impact impact;
    char *known_name,
        *known_report; /* the shipped case with the same cause, and its link; each may be NULL */
    char *resembles;   /* NULL, or a finding or shipped case that may have the same cause */
    char *conditions;  /* NULL, or the selectors, levels and features with which a code generator shows it */
    json_t *affects;   /* version of an installed LLVM -> its verdict; may be NULL */
    char **features;   /* the features of reduced.ll that the signature is made of, sorted */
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
bool finding_is_of_code_generator(const struct finding *finding);

/* What it says of the fault. The strings stay the finding's. */
struct judgement finding_fault(const struct finding *finding);
/* Takes over what `judgement` says of the fault, and copies it. */
void finding_set_fault(struct finding *finding, const struct judgement *judgement);
/* How to look for this fault again. A fault with another label is not this one. */
struct judge_options finding_judging(const struct finding *finding);

/* Copies the name and the report of a shipped case, which may be NULL. */
void finding_mark_known(struct finding *finding, const struct finding *upstream);
/* The impact that the record alone shows. */
enum impact finding_apparent_impact(const struct finding *finding);
/* Whether these arguments of `passfuzz run` hold undef or poison. */
bool input_has_undefined_values(char *const *replay);

/* "new", "known" or "fixed". */
const char *finding_status(const struct finding *finding);

/* The caller frees each of these strings. */

/* Its title, or without one "miscompile in mergefunc: the result became poison". */
char *finding_title(const struct finding *finding);
/* The shipped case with its report, or NULL. */
char *finding_known_as(const struct finding *finding);
/* As in "19.1.7, 22.1.8; not 15.0.6", or NULL. */
char *finding_versions(const struct finding *finding);
/* "miscompile in mergefunc: ...", and below it the title, the witness or the top frames, and the marks. */
char *finding_describe(const struct finding *finding);
