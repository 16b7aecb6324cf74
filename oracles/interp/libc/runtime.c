/* stdlib.h and its C++ counterparts: allocation, ending the program, sorting. */
#include "oracles/interp/libc/libc.h"
#include "oracles/interp/trace/external_model.h"

enum { MAY_FAIL = 1, ZEROED = 2, ALIGNED = 4, RUNS_HANDLERS = 8, ABORTS = 16 };

static void allocate(struct machine *m, const struct call *call)
{
    unsigned variant = variant_of(call);
    uint64_t size_bytes = definite_argument(m, call, variant & ALIGNED ? 1 : 0);
    if (variant & ZEROED && __builtin_mul_overflow(size_bytes, definite_argument(m, call, 1), &size_bytes)) {
        /* C says that it fails. LLVM may elide it as if it had not, and the LangRef does not settle that. */
        mark_unmodelled(m, UNMODELLED_ALLOCATION_OVERFLOW);
        *call->result = slot_of(0);
        return;
    }
    *call->result = heap_allocate(m, size_bytes, variant & ALIGNED ? definite_argument(m, call, 0) : 0,
                                  variant & MAY_FAIL);
    if (variant & ZEROED && call->result->bits)
        object_fill(object_of(m, call->result->tag), 0, size_bytes, 0, 0);
}

static void reallocate(struct machine *m, const struct call *call)
{
    uint64_t size_bytes = definite_argument(m, call, 1);
    /* For size 0, a library may also free the object and return null, as glibc does. */
    if (!size_bytes && definite_argument(m, call, 0) && !(m->setup.is_source && choose(m, 2))) {
        heap_free(m, call->arguments[0]);
        *call->result = slot_of(0);
        return;
    }
    *call->result = heap_reallocate(m, call->arguments[0], size_bytes, 0);
}

static void deallocate(struct machine *m, const struct call *call)
{
    heap_free(m, call->arguments[0]);
}

void run_exit_handler(struct machine *m)
{
    struct slot ignored;
    struct exit_handler handler = VEC_POP(&m->library->exit_handlers);
    if (!call_pointer(m, &handler.function, &handler.argument, handler.has_argument, &ignored))
        trace_exit(m, EXIT_BY_TRAP);
}

static void end_program(struct machine *m, const struct call *call)
{
    int status = variant_of(call) & ABORTS ? EXIT_BY_TRAP : (int)(definite_argument(m, call, 0) & UINT8_MAX);
    if (variant_of(call) & RUNS_HANDLERS && m->setup.is_standalone)
        run_destructors(m);
    trace_exit(m, status);
}

static void add_exit_handler(struct machine *m, const struct call *call)
{
    bool has_argument = call->site->signature.count > 1;
    count_memory(m, 4 * sizeof(struct exit_handler));
    VEC_PUSH(&m->arena, &m->library->exit_handlers,
             (struct exit_handler){.function = *call->arguments[0],
                                   .argument = *call->arguments[has_argument],
                                   .has_argument = has_argument});
    /* Nothing else may point to the argument, and it must not be recycled. */
    object_of(m, call->arguments[has_argument]->tag)->is_kept = true;
    return_number(call, 0);
}

/* An exception passes through, as C++ requires. The result is then 0, and the caller must return. */
static int64_t call_comparison(struct machine *m, const struct call *call, struct slot left,
                               struct slot right)
{
    struct slot order;
    if (!call_pointer(m, call->arguments[call->site->signature.count - 1], (struct slot[]){left, right}, 2,
                      &order)) {
        m->library->is_throwing = true;
        return 0;
    }
    uint64_t sign = (uint64_t)1 << 31;
    if (order.tag == TAG_FREE && order.facts & FACT_NONZERO && !(order.mask & sign))
        return order.bits & sign ? -1 : 1;
    return (int32_t)definite(m, &order, "sorts by");
}

/* A merge sort, as in glibc, so that equal elements naturally end up in the same order. The source may choose
 * any other. */
