/* What `repro` and `reduce` work on: a finding, a case file, or any module together with -passes. */
#pragma once

#include "cli/inputs.h"
#include "cli/options.h"
#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"

typedef struct {
    struct finding *finding; /* NULL for a file */
    struct subject *subject;
    struct subject_process *process;
    reproducer reproducer; /* as it is judged now */
    bool is_own;           /* it needs no --trust */
} repro_input;

/* Of struct input_file, with each campaign among `paths` opened up into its findings. */
GArray *repro_input_list(char *const *paths);

/*
 * Reads and judges one of those. What `options` say of the subject overrides what is stored, and a stored
 * subject that the user has never named is an error without --trust. LLVM's options and planted faults stay
 * set afterwards, so a process can open only one input.
 */
bool repro_input_open(repro_input *self, const struct input_file *input, const struct options *options,
                      GError **error);
void repro_input_close(repro_input *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(repro_input, repro_input_close)

/* As finding_describe, for the fault that it shows now. The caller frees it. */
char *repro_input_describe(const repro_input *self);
