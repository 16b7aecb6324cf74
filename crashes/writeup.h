/* The files of a finding that describe its reduced case. */
#pragma once

#include "crashes/specimen.h"
#include "crashes/store.h"

/*
 * Makes `finding` that of the reduced specimen, apart from its identity and its history, and adds to `files`
 * (see store_files_new) reduced.ll, reduced-after.ll, test.ll and report.md.
 */
void write_up(struct finding *finding, struct probe *probe, const specimen *reduced, GArray *files);

/* The command with which stock tools run the finding's pipeline on reduced.ll. The caller frees it. */
char *writeup_opt_command(const struct finding *finding);
