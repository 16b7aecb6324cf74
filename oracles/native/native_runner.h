/* The target runner that runs machine code. It keeps its processes from one module to the next. */
#pragma once

#include "oracles/native/executable.h"
#include "oracles/native/stand_alone.h"
#include "oracles/refine/target_runner.h"

struct target_runner *native_runner_new(void);

struct native_target {
    const struct executable *executable; /* with no obstacle to running */
    bool is_transformed; /* passes have changed the source, so its internal names may mean other things */
    uint32_t excluded_vscales; /* the set of those that the code generator may assume not to occur */
};

/* What later runs run. It must outlive them. */
void native_runner_load(struct target_runner *runner, const struct native_target *target);
/* For the last run that was explained. The caller clears it. */
struct stand_alone native_runner_take_stand_alone(struct target_runner *runner);
