/* The inside of known.h: known.c reads the cases, and known_replay.c runs them. */
#pragma once

#include "oracles/judge/verdict.h"

struct known_case {
    char *path, *pipeline, *text;
    char *name, *report;  /* of a shipped case; each may be NULL */
    enum verdict verdict; /* no fault if the file names none */
    char **input;         /* NULL, or the `replay` of a witness */
    bool is_learnt;       /* under its own pipeline */
};

struct known {
    GPtrArray *cases;
};
