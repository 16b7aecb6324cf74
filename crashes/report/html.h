/* The HTML report: one page with no scripts, which loads nothing from anywhere. */
#pragma once

#include "crashes/report/chart.h"

struct page_campaign {
    const char *name;
    GPtrArray *findings; /* of struct finding */
    GArray *history;     /* of struct progress_point, oldest first; may be empty */
};

/* The caller frees the page. */
char *page_render(const struct page_campaign *campaigns, unsigned count);
