#include "subjects/llvm_lib/stderr_capture.h"

#include "base/crash_context.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

static int original, captured;

/* Runs in a signal handler. The log of steps would pass for the message of the crash, so it is left out. */
static void pass_on_last_words(void)
{
    char tail[2048] = {0};
    off_t end = lseek(captured, 0, SEEK_CUR), most = sizeof tail - 1;
    if (pread(captured, tail, (size_t)most, MAX(end - most, 0)) <= 0)
        return;
    const char *step = g_strrstr(tail, "BISECT: "), *words = step ? step + strcspn(step, "\n") : tail;
    words += strspn(words, "\n");
    (void)!write(original, words, strlen(words));
}

void stderr_capture_begin(void)
{
    original = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    captured = memfd_create("stderr", MFD_CLOEXEC);
    dup2(captured, STDERR_FILENO);
    crash_context_before_death = pass_on_last_words;
}

char *stderr_capture_end(void)
{
    crash_context_before_death = NULL;
    dup2(original, STDERR_FILENO);
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(captured, false, NULL);
    close(original);
    close(captured);
    size_t size_bytes = file ? g_mapped_file_get_length(file) : 0;
    return g_strndup(size_bytes ? g_mapped_file_get_contents(file) : "", size_bytes);
}
