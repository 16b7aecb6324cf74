#include "oracles/interp/unmodelled.h"

#define ROW(id, effect, reason) [UNMODELLED_##id] = {effect, reason},
static const struct {
    enum unmodelled_effect effect;
    const char *reason;
} rows[] = {UNMODELLED_TABLE(ROW)};

const char *unmodelled_reason(enum unmodelled what)
{
    return rows[what].reason;
}

enum unmodelled_effect unmodelled_effect(enum unmodelled what)
{
    return rows[what].effect;
}
