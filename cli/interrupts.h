/* Ctrl-C, SIGTERM and SIGHUP as requests to stop, for commands that end with a summary. */
#pragma once

#include <signal.h>

/* The requests since interrupts_catch. */
extern volatile sig_atomic_t interruptions;
void interrupts_catch(void);
