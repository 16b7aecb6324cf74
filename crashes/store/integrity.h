/*
 * Whether a finding's files are whole. A copy that was interrupted, or made to a full disk, leaves files that
 * are missing, empty or truncated. A truncated module may still be valid IR, and then usually shows no fault.
 */
#pragma once

#include "crashes/store/finding.h"

/* The text of reduced.ll. It is an error if that is not a valid module. The caller frees it. */
char *finding_module(const struct finding *finding, GError **error);
/* Fails also if reduced.ll is valid, but shorter than the module that the finding recorded. */
bool finding_module_is_whole(const struct finding *finding, GError **error);
/* 0 if no file is known to be missing or truncated. Damage to reduced.ll outweighs that to all others. */
unsigned finding_damage(const struct finding *finding);
