/*
 * Arming overwrites the first byte of each block with `int3`. The handler of the trap puts the byte back,
 * records the block and resumes at it. A block that is first hit outside a pass, by the generator or the
 * verifier, is plumbing of LLVM: it loses its breakpoint too, and never counts.
 *
 * Only the subject's code is patched: libLLVM, the plugins, and the section that holds passes/. The handler
 * lies outside them all and calls nothing in them.
 */
#include "fuzzers/coverage/breakpoints.h"

#include "fuzzers/coverage/x86_blocks.h"

#include <dlfcn.h>
#include <errno.h>
#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { INT3 = 0xcc };

struct region {
    struct code_blocks blocks;
    uint8_t *original; /* for each block, the byte that its breakpoint replaced */
    atomic_bool *hit;  /* for each block; shared */
};

struct shared {
    atomic_uint total;
    atomic_bool hit[];
};

struct coverage {
    struct region *regions;
    unsigned region_count;
    struct shared *shared;
    size_t shared_bytes;
    struct pass_observer observer;
    struct sigaction previous_action;
    volatile sig_atomic_t in_pass;
    atomic_uint new_blocks;
    uint32_t *new_numbers, block_count;
};

static struct coverage *armed;

/* The ends of the section that passes/support/section.h opens. */
extern const uint8_t __start_passfuzz_passes[], __stop_passfuzz_passes[];

#ifdef __x86_64__
static const bool machine_is_supported = true;
#define PROGRAM_COUNTER(context) (&((ucontext_t *)(context))->uc_mcontext.gregs[REG_RIP])
#else
static const bool machine_is_supported = false;
#define PROGRAM_COUNTER(context) (context)
#endif

static int compare_offsets(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* False if no block of `region` begins at `address`. */
static bool take_breakpoint(struct coverage *coverage, struct region *region, uint8_t *address)
{
    const struct code_blocks *blocks = &region->blocks;
    uintptr_t distance = (uintptr_t)address - (uintptr_t)blocks->base;
    uint32_t offset = (uint32_t)distance;
    const uint32_t *found = bsearch(&offset, blocks->offsets, blocks->count, sizeof offset, compare_offsets);
    if (!found || distance != offset)
        return false;
    size_t index = found - blocks->offsets;
    *address = region->original[index];
    if (!atomic_exchange(&region->hit[index], true) && coverage->in_pass) {
        coverage->new_numbers[coverage->new_blocks++] = &region->hit[index] - coverage->shared->hit;
        coverage->shared->total++;
    }
    return true;
}

/* Removes the breakpoints of this process, if it has any, and gives SIGTRAP back. */
static void disarm(struct coverage *coverage)
{
    if (armed != coverage)
        return;
    for (struct region *region = coverage->regions; region < coverage->regions + coverage->region_count;
         region++)
        for (uint32_t i = 0; i < region->blocks.count; i++)
            region->blocks.base[region->blocks.offsets[i]] = region->original[i];
    sigaction(SIGTRAP, &coverage->previous_action, NULL);
    armed = NULL;
}

static void on_trap(int signal, siginfo_t *info, void *context)
{
    long long *counter = PROGRAM_COUNTER(context);
    bool from_instruction = info->si_code > 0;
    for (unsigned i = 0; from_instruction && i < armed->region_count; i++)
        if (take_breakpoint(armed, &armed->regions[i], (uint8_t *)(*counter - 1))) {
            --*counter;
            return;
        }
    /* The subject's own trap is a crash like any other. Its handler may well run patched code. */
    disarm(armed);
    raise(signal);
}

static bool enter_pass(void *context, const char *pass G_GNUC_UNUSED, LLVMValueRef function G_GNUC_UNUSED)
{
    ((struct coverage *)context)->in_pass = true;
    return true;
}

static void leave_pass(void *context, const char *pass G_GNUC_UNUSED)
{
    ((struct coverage *)context)->in_pass = false;
}

static void add_region(struct coverage *coverage, struct code_blocks blocks)
{
    bool useless = blocks.count == 0;
    for (unsigned i = 0; i < coverage->region_count; i++)
        useless |= coverage->regions[i].blocks.base == blocks.base; /* a plugin that was named twice */
    if (useless) {
        g_free(blocks.offsets);
        return;
    }
    coverage->regions = g_renew(struct region, coverage->regions, coverage->region_count + 1);
    coverage->regions[coverage->region_count++] = (struct region){blocks, g_malloc(blocks.count), NULL};
}

static bool add_library(struct coverage *coverage, const void *address, GError **error)
{
    struct code_blocks blocks;
    if (!blocks_of_library(address, &blocks, error))
        return false;
    add_region(coverage, blocks);
    return true;
}

static bool add_plugin(struct coverage *coverage, const char *path, GError **error)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return fail(error, "the plugin %s is not loaded", path);
    const void *entry = dlsym(library, "llvmGetPassPluginInfo");
    dlclose(library);
    return add_library(coverage, entry, error);
}

