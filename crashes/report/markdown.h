/* The files of a finding that describe its reduced case. */
#pragma once

#include "crashes/store/store.h"
#include "crashes/triage/reproducer.h"

/*
 * Gives an assessed finding its title, and adds reduced.ll,
 * reduced-after.ll, test.ll, filecheck.ll and report.md to `files` (see store_files_new).
 */
void write_report_files(struct finding *finding, struct subject_process *process, const reproducer *reduced,
                        GArray *files);

/* The command with which stock tools run the finding's pipeline on reduced.ll. The caller frees it. */
char *report_opt_command(const struct finding *finding);
/* A module in the syntax of the finding's LLVM, which the caller frees. NULL gives NULL. */
char *text_for_subject(const struct finding *finding, const char *text);
