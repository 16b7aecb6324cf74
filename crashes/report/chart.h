/* A campaign's course over time, drawn as inline SVG. */
#pragma once

#include <glib.h>

/* Running totals. */
struct progress_point {
    double seconds, cases, changed, checked, findings;
};

/* `history` is of struct progress_point and has at least one. The page styles the classes. */
void chart_append_rates(GString *page, const GArray *history);
void chart_append_findings(GString *page, const GArray *history);
