/* What a campaign's cases and verdicts depend on, so that a resumed one notices a change. */
#pragma once

#include "crashes/triage/triage.h"
#include "fuzzers/campaign/schedule.h"

/* A checksum of the pipeline, its options, and the programs, libraries and plugins that run it. */
char *digest_of_subject(const struct subject *subject, const struct triage_options *options);
/* A checksum of the generator's version and settings, and of the seed modules. */
char *digest_of_generator(const struct schedule_options *options);
