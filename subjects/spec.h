/*
 * The one value that describes a subject. The command line gives it, a finding stores it, a case file names
 * it, and a worker receives it. All of them go by the table of fields, so a new field is one member and one
 * row.
 */
#pragma once

#include "ir/target.h"

#include <glib.h>
#include <stdbool.h>

enum { SUBJECT_DEFAULT_TIMEOUT_MS = 10000 };

/* The `passes` of a subject that only generates code. */
#define NO_PASSES "verify"

/* Lists end with NULL, and may be NULL. */
struct subject_spec {
    const char *passes;
    /* The fields of the table */
    const char *opt_path;     /* another opt binary; NULL for the linked LLVM */
    const char *library_path; /* another libLLVM, for whatever no binary is named for */
    const char *const *plugins;
    const char *const *llvm_options;
    struct target target; /* for whoever reads or makes a module; a run goes by the module alone */
    gboolean verbatim;    /* take `passes` as written, even a spelling that is known to crash */
    /* With `target.is_compiled`, the code generator runs after the passes. */
    const char *llc_path; /* another llc binary; NULL for the linked LLVM */
    const char *level;    /* "0" to "3"; NULL for 2 */
    /* How this process runs it */
    bool shows_reports;  /* honour the options that make LLVM print what it does */
    unsigned timeout_ms; /* of CPU time, after which another program counts as hung; 0 for the default */
};

enum spec_field_type { FIELD_WORD, FIELD_LIST, FIELD_SWITCH };

struct spec_field {
    const char *option;   /* on the command line, with its dashes; NULL for the words after -- */
    const char *json_key; /* in finding.json */
    const char *case_key; /* in a case file */
    size_t offset;
    enum spec_field_type type;
    bool is_path;
    bool is_target;
    bool needs_trust; /* it can run code or write files */
    const char *help, *value_name;
};

extern const struct spec_field spec_fields[]; /* ends with a NULL json_key */
#define FOR_EACH_SPEC_FIELD(field) \
    for (const struct spec_field *field = spec_fields; field->json_key; field++)

/* The value of a field as a list, which the caller frees. A switch that is on gives the word "yes". */
char **spec_get(const struct subject_spec *spec, const struct spec_field *field);
/* For a spec that owns its strings. Copies `words`, which may be NULL. */
void spec_set(struct subject_spec *spec, const struct spec_field *field, char *const *words);
bool spec_has(const struct subject_spec *spec, const struct spec_field *field);
/* Whether any field but a switch is set. */
bool spec_has_any(const struct subject_spec *spec);
/* False for a code generator alone. */
bool spec_has_passes(const struct subject_spec *spec);
/* Names another version's program: an llc for a code generator alone, and else an opt. It copies nothing. */
void spec_use_program(struct subject_spec *spec, const char *path);

/* The target whose passes a pipeline may name: that of -mtriple, or the host. The caller frees it. */
char *spec_triple(const struct subject_spec *spec);
/* Leaves of the target only the triple, and that only if the module's text, which holds the rest, has one. */
void spec_narrow_target(struct subject_spec *spec, const char *text);

/* The copy owns its strings. */
struct subject_spec spec_copy(const struct subject_spec *spec);
void spec_clear(struct subject_spec *spec);
typedef struct subject_spec scoped_spec;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scoped_spec, spec_clear)
/* Replaces the fields that `given` sets. */
void spec_override(struct subject_spec *spec, const struct subject_spec *given);
/* So that the spec holds in any folder. A bare name, which is looked up on a search path, stays. */
void spec_make_paths_absolute(struct subject_spec *spec);
/* Sets the fields that `words` give, each as -name=value, and takes those after -- as LLVM's options. */
bool spec_read_words(struct subject_spec *spec, char *const *words, GError **error);
/* Adds -mtriple, -mcpu and -mattr, where the spec has them. */
void spec_spell_target(const struct subject_spec *spec, GStrvBuilder *words);
/* Adds the options that give this spec, apart from the words after --. */
void spec_spell(const struct subject_spec *spec, GStrvBuilder *words);
/* The pipeline and any target, as in "gvn -mcpu=znver3". The caller frees it. */
char *spec_title(const struct subject_spec *spec);
/* The pipeline alone or, for a code generator, that title. The caller frees it. */
char *spec_name(const struct subject_spec *spec);
