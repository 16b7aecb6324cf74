/* Holds our own passes to what their descriptors and their results promise. */
#pragma once

#include "oracles/invariants/rules.h"

struct broken_contract {
    char *reason; /* one line that names the pass; NULL while all promises have been kept */
    char *key;    /* the same as a signature spells it */
    char *place;  /* NULL, or the function and block */
};

/* From now on, records in `*first` the first promise that a pass breaks in this process. NULL stops that. */
void pass_contracts_watch(struct broken_contract *first);
void broken_contract_clear(struct broken_contract *contract);
