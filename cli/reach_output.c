/* The lines of a campaign's summary that say how often the passes fired, and how much of them was reached. */
#include "cli/reach_output.h"

#include <glib.h>
#include <stdio.h>

enum { PASSES_SHOWN = 6, NAMES_SHOWN = 8 };

static json_int_t number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void print_names(const char *label, const json_t *names)
{
    size_t count = json_array_size(names);
    for (size_t i = 0; i < MIN(count, NAMES_SHOWN); i++)
        printf("%s%s", i ? ", " : label, json_string_value(json_array_get(names, i)));
    if (count > NAMES_SHOWN)
        printf(" and %zu more, which --json lists", count - NAMES_SHOWN);
    if (count)
        putchar('\n');
}

static void print_passes(const json_t *passes)
{
    size_t count = json_array_size(passes);
    json_auto_t *silent = json_array();
    for (size_t i = 0; i < count; i++) {
        const json_t *pass = json_array_get(passes, i);
        if (count <= PASSES_SHOWN)
            printf("  %s fired in %lld of the %lld cases that it ran on\n",
                   json_string_value(json_object_get(pass, "pass")), number_of(pass, "fired"),
                   number_of(pass, "ran"));
        else if (!number_of(pass, "fired"))
            json_array_append(silent, json_object_get(pass, "pass"));
    }
    if (count > PASSES_SHOWN)
        printf("  %zu of %zu passes fired\n", count - json_array_size(silent), count);
    print_names("    never fired: ", silent);
}

static void print_code(const json_t *part)
{
    const json_t *never_entered = json_object_get(part, "never_entered");
    json_int_t reached = number_of(part, "reached"), blocks = number_of(part, "blocks");
    printf("  %s: %lld of %lld blocks (%lld%%)%s\n", json_string_value(json_object_get(part, "name")),
           reached, blocks, 100 * reached / blocks,
           json_is_null(never_entered) ? " in the functions that were entered" : "");
    print_names("    never entered: ", never_entered);
}

void reach_print(const json_t *reach)
{
    const json_t *passes = json_object_get(reach, "passes"), *code = json_object_get(reach, "code");
    if (!json_array_size(passes))
        return;
    puts("Reach:");
    print_passes(passes);
    for (size_t i = 0; i < json_array_size(code); i++)
        print_code(json_array_get(code, i));
}
