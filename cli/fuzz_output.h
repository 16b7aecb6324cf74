/* What `fuzz` prints: findings and the summary on standard output, and all else on standard error. */
#pragma once

#include "fuzzers/campaign/campaign.h"

struct fuzz_output {
    const struct campaign_options *options;
    bool json;
    bool explained_wait;
};

/* Also makes SIGINT, SIGTERM and SIGHUP stop the campaign. `output` must outlive the listener. */
struct campaign_listener fuzz_output_listener(struct fuzz_output *output);
void fuzz_output_start(const struct fuzz_output *output, const struct campaign_status *status);
void fuzz_output_summary(const struct fuzz_output *output, const struct campaign_status *status);
