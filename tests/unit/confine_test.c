// RUN: %unit
#include "oracles/native/confine.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READS = 1, WRITES = 2, CREATES = 4, DELETES = 8, OPENS_SOCKET = 16, FORKS = 32, SIGNALS = 64 };

static int try_everything(const char *path, pid_t test)
{
    g_autofree char *other = g_strconcat(path, ".new", NULL);
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    int done = (open(path, O_RDONLY) >= 0 ? READS : 0) | (open(path, O_WRONLY) >= 0 ? WRITES : 0) |
               (open(other, O_RDONLY | O_CREAT, 0600) >= 0 ? CREATES : 0) |
               (socket(AF_UNIX, SOCK_STREAM, 0) >= 0 ? OPENS_SOCKET : 0) | (child > 0 ? FORKS : 0) |
               (kill(test, 0) == 0 ? SIGNALS : 0);
    unlink(other);
    return done | (unlink(path) == 0 ? DELETES : 0);
}

static int what_a_child_can_do(bool is_confined)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    pid_t test = getpid(), child = fork();
    if (child == 0)
        _exit(is_confined && !confine_process() ? 255 : try_everything(path, test));
    int status;
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    unlink(path);
    return WEXITSTATUS(status);
}

static void test_a_confined_process_only_reads(void)
{
    g_assert_cmpint(what_a_child_can_do(false), ==,
                    READS | WRITES | CREATES | DELETES | OPENS_SOCKET | FORKS | SIGNALS);
    g_assert_cmpint(what_a_child_can_do(true), ==, READS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/confine/only-reads", test_a_confined_process_only_reads);
    return g_test_run();
}
