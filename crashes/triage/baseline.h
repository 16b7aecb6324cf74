/* A baseline is another opt, such as the one from before a patch. Faults that it has too are not reported. */
#pragma once

#include "crashes/triage/reproducer.h"

/* It runs with the plugins and options of `like`, and it is an error if it does not know the pipeline. */
struct baseline *baseline_open(const char *opt_path, struct subject_process *like, GError **error);
void baseline_close(struct baseline *baseline);

/* Whether it shows a fault with the same verdict. It does not on a module that it cannot read. */
bool baseline_fails(struct baseline *baseline, const reproducer *other);
