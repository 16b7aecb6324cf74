/* A seccomp filter that lists what the loader, the runtime and qemu need. All else fails with ENOSYS. */
#include "oracles/native/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)
#define ALWAYS(call) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), ALLOW
/* Allows the call if `argument & mask` is `value`. */
#define ONLY(call, argument, mask, value)                                                                   \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 5), LOAD(args[argument]),                            \
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1), ALLOW, \
        REFUSE

bool confine_process(void)
{
    uint32_t self = (uint32_t)getpid();
    /* clang-format off */
    struct sock_filter filter[] = {
        LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0), REFUSE,
        LOAD(nr),
        /* All that is open for writing is the socket, the shared memory and a pipe for messages. */
        ALWAYS(read), ALWAYS(write), ALWAYS(writev), ALWAYS(pread64), ALWAYS(lseek), ALWAYS(close),
        ONLY(openat, 2, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY),
        ALWAYS(newfstatat), ALWAYS(fstat), ALWAYS(statx), ALWAYS(access), ALWAYS(faccessat), ALWAYS(readlink),
        ALWAYS(readlinkat), ALWAYS(getcwd), ALWAYS(execve),
        ALWAYS(mmap), ALWAYS(munmap), ALWAYS(mprotect), ALWAYS(mremap), ALWAYS(madvise), ALWAYS(brk),
        ALWAYS(rt_sigaction), ALWAYS(rt_sigprocmask), ALWAYS(rt_sigreturn), ALWAYS(rt_sigsuspend),
        ALWAYS(sigaltstack), ALWAYS(setitimer),
        ONLY(kill, 0, UINT32_MAX, self), ONLY(tgkill, 0, UINT32_MAX, self),
        ONLY(clone, 0, CLONE_THREAD, CLONE_THREAD), ONLY(prlimit64, 0, UINT32_MAX, 0),
        ALWAYS(futex), ALWAYS(set_tid_address), ALWAYS(set_robust_list), ALWAYS(arch_prctl), ALWAYS(membarrier),
        ALWAYS(getpid), ALWAYS(gettid), ALWAYS(getuid), ALWAYS(geteuid), ALWAYS(getgid), ALWAYS(getegid),
        ALWAYS(sched_getaffinity), ALWAYS(uname), ALWAYS(sysinfo), ALWAYS(getrandom), ALWAYS(clock_gettime), ALWAYS(clock_nanosleep),
        ALWAYS(exit), ALWAYS(exit_group),
        REFUSE,
    };
    /* clang-format on */
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){G_N_ELEMENTS(filter), filter}) ==
               0;
}
