/* The filters of the HTML report. They are radio buttons and CSS, since the page runs no script. */
#pragma once

#include "crashes/store/finding.h"

struct filters *filters_new(void);
void filters_free(struct filters *filters);
/* `findings` must outlive the filters. */
void filters_count(struct filters *filters, const GPtrArray *findings);

/* The buttons and their style, once all findings are counted. */
void filters_append(const struct filters *filters, GString *page);
/* For each element that the filters show and hide with this finding. The caller frees the string. */
char *filters_classes(const struct filters *filters, const struct finding *finding);