static bool add_subject(struct coverage *coverage, const struct subject_spec *spec, GError **error)
{
    struct code_blocks own;
    if (!blocks_of_range(__start_passfuzz_passes, __stop_passfuzz_passes, &own, error))
        return false;
    add_region(coverage, own);
    for (const char *const *plugin = spec->plugins; plugin && *plugin; plugin++)
        if (!add_plugin(coverage, *plugin, error))
            return false;
    return add_library(coverage, (const void *)LLVMContextCreate, error);
}

static bool share_hits(struct coverage *coverage, GError **error)
{
    for (unsigned i = 0; i < coverage->region_count; i++)
        coverage->block_count += coverage->regions[i].blocks.count;
    coverage->new_numbers = g_new(uint32_t, coverage->block_count);
    coverage->shared_bytes = sizeof(struct shared) + coverage->block_count * sizeof(atomic_bool);
    void *memory =
        mmap(NULL, coverage->shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return fail(error, "cannot allocate the coverage map: %s", g_strerror(errno));
    coverage->shared = memory;
    atomic_bool *next = coverage->shared->hit;
    for (unsigned i = 0; i < coverage->region_count; i++) {
        coverage->regions[i].hit = next;
        next += coverage->regions[i].blocks.count;
    }
    return true;
}

struct coverage *coverage_new(const struct subject *subject, GError **error)
{
    const struct subject_spec *spec = subject_spec(subject);
    if (spec->opt_path || !machine_is_supported) {
        fail(error, "coverage needs %s", spec->opt_path ? "a subject in this process" : "an x86-64 machine");
        return NULL;
    }
    struct coverage *coverage = g_new0(struct coverage, 1);
    coverage->observer = (struct pass_observer){enter_pass, leave_pass, coverage};
    if (add_subject(coverage, spec, error) && share_hits(coverage, error))
        return coverage;
    coverage_free(coverage);
    return NULL;
}

void coverage_free(struct coverage *coverage)
{
    disarm(coverage);
    for (unsigned i = 0; i < coverage->region_count; i++) {
        g_free(coverage->regions[i].blocks.offsets);
        g_free(coverage->regions[i].original);
    }
    if (coverage->shared)
        munmap(coverage->shared, coverage->shared_bytes);
    g_free(coverage->regions);
    g_free(coverage->new_numbers);
    g_free(coverage);
}

/*
 * LLVM installs its signal handlers, one for SIGTRAP among them, the first time that anything wants one, such
 * as a pass that opens a temporary file. It does so only once, so let it happen now and undo it.
 */
static void forestall_llvm_handlers(void)
{
    struct sigaction actions[NSIG];
    bool known[NSIG];
    for (int signal = 1; signal < NSIG; signal++)
        known[signal] = sigaction(signal, NULL, &actions[signal]) == 0;
    LLVMEnablePrettyStackTrace();
    for (int signal = 1; signal < NSIG; signal++)
        if (known[signal])
            sigaction(signal, &actions[signal], NULL);
}

static bool make_writable(const struct code_blocks *blocks, GError **error)
{
    uintptr_t start = ((uintptr_t)blocks->base + blocks->offsets[0]) & -(uintptr_t)getpagesize();
    uintptr_t end = (uintptr_t)blocks->base + blocks->offsets[blocks->count - 1] + 1;
    return mprotect((void *)start, end - start, PROT_READ | PROT_WRITE | PROT_EXEC) == 0 ||
           fail(error, "this system does not let a process patch its code: %s", g_strerror(errno));
}

static void plant_breakpoints(struct region *region)
{
    for (uint32_t i = 0; i < region->blocks.count; i++) {
        uint8_t *address = region->blocks.base + region->blocks.offsets[i];
        region->original[i] = *address;
        if (!atomic_load_explicit(&region->hit[i], memory_order_relaxed))
            *address = INT3;
    }
}

bool coverage_arm(struct coverage *coverage, GError **error)
{
    if (armed)
        return armed == coverage || fail(error, "another coverage is armed in this process");
    for (unsigned i = 0; i < coverage->region_count; i++)
        if (!make_writable(&coverage->regions[i].blocks, error))
            return false;
    forestall_llvm_handlers();
    armed = coverage;
    /* No other handler may interrupt this one: it could reach a breakpoint while SIGTRAP is blocked. */
    struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    sigaction(SIGTRAP, &action, &coverage->previous_action);
    for (unsigned i = 0; i < coverage->region_count; i++)
        plant_breakpoints(&coverage->regions[i]);
    return true;
}

const struct pass_observer *coverage_observer(struct coverage *coverage)
{
    return &coverage->observer;
}

uint32_t coverage_take_new(struct coverage *coverage)
{
    coverage->in_pass = false; /* a pass that was announced and then skipped is never left */
    return atomic_exchange(&coverage->new_blocks, 0);
}

const uint32_t *coverage_taken_blocks(const struct coverage *coverage)
{
    return coverage->new_numbers;
}

void coverage_mark(struct coverage *coverage, uint64_t block)
{
    if (block < coverage->block_count && !atomic_exchange(&coverage->shared->hit[block], true))
        coverage->shared->total++;
}

uint32_t coverage_total(const struct coverage *coverage)
{
    return coverage->shared->total;
}
