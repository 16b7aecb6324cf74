/* The options after --. Most are read by a pass; these are about those that need the program's help. */
#pragma once

#include "base/error.h"

enum llvm_option_kind {
    LLVM_OPTION_STEERING,      /* skips or checks passes, through LLVM's instrumentation */
    LLVM_OPTION_REPORT,        /* prints, or counts across runs: of use only where one run is watched */
    LLVM_OPTION_IDLE,          /* nothing here acts on it */
    LLVM_OPTION_SINGLE_THREAD, /* lets passes invent stores */
};

/* NULL, or the first of `options` that is of this kind. `options` may be NULL. */
const char *llvm_options_find(const char *const *options, enum llvm_option_kind kind);
/* Whether the linked LLVM has the option that `word` spells. */
bool llvm_option_exists(const char *word);
/* LLVM's options are global, so only the first call that has any takes effect. */
bool llvm_options_set(const char *const *options, bool shows_reports, GError **error);
