/* Whether a campaign is guided, and which code gets breakpoints. */
#pragma once

#include "fuzzers/campaign/schedule.h"

enum guidance { GUIDE_DEFAULT, GUIDE_BLIND, GUIDE_COVERAGE };

/* For a folder without a corpus. */
bool guidance_is_default(const struct subject *subject, const struct schedule_options *schedule);
/*
 * A campaign that is not guided gets coverage only where that costs nothing, to report its reach. Otherwise
 * the result is NULL without an error.
 */
struct coverage *guidance_open_coverage(struct subject *subject, enum guidance asked, bool guides,
                                        GError **error);
