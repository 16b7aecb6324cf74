/* What a program could learn of the machine, made the same in every run. The clock stands at the start of the
 * year 2000, the time zone is UTC, and there are no environment variables. */
#include "oracles/interp/libc/hosted.h"
#include "oracles/interp/trace/external_model.h"

#include <errno.h>
#include <time.h>

enum {
    NOW_SECONDS = 946684800,
    TM_INTS = 9,
    TM_OFFSET = 40,
    TM_ZONE = 48,
    TM_BYTES = 56,
    GENERATOR_BYTES = 128
};

static void get_time(struct machine *m, const struct call *call)
{
    if (pointer_argument(m, call, 0).bits)
        store_number(m, *call->arguments[0], 0, 8, NOW_SECONDS);
    return_number(call, NOW_SECONDS);
}

/* The variant is the argument that points to seconds and their fraction. */
static void get_fine_time(struct machine *m, const struct call *call)
{
    struct slot to = pointer_argument(m, call, variant_of(call));
    if (to.bits)
        store_bytes(m, to, (uint64_t[]){NOW_SECONDS, 0}, 16);
    return_number(call, 0);
}

static void get_nanoseconds(struct machine *m G_GNUC_UNUSED, const struct call *call)
{
    return_number(call, (uint64_t)NOW_SECONDS * 1000000000);
}

static void subtract_times(struct machine *m, const struct call *call)
{
    double seconds = (double)signed_argument(m, call, 0) - (double)signed_argument(m, call, 1);
    uint64_t bits;
    memcpy(&bits, &seconds, sizeof bits);
    return_number(call, bits);
}

static void store_tm(struct machine *m, struct slot to, const struct tm *tm)
{
    struct host *host = host_of(m);
    if (!host->time_zone.tag)
        host->time_zone = library_object(m, "UTC", sizeof "UTC");
    store_bytes(m, to, tm, TM_INTS * sizeof(int32_t));
    store_number(m, to, TM_OFFSET, 8, 0);
    store_pointer(m, to, TM_ZONE, host->time_zone);
}

/* The fields before `end_offset`. A program need not have set the others. */
static struct tm load_tm(struct machine *m, struct slot from, size_t end_offset)
{
    struct tm tm = {.tm_zone = "UTC"};
    int32_t fields[TM_INTS];
    for (size_t i = 0; 4 * i < end_offset; i++)
        fields[i] = (int32_t)load_number(m, from, 4 * i, 4);
    memcpy(&tm, fields, end_offset);
    return tm;
}

static void break_down_time(struct machine *m, const struct call *call)
{
    struct host *host = host_of(m);
    time_t seconds = (time_t)load_number(m, pointer_argument(m, call, 0), 0, 8);
    struct tm tm;
    if (!host->broken_down_time.tag)
        host->broken_down_time = library_object(m, NULL, TM_BYTES);
    *call->result = call->site->signature.count > 1 ? pointer_argument(m, call, 1) : host->broken_down_time;
    if (gmtime_r(&seconds, &tm)) {
        store_tm(m, *call->result, &tm);
    } else {
        set_errno(m, EOVERFLOW);
        *call->result = slot_of(0);
    }
}

static void make_time(struct machine *m, const struct call *call)
{
    struct tm tm = load_tm(m, pointer_argument(m, call, 0), offsetof(struct tm, tm_wday));
    return_number(call, (uint64_t)timegm(&tm));
    store_tm(m, *call->arguments[0], &tm);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void format_time(struct machine *m, const struct call *call)
{
    enum { MAX_TEXT_BYTES = 4096 };
    char text[MAX_TEXT_BYTES];
    struct printed_text format = read_text(m, pointer_argument(m, call, 2));
    struct tm tm = load_tm(m, pointer_argument(m, call, 3), offsetof(struct tm, tm_isdst));
    /* It would show the host's time zone. */
    if (strstr(format.bytes.items, "%s"))
        stop_unmodelled(m, UNMODELLED_UNUSUAL_LIBRARY_USE);
    size_t length = strftime(text, MIN(definite_argument(m, call, 1), sizeof text), format.bytes.items, &tm);
    text[length] = 0;
    store_bytes(m, pointer_argument(m, call, 0), text, length + (definite_argument(m, call, 1) > 0));
    text_release(&format);
    return_number(call, length);
}

struct generator_state {
    struct random_data data;
    char bytes[GENERATOR_BYTES];
};

/* The numbers are those of the host's rand. With an argument, it seeds. */
static void generate_number(struct machine *m, const struct call *call)
{
    struct host *host = host_of(m);
    use_hidden_state(m);
    if (!host->generator) {
        host->generator = ARENA_NEW(&m->arena, struct generator_state, 1);
        initstate_r(1, host->generator->bytes, GENERATOR_BYTES, &host->generator->data);
    }
    if (call->site->signature.count) {
        srandom_r((unsigned)definite_argument(m, call, 0), &host->generator->data);
        return;
    }
    int32_t number;
    random_r(&host->generator->data, &number);
    return_number(call, (uint64_t)number);
}

/* clang-format off */
const struct libc_function hosted_environment[] = {
    {"time", "i:p", get_time, 0}, {"clock", "i:", return_variant, 0}, {"difftime", "d:ii", subtract_times, 0},
    {"gettimeofday", "i:pp", get_fine_time, 0}, {"clock_gettime", "i:ip", get_fine_time, 1},
    {"_ZNSt6chrono3_V212system_clock3nowEv", "i:", get_nanoseconds, 0}, {"_ZNSt6chrono3_V212steady_clock3nowEv", "i:", get_nanoseconds, 0},
    {"gmtime", "p:p", break_down_time, 0}, {"gmtime_r", "p:pp", break_down_time, 0},
    {"localtime", "p:p", break_down_time, 0}, {"localtime_r", "p:pp", break_down_time, 0},
    {"mktime", "i:p", make_time, 0}, {"timegm", "i:p", make_time, 0}, {"strftime", "i:pipp", format_time, 0},
    {"rand", "i:", generate_number, 0}, {"random", "i:", generate_number, 0},
    {"srand", "v:i", generate_number, 0}, {"srandom", "v:i", generate_number, 0},
    {"getenv", "p:p", return_variant, 0},
    {0},
};
/* clang-format on */
