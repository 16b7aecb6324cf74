/* How much a reduced fault is likely to hurt. */
#pragma once

#include "crashes/store/finding.h"
#include "crashes/triage/reproducer.h"

/* `finding` has the fault and the features of `reduced`. */
enum impact impact_assess(struct subject_process *process, const reproducer *reduced,
                          const struct finding *finding);
