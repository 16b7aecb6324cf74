/*
 * A case file is a finding in one piece, as crashes/cases/ holds them: a reduced module that begins with
 * comments of the form "; key: value". docs/findings.md lists the keys.
 */
#pragma once

#include "crashes/store/repro_config.h"

/* NULL if the comments at the start of `text` lack that key. The caller frees the value. */
char *case_field(const char *text, const char *key);
/* The verdict and the input that they name. It is no fault if they name neither. */
struct judgement case_stated_fault(const char *text);
/* Reads the configuration from those comments. `program` stays NULL. */
bool case_read_config(const char *text, repro_config *config, GError **error);
void case_append_config(GString *text, const repro_config *config);
/* The whole file for a module and its fault. The caller frees it. */
char *case_file_text(const char *module, const char *pipeline, const struct judgement *fault,
                     const repro_config *config);
