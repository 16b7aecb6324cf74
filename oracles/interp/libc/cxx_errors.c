/* The exception classes of libstdc++, and the functions that throw them. An error is a vtable and a message.
 */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

enum { MESSAGE = 8, ERROR_BYTES = 16, VIRTUAL_FUNCTIONS = 3 };

/* clang-format off */
#define FOR_EACH_ERROR(X) \
    X(LOGIC, "11logic_error", "9exception") X(RUNTIME, "13runtime_error", "9exception") \
    X(ARGUMENT, "16invalid_argument", "11logic_error") X(DOMAIN, "12domain_error", "11logic_error") \
    X(LENGTH, "12length_error", "11logic_error") X(OUT_OF_RANGE, "12out_of_range", "11logic_error") \
    X(RANGE, "11range_error", "13runtime_error") X(OVERFLOW, "14overflow_error", "13runtime_error") \
    X(UNDERFLOW, "15underflow_error", "13runtime_error") X(ALLOC, "9bad_alloc", "9exception") \
    X(ARRAY_LENGTH, "20bad_array_new_length", "9bad_alloc") X(CAST, "8bad_cast", "9exception") \
    X(FUNCTION_CALL, "17bad_function_call", "9exception")
#define ENUMERATOR(id, name, base) ERROR_##id,
#define CLASS(id, name, base) {"_ZTISt" name, "_ZTISt" base},
enum { FOR_EACH_ERROR(ENUMERATOR) };
static const struct { const char *type, *base; } classes[] = {FOR_EACH_ERROR(CLASS)};
/* clang-format on */

static const char *base_of(const char *type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        if (g_str_equal(classes[i].type, type))
            return classes[i].base;
    return NULL;
}

bool standard_error_derives(const char *type, const char *base)
{
    while (type && !g_str_equal(type, base))
        type = base_of(type);
    return type;
}

static struct slot error_vtable(struct machine *m)
{
    struct host *host = host_of(m);
    if (!host->error_vtable.tag)
        host->error_vtable = library_vtable(m, VIRTUAL_FUNCTIONS);
    return host->error_vtable;
}

static void fill_error(struct machine *m, struct slot error, const char *message)
{
    store_pointer(m, error, 0, error_vtable(m));
    store_pointer(m, error, MESSAGE, library_object(m, message, strlen(message) + 1));
}

/* A handler can name only the classes that the module declares, so the nearest of those will do. */
void throw_standard_error(struct machine *m, const char *type, const char *message)
{
    while (type && !declared_variable(m, type).tag)
        type = base_of(type);
    fill_error(m, throw_new(m, ERROR_BYTES, type ? declared_variable(m, type) : world_function(m)), message);
}

static void throw_error(struct machine *m, const struct call *call)
{
    const char *type = classes[variant_of(call)].type;
    struct printed_text text = {.m = m};
    if (call->site->signature.is_variadic) {
        text_append_formatted(&text, call, 0, false);
    } else if (call->site->signature.count) {
        text = read_text(m, pointer_argument(m, call, 0));
    } else {
        const char *name = type + strcspn(type, "b");
        text_append_bytes(&text, "std::", strlen("std::"));
        text_append_bytes(&text, name, strlen(name));
    }
    text_append(&text, 0);
    throw_standard_error(m, type, text.bytes.items);
    text_release(&text);
}

/* The variant is 0 for a C string, or one more than where the argument holds one. */
static void construct(struct machine *m, const struct call *call)
{
    struct slot given = pointer_argument(m, call, 1);
    struct printed_text text =
        read_text(m, variant_of(call) ? load_pointer(m, given, variant_of(call) - 1) : given);
    fill_error(m, pointer_argument(m, call, 0), text.bytes.items);
    text_release(&text);
}

static void get_message(struct machine *m, const struct call *call)
{
    *call->result = load_pointer(m, pointer_argument(m, call, 0), MESSAGE);
}

static void get_plain_message(struct machine *m, const struct call *call)
{
    *call->result = library_object(m, "std::exception", sizeof "std::exception");
}

/* clang-format off */
#define VARIANT(name, number) \
    {"_ZNSt" name "C" number "EPKc", "v:pp", construct, 0}, {"_ZNSt" name "C" number "ERKS_", "v:pp", construct, 1 + MESSAGE}, \
    {"_ZNSt" name "C" number "ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE", "v:pp", construct, 1 + STRING_DATA}, \
    {"_ZNSt" name "D" number "Ev", "v:p", do_nothing, 0},
#define MEMBERS(id, name, base) VARIANT(name, "1") VARIANT(name, "2")
const struct libc_function cxx_errors[] = {
    FOR_EACH_ERROR(MEMBERS)
    {"_ZNSt9exceptionD1Ev", "v:p", do_nothing, 0}, {"_ZNSt9exceptionD2Ev", "v:p", do_nothing, 0},
    {"_ZNKSt9exception4whatEv", "p:p", get_plain_message, 0},
    {"_ZNKSt11logic_error4whatEv", "p:p", get_message, 0}, {"_ZNKSt13runtime_error4whatEv", "p:p", get_message, 0},
    {"_ZSt19__throw_logic_errorPKc", "v:p", throw_error, ERROR_LOGIC}, {"_ZSt21__throw_runtime_errorPKc", "v:p", throw_error, ERROR_RUNTIME},
    {"_ZSt24__throw_invalid_argumentPKc", "v:p", throw_error, ERROR_ARGUMENT}, {"_ZSt20__throw_length_errorPKc", "v:p", throw_error, ERROR_LENGTH},
    {"_ZSt20__throw_out_of_rangePKc", "v:p", throw_error, ERROR_OUT_OF_RANGE}, {"_ZSt24__throw_out_of_range_fmtPKcz", "v:p.", throw_error, ERROR_OUT_OF_RANGE},
    {"_ZSt22__throw_overflow_errorPKc", "v:p", throw_error, ERROR_OVERFLOW}, {"_ZSt17__throw_bad_allocv", "v:", throw_error, ERROR_ALLOC},
    {"_ZSt28__throw_bad_array_new_lengthv", "v:", throw_error, ERROR_ARRAY_LENGTH}, {"_ZSt16__throw_bad_castv", "v:", throw_error, ERROR_CAST},
    {"_ZSt25__throw_bad_function_callv", "v:", throw_error, ERROR_FUNCTION_CALL},
    {0},
};
const struct libc_function cxx_error_methods[] = {{"what", "p:p", get_message, 0}, {"destructor", "v:p", do_nothing, 0}, {0}};
/* clang-format on */
