#include "passes/support/faults.h"

#include <string.h>

static struct fault *faults;

void fault_register(struct fault *fault)
{
    struct fault **link = &faults;
    while (*link && strcmp((*link)->name, fault->name) < 0)
        link = &(*link)->next;
    fault->next = *link;
    *link = fault;
}

struct fault *fault_list(void)
{
    return faults;
}

bool fault_switch_on(const char *name)
{
    for (struct fault *fault = faults; fault; fault = fault->next)
        if (strcmp(fault->name, name) == 0)
            return fault->on = true;
    return false;
}
