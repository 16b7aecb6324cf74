/* The start of a Rust program, its allocator, its panics, and a few helpers of slices and strings. */
#include "oracles/interp/libc/rust.h"
#include "oracles/interp/trace/external_model.h"

#include <inttypes.h>

enum { PANIC_STATUS = 101, FN_CALL = 40 /* in the vtable of a closure */ };

bool rust_call_method(struct machine *m, struct slot pointer, const struct slot *arguments, uint32_t count,
                      uint64_t *result)
{
    const struct function *function = function_at(m, &pointer);
    if (!function)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    bool fits = function->signature.count == count && function->signature.result.shape->slots == 1 &&
                !function->signature.convention;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = function->signature.arguments[i].shape->slots == 1;
    if (!fits)
        undefined(m, "hands out a function of the wrong type");
    struct slot value = {0};
    bool returns = call_back(m, function, arguments, &value);
    *result = returns ? definite(m, &value, "gives the library") : 0;
    return returns;
}

static void start_program(struct machine *m, const struct call *call)
{
    uint64_t status;
    bool returns = rust_call_method(m, load_pointer(m, pointer_argument(m, call, 1), FN_CALL),
                                    call->arguments[0], 1, &status);
    return_number(call, returns ? status : PANIC_STATUS);
}

static void exit_program(struct machine *m, const struct call *call)
{
    trace_exit(m, (int)(definite_argument(m, call, 0) & UINT8_MAX));
}

static void use_allocator(struct machine *m, const struct call *call)
{
    if (!call->callee->allocator)
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    call_allocator(m, call, call->callee->allocator);
}

enum { WITH_ARGUMENTS = 1, WITH_STRING };

/* The last argument is the location: a file's name, its length, a line and a column. */
static void panic(struct machine *m, const struct call *call)
{
    struct slot location = pointer_argument(m, call, call->site->signature.count - 1),
                formatter = rust_stream_formatter(m, STREAM_ERROR);
    char position[32];
    g_snprintf(position, sizeof position, ":%" PRIu64 ":%" PRIu64 ":\n", load_number(m, location, 16, 4),
               load_number(m, location, 20, 4));
    rust_write_literal(m, formatter, "thread 'main' panicked at ");
    rust_write_slice(m, formatter, load_pointer(m, location, 0), load_number(m, location, 8, 8));
    rust_write_literal(m, formatter, position);
    if (variant_of(call) == WITH_ARGUMENTS)
        rust_write_arguments(m, formatter, pointer_argument(m, call, 0), pointer_argument(m, call, 1));
    else if (variant_of(call) == WITH_STRING)
        rust_write_slice(m, formatter, pointer_argument(m, call, 0), definite_argument(m, call, 1));
    else
        rust_write_literal(m, formatter, call->callee->symbol->name);
    rust_write_literal(m, formatter, "\n");
    if (VEC_LAST(&m->scopes).promises & PROMISE_NOUNWIND)
        trace_exit(m, EXIT_BY_TRAP);
    throw_new(m, 1, world_function(m));
}

static void find_byte(struct machine *m, const struct call *call)
{
    uint64_t wanted = definite_argument(m, call, 0), count = definite_argument(m, call, 2), at = 0;
    while (at < count && read_byte(m, call->arguments[1], at) != wanted)
        at++;
    call->result[0] = slot_of(at < count);
    call->result[1] = slot_of(at);
}

static void count_characters(struct machine *m, const struct call *call)
{
    uint64_t characters = 0;
    for (uint64_t i = definite_argument(m, call, 1); i--;)
        characters += starts_character((char)read_byte(m, call->arguments[0], i));
    return_number(call, characters);
}

/* A stable sort sizes its runs by this, so any estimate gives the same order. */
static void estimate_root(struct machine *m, const struct call *call)
{
    return_number(call, (uint64_t)1 << g_bit_storage(definite_argument(m, call, 0)) / 2);
}

/* clang-format off */
const struct libc_function rust_runtime[] = {
    {"*3std2rt19lang_start_internal", "i:ppipi", start_program, 0}, {"*3std7process4exit", "v:i", exit_program, 0},
    {"*___rust_alloc", "p:ii", use_allocator, 0}, {"*___rust_alloc_zeroed", "p:ii", use_allocator, 0},
    {"*___rust_realloc", "p:piii", use_allocator, 0}, {"*___rust_dealloc", "v:pii", use_allocator, 0},
    {"*___rust_no_alloc_shim_is_unstable_v2", "v:", do_nothing, 0},
    {"*4core9panicking9panic_fmt", "v:ppp", panic, WITH_ARGUMENTS}, {"*4core9panicking5panic", "v:pip", panic, WITH_STRING},
    {"*4core6option13expect_failed", "v:pip", panic, WITH_STRING}, {"*4core6result13unwrap_failed", "v:pippp", panic, WITH_STRING},
    {"*4core6option13unwrap_failed", "v:p", panic, 0}, {"*4core9panicking11panic_const*", "v:p", panic, 0},
    {"*4core9panicking18panic_bounds_check", "v:iip", panic, 0}, {"*4core5slice5index16slice_index_fail", "v:iiip", panic, 0},
    {"*4core5slice6memchr14memchr_aligned", "s:ipi", find_byte, 0}, {"*4core5slice4sort6stable5drift11sqrt_approx", "i:i", estimate_root, 0},
    {"*4core3str5count14do_count_chars", "i:pi", count_characters, 0}, {"*4core3str5count23char_count_general_case", "i:pi", count_characters, 0},
    {0},
};
/* clang-format on */