static void sort_range(struct machine *m, const struct call *call, const struct slot *spare, uint64_t first,
                       uint64_t count)
{
    if (count < 2 || m->library->is_throwing)
        return;
    uint64_t size_bytes = call->arguments[2]->bits, middle = first + count / 2, end = first + count,
             left = first, right = middle;
    sort_range(m, call, spare, first, count / 2);
    sort_range(m, call, spare, middle, end - middle);
    for (uint64_t done = 0; left < middle; done++) {
        struct slot one = pointer_plus(call->arguments[0], left * size_bytes),
                    other = pointer_plus(call->arguments[0], right * size_bytes),
                    to = pointer_plus(spare, done * size_bytes);
        int64_t order = right == end || m->library->is_throwing ? -1 : call_comparison(m, call, one, other);
        if (m->library->is_throwing)
            return;
        bool takes_left = order ? order < 0 : !(m->setup.is_source && choose(m, 2));
        memory_copy(m, &to, takes_left ? &one : &other, size_bytes, false);
        ++*(takes_left ? &left : &right);
    }
    struct slot start = pointer_plus(call->arguments[0], first * size_bytes);
    memory_copy(m, &start, spare, (right - first) * size_bytes, false);
}

static void sort(struct machine *m, const struct call *call)
{
    uint64_t size_bytes = allocator_size(m, call, &(struct allocator){.size = 1, .count = 2});
    *call->arguments[2] = slot_of(definite_argument(m, call, 2));
    if (!size_bytes)
        return;
    memory_access(m, call->arguments[0], size_bytes, 1, ACCESS_WRITE);
    struct slot spare = pointer_to(object_new_movable(m, OBJECT_STACK, size_bytes, 1), 0);
    sort_range(m, call, &spare, 0, size_bytes / call->arguments[2]->bits);
}

static void search(struct machine *m, const struct call *call)
{
    uint64_t size_bytes = definite_argument(m, call, 3);
    for (uint64_t low = 0, high = definite_argument(m, call, 2); low < high;) {
        uint64_t middle = low + (high - low) / 2;
        struct slot element = pointer_plus(call->arguments[1], middle * size_bytes);
        int64_t order = call_comparison(m, call, *call->arguments[0], element);
        if (!order) {
            *call->result = element;
            return;
        }
        *(order > 0 ? &low : &high) = middle + (order > 0);
    }
    *call->result = slot_of(0);
}

/* The first byte of a guard says that its static variable is initialised. */
static void acquire_guard(struct machine *m, const struct call *call)
{
    return_number(call, !read_byte(m, call->arguments[0], 0));
}

static void release_guard(struct machine *m, const struct call *call)
{
    memory_set(m, call->arguments[0], &(struct slot){.bits = variant_of(call)}, 1);
}

/* clang-format off */
const struct libc_function libc_runtime[] = {
    {"malloc", "p:i", allocate, MAY_FAIL}, {"calloc", "p:ii", allocate, MAY_FAIL | ZEROED}, {"aligned_alloc", "p:ii", allocate, MAY_FAIL | ALIGNED},
    {"_Znwm", "p:i", allocate, 0}, {"_Znam", "p:i", allocate, 0}, {"_Znwj", "p:i", allocate, 0}, {"_Znaj", "p:i", allocate, 0},
    {"realloc", "p:pi", reallocate, 0}, {"free", "v:p", deallocate, 0},
    {"_ZdlPv", "v:p", deallocate, 0}, {"_ZdaPv", "v:p", deallocate, 0}, {"_ZdlPvm", "v:pi", deallocate, 0}, {"_ZdaPvm", "v:pi", deallocate, 0},
    {"exit", "v:i", end_program, RUNS_HANDLERS}, {"_exit", "v:i", end_program, 0}, {"_Exit", "v:i", end_program, 0},
    {"abort", "v:", end_program, ABORTS}, {"__assert_fail", "v:ppip", end_program, ABORTS},
    {"_ZSt9terminatev", "v:", end_program, ABORTS}, {"__cxa_pure_virtual", "v:", end_program, ABORTS},
    {"atexit", "i:p", add_exit_handler, 0}, {"__cxa_atexit", "i:ppp", add_exit_handler, 0},
    {"qsort", "v:piip", sort, 0}, {"bsearch", "p:ppiip", search, 0},
    {"__cxa_guard_acquire", "i:p", acquire_guard, 0}, {"__cxa_guard_release", "v:p", release_guard, 1}, {"__cxa_guard_abort", "v:p", release_guard, 0},
    {0},
};
/* clang-format on */
