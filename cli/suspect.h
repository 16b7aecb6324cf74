/* What `repro` and `reduce` work on: a finding, a case file, or any module together with -passes. */
#pragma once

#include "cli/inputs.h"
#include "cli/options.h"
#include "crashes/finding.h"
#include "crashes/specimen.h"

typedef struct {
    struct finding *finding; /* NULL for a file */
    struct subject *subject;
    struct probe *probe;
    specimen specimen; /* as it is judged now */
    bool is_own;       /* it needs no --trust */
} suspect;

/* Of struct input, with each campaign among `paths` opened up into its findings. */
GArray *suspects_list(char *const *paths);

/*
 * Reads and judges one of those. What `options` say of the subject overrides what is stored, and a stored
 * subject that the user has never named is an error without --trust. LLVM's options and planted faults stay
 * set afterwards, so a process can open only one suspect.
 */
bool suspect_open(suspect *self, const struct input *input, const struct options *options, GError **error);
void suspect_close(suspect *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(suspect, suspect_close)

/* As finding_describe, for the fault that it shows now. The caller frees it. */
char *suspect_describe(const suspect *self);
