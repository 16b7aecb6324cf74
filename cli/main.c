/* Finds the subcommand and runs it. Errors come back here to be printed. */
#include "cli/options.h"
#include "cli/out_of_memory.h"
#include "ir/module.h"

#include <errno.h>
#include <llvm/Config/llvm-config.h>
#include <locale.h>
#include <stdio.h>

#define PASSFUZZ_VERSION "0.1.0"

/* clang-format off */
#define ALL_COMMANDS(X) \
    /* hunting */       \
    X(fuzz)             \
    X(check)            \
    X(merge)            \
    /* comparing */     \
    X(diff)             \
    /* findings */      \
    X(repro)            \
    X(reduce)           \
    X(triage)           \
    X(report)           \
    /* running */       \
    X(run)              \
    /* generating */    \
    X(gen)              \
    /* transforming */  \
    X(opt)              \
    /* end of the table */
/* clang-format on */

#define DECLARE(name) extern const struct command command_##name;
#define ADDRESS(name) &command_##name,
ALL_COMMANDS(DECLARE)
static const struct command *const commands[] = {ALL_COMMANDS(ADDRESS) NULL};

static void print_help(FILE *out)
{
    fputs("Usage: passfuzz COMMAND [OPTION...]\n\n"
          "Finds miscompiles, crashes and hangs in LLVM passes.\n\n"
          "Commands:\n",
          out);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(out, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  passfuzz fuzz -passes=mergefunc --time 60 -o out\n"
          "  passfuzz fuzz -load-pass-plugin=./MyPass.so -passes=my-pass --seeds test/ -o out\n"
          "  passfuzz check -passes='default<O2>' module.ll\n"
          "  passfuzz check before.ll after.ll\n\n"
          "Exit status: 0 no fault, 1 a fault was found, 2 bad usage or input, 3 nothing could be checked.\n"
          "'passfuzz COMMAND --help' describes a command, and 'passfuzz --version' this build.\n",
          out);
}

static bool is_option(const char *word, const char *name)
{
    return word[0] == '-' && g_str_equal(word + (word[1] == '-' ? 2 : 1), name);
}

/* Planted faults may be named in front of the command too: this moves the command to the front. */
static void lift_command(int argc, char **argv)
{
    int at = 1;
    while (at < argc && (is_option(argv[at], "fault") || g_str_has_prefix(argv[at], "--fault=")))
        at += strchr(argv[at], '=') ? 1 : 2;
    if (at >= argc)
        return;
    char *name = argv[at];
    memmove(argv + 2, argv + 1, (size_t)(at - 1) * sizeof *argv);
    argv[1] = name;
}

static int dispatch(int argc, char **argv, GError **error)
{
    const char *name = argv[0];
    if (g_str_equal(name, "help") && argc > 1)
        return dispatch(2, (char *[]){argv[1], "--help", NULL}, error);
    for (const struct command *const *command = commands; *command; command++)
        if (g_str_equal((*command)->name, name)) {
            llvm_start();
            return (*command)->run(*command, argc, argv, error);
        }
    if (g_str_equal(name, "help") || is_option(name, "help") || is_option(name, "h"))
        print_help(stdout);
    else if (is_option(name, "version"))
        puts("passfuzz " PASSFUZZ_VERSION " (LLVM " LLVM_VERSION_STRING ")");
    else if (is_option(name, "list-faults"))
        options_print_faults();
    else
        fail(error, "'%s' is not a command\nTry 'passfuzz --help'.", name);
    return *error ? STATUS_USAGE : STATUS_CLEAN;
}

int main(int argc, char **argv)
{
    memory_catch_exhaustion();
    setlocale(LC_CTYPE, "C.UTF-8"); /* GLib's own messages are not ASCII */
    if (argc < 2) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    lift_command(argc, argv);
    g_autoptr(GError) error = NULL;
    int status = dispatch(argc - 1, argv + 1, &error);
    if ((fflush(stdout) || ferror(stdout)) && !error) {
        fail(&error, "cannot write to standard output: %s", g_strerror(errno));
        status = status == STATUS_FAULT ? status : STATUS_USAGE;
    }
    if (error)
        fprintf(stderr, "passfuzz: %s\n", error->message);
    return status;
}
