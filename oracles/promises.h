/* Holds our own passes to what their descriptors and their results promise. */
#pragma once

struct broken_promise {
    char *reason; /* one line that names the pass; NULL while all promises have been kept */
    char *place;  /* NULL, or the function and block */
};

/* From now on, records in `*first` the first promise that a pass breaks in this process. NULL stops that. */
void promises_watch(struct broken_promise *first);
void broken_promise_clear(struct broken_promise *promise);
