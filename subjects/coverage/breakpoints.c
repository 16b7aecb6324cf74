/*
 * Arming overwrites the first byte of each block with `int3`. The handler of the trap puts the byte back,
 * records the block and resumes at it. A block that is first hit outside a pass, by the generator or the
 * verifier, is plumbing of LLVM: it loses its breakpoint too, and never counts.
 *
 * Only the subject's code is patched: libLLVM, the plugins, and the section that holds passes/. The handler
 * lies outside them all and calls nothing in them.
 */
#include "subjects/coverage/breakpoints.h"

#include "base/compare.h"
#include "subjects/coverage/x86_blocks.h"

#include <dlfcn.h>
#include <errno.h>
#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { INT3 = 0xcc };

struct region {
    struct code_blocks blocks;
    const char *plugin; /* its path, if it is one */
    uint32_t first_block;
    uint8_t *original; /* for each block, the byte that its breakpoint replaced */
    atomic_uchar *hit; /* for each block, an enum block_state; shared */
};

struct shared {
    atomic_uint total;
    atomic_uchar hit[];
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
    uint32_t *new_numbers, block_count, first_llvm_block;
    bool *hit_again;                  /* for each block, whether a pass has reached it since coverage_watch */
    uint32_t *hit_numbers, hit_count; /* all that this process was the first to hit, in a pass or outside */
    trap_hook *hook;
    void *hook_context;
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

/* The index of the block that begins at `address`, or -1. */
static ptrdiff_t find_block(const struct region *region, const uint8_t *address)
{
    const struct code_blocks *blocks = &region->blocks;
    uintptr_t distance = (uintptr_t)address - (uintptr_t)blocks->base;
    uint32_t offset = (uint32_t)distance;
    const uint32_t *found = bsearch(&offset, blocks->offsets, blocks->count, sizeof offset, compare_uint32);
    return found && distance == offset ? found - blocks->offsets : -1;
}

/* False if no block of `region` begins at `address`. */
static bool take_breakpoint(struct coverage *coverage, struct region *region, uint8_t *address)
{
    ptrdiff_t index = find_block(region, address);
    if (index < 0)
        return false;
    *address = region->original[index];
    uint32_t block = region->first_block + (uint32_t)index;
    coverage->hit_again[block] = coverage->in_pass;
    unsigned char before = BLOCK_UNREACHED;
    if (!atomic_compare_exchange_strong(&region->hit[index], &before,
                                        coverage->in_pass ? BLOCK_IN_PASS : BLOCK_OUTSIDE_PASS))
        return true;
    coverage->hit_numbers[coverage->hit_count++] = block;
    if (coverage->in_pass) {
        coverage->new_numbers[coverage->new_blocks++] = block;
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
    if (from_instruction && armed->hook && armed->hook(armed->hook_context, info, context))
        return;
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

static void add_region(struct coverage *coverage, struct code_blocks blocks, const char *plugin)
{
    bool useless = blocks.count == 0;
    for (unsigned i = 0; i < coverage->region_count; i++)
        useless |= coverage->regions[i].blocks.base == blocks.base; /* a plugin that was named twice */
    if (useless) {
        g_free(blocks.offsets);
        return;
    }
    coverage->regions = g_renew(struct region, coverage->regions, coverage->region_count + 1);
    coverage->regions[coverage->region_count++] =
        (struct region){blocks, plugin, coverage->block_count, g_malloc(blocks.count), NULL};
    coverage->block_count += blocks.count;
}

static bool add_library(struct coverage *coverage, const void *address, const char *plugin, GError **error)
{
    struct code_blocks blocks;
    if (!blocks_of_library(address, &blocks, error))
        return false;
    add_region(coverage, blocks, plugin);
    return true;
}

static bool add_plugin(struct coverage *coverage, const char *path, GError **error)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return fail(error, "the plugin %s is not loaded", path);
    const void *entry = dlsym(library, "llvmGetPassPluginInfo");
    dlclose(library);
    return add_library(coverage, entry, path, error);
}

static bool add_subject(struct coverage *coverage, const struct subject *subject, bool with_llvm,
                        GError **error)
{
    struct code_blocks own;
    if (!blocks_of_range(__start_passfuzz_passes, __stop_passfuzz_passes, &own, error))
        return false;
    add_region(coverage, own, NULL);
    for (const char *const *plugin = subject_spec(subject)->plugins; plugin && *plugin; plugin++)
        if (!add_plugin(coverage, *plugin, error))
            return false;
    coverage->first_llvm_block = coverage->block_count;
    return !with_llvm || add_library(coverage, subject_code_address(subject), NULL, error);
}

static bool share_hits(struct coverage *coverage, GError **error)
{
    coverage->hit_again = g_new0(bool, coverage->block_count);
    coverage->new_numbers = g_new(uint32_t, coverage->block_count);
    coverage->hit_numbers = g_new(uint32_t, coverage->block_count);
    coverage->shared_bytes = sizeof(struct shared) + coverage->block_count * sizeof(atomic_uchar);
    void *memory =
        mmap(NULL, coverage->shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return fail(error, "cannot allocate the coverage map: %s", g_strerror(errno));
    coverage->shared = memory;
    for (unsigned i = 0; i < coverage->region_count; i++)
        coverage->regions[i].hit = coverage->shared->hit + coverage->regions[i].first_block;
    return true;
}

/* Asked in the parent, so that a campaign can go without coverage. The code of the pf- passes stands for all.
 */
static bool may_patch_code(GError **error)
{
    void *page = (void *)((uintptr_t)__start_passfuzz_passes & -(uintptr_t)getpagesize());
    if (mprotect(page, 1, PROT_READ | PROT_WRITE | PROT_EXEC))
        return fail(error, "this system does not let a process patch its code: %s", g_strerror(errno));
    mprotect(page, 1, PROT_READ | PROT_EXEC);
    return true;
}

static struct coverage *create(const struct subject *subject, bool with_llvm, GError **error)
{
    const struct subject_spec *spec = subject_spec(subject);
    if (spec->opt_path || !machine_is_supported) {
        fail(error, "coverage needs %s", spec->opt_path ? "a subject in this process" : "an x86-64 machine");
        return NULL;
    }
    struct coverage *coverage = g_new0(struct coverage, 1);
    coverage->observer =
        (struct pass_observer){.before = enter_pass, .after = leave_pass, .context = coverage};
    if (may_patch_code(error) && add_subject(coverage, subject, with_llvm, error) &&
        share_hits(coverage, error))
        return coverage;
    coverage_free(coverage);
    return NULL;
}

struct coverage *coverage_new(const struct subject *subject, GError **error)
{
    return create(subject, true, error);
}

struct coverage *coverage_new_without_llvm(const struct subject *subject, GError **error)
{
    return create(subject, false, error);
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
    g_free(coverage->hit_numbers);
    g_free(coverage->hit_again);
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

uint32_t coverage_count_new(const struct coverage *coverage)
{
    return coverage->new_blocks;
}

const uint32_t *coverage_taken_blocks(const struct coverage *coverage)
{
    return coverage->new_numbers;
}

void coverage_mark(struct coverage *coverage, uint64_t block)
{
    if (block < coverage->block_count && !atomic_exchange(&coverage->shared->hit[block], BLOCK_IN_PASS))
        coverage->shared->total++;
}

uint32_t coverage_total(const struct coverage *coverage)
{
    return coverage->shared->total;
}

static const struct region *region_of(const struct coverage *coverage, uint32_t block)
{
    const struct region *region = coverage->regions;
    while (block - region->first_block >= region->blocks.count)
        region++;
    return region;
}

void coverage_watch(struct coverage *coverage, uint32_t block)
{
    if (block >= coverage->block_count)
        return;
    const struct region *region = region_of(coverage, block);
    coverage->hit_again[block] = false;
    region->blocks.base[region->blocks.offsets[block - region->first_block]] = INT3;
}

bool coverage_reached_again(const struct coverage *coverage, uint32_t block)
{
    return block < coverage->block_count && coverage->hit_again[block];
}

const uint32_t *coverage_hit_blocks(const struct coverage *coverage, uint32_t *count)
{
    *count = coverage->hit_count;
    return coverage->hit_numbers;
}

uint32_t coverage_first_llvm_block(const struct coverage *coverage)
{
    return coverage->first_llvm_block;
}

enum block_state coverage_block_state(const struct coverage *coverage, uint32_t block)
{
    return atomic_load_explicit(&coverage->shared->hit[block], memory_order_relaxed);
}

bool coverage_is_unreached(const struct coverage *coverage, const uint8_t *address)
{
    for (unsigned i = 0; i < coverage->region_count; i++) {
        ptrdiff_t index = find_block(&coverage->regions[i], address);
        if (index >= 0)
            return coverage->regions[i].hit[index] == BLOCK_UNREACHED;
    }
    return false;
}

size_t coverage_read_block(const struct coverage *coverage, uint32_t block, uint8_t *code,
                           size_t capacity_bytes, uint8_t **start)
{
    if (block >= coverage->block_count)
        return 0;
    const struct region *region = region_of(coverage, block);
    uint32_t index = block - region->first_block;
    if (index + 1 == region->blocks.count) /* nothing says where it ends */
        return 0;
    size_t size_bytes =
        MIN(region->blocks.offsets[index + 1] - region->blocks.offsets[index], capacity_bytes);
    *start = region->blocks.base + region->blocks.offsets[index];
    memcpy(code, *start, size_bytes);
    *code = region->original[index];
    return size_bytes;
}

void coverage_set_trap_hook(struct coverage *coverage, trap_hook *hook, void *context)
{
    coverage->hook_context = context;
    coverage->hook = hook;
}

bool coverage_part(const struct coverage *coverage, unsigned index, struct coverage_part *part)
{
    if (index >= coverage->region_count)
        return false;
    const struct region *region = &coverage->regions[index];
    *part = (struct coverage_part){&region->blocks, region->first_block, region->plugin};
    return true;
}
