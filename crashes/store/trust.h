/*
 * A finding or a case file names an opt, plugins and LLVM options, and each of those can run any code or
 * overwrite any file. Such files come from bug trackers and CI, and once unpacked they look like the user's
 * own. So each subject that the user names on a command line is recorded in their state folder, and a stored
 * subject may run only if it is in that record. Nothing in a campaign's folder can grant trust.
 */
#pragma once

#include "subjects/spec.h"

/* For a subject from the command line. A record that cannot be written gives a warning. */
void trust_add_subject(const struct subject_spec *spec);
/* True also for a subject that names no opt, plugin or option. */
bool trust_has_subject(const struct subject_spec *spec);
/* The fields that need trust, as lines of a case file, whose escapes keep control characters from hiding a
 * word. Those that `given` replaces are left out; it may be NULL. The caller frees the text. */
char *trust_describe(const struct subject_spec *spec, const struct subject_spec *given);

/*
 * Some of LLVM's passes open files or start programs, and the module chooses the paths. So for a pipeline
 * with such a pass, the record holds the text of each file that was written for the user.
 */
void trust_add_module(const char *pipeline, const char *text);
/* True also for a pipeline without such a pass. */
bool trust_has_module(const char *pipeline, const char *text);
/* NULL, or the first such pass of `pipeline` that `allowed` lacks. The caller frees it. */
char *trust_find_file_pass(const char *pipeline, const char *allowed);
