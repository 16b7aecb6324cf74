/* Fills in what a finding records about its reduced case. */
#pragma once

#include "crashes/store/finding.h"
#include "crashes/triage/versions.h"

/* Sets the fault, the pipeline, the impact and the affected versions. The id and the hits stay. */
void finding_assess(struct finding *finding, struct subject_process *process, const reproducer *reduced,
                    struct versions *versions);
