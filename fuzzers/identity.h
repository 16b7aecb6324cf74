/* What a campaign's cases and verdicts depend on, so that a resumed one notices a change. */
#pragma once

#include "crashes/triage.h"
#include "fuzzers/schedule.h"

/* A checksum of the pipeline, its options, and the programs, libraries and plugins that run it. */
char *identity_of_subject(const struct subject *subject, const struct triage_options *options);
/* A checksum of the generator's version and settings, and of the seed modules. */
char *identity_of_generator(const struct schedule_options *options);
