/* A subcommand. Each lives in cli/commands/NAME.c as `command_NAME`, and is listed in the table of main.c. */
#pragma once

#include "base/error.h"

/* Where several apply, the order is fault, usage, nothing, clean. */
enum exit_status {
    STATUS_CLEAN = 0,   /* something was checked, or nothing was changed, and no fault was found */
    STATUS_FAULT = 1,   /* a fault was found */
    STATUS_USAGE = 2,   /* bad usage or unreadable input */
    STATUS_NOTHING = 3, /* nothing could be checked */
};

struct command {
    const char *name;
    const char *arguments; /* "-passes=P FILE..." */
    const char *summary;   /* one line, for the list of commands */
    const char *details;   /* NULL, or paragraphs and examples for its own --help */
    /* `argv[0]` is the command's name. Returns the exit status; if it sets `*error`, main prints that. */
    int (*run)(const struct command *command, int argc, char **argv, GError **error);
};
