#include "oracles/refine/compared_code.h"

void compared_code_clear(struct compared_code *code)
{
    for (uint32_t i = 0; i < code->uncompared_count; i++) {
        g_free(code->uncompared[i].function);
        g_free(code->uncompared[i].reason);
    }
    g_free(code->uncompared);
    *code = (struct compared_code){0};
}

void compared_code_leave_out(struct compared_code *code, const char *function, const char *reason)
{
    uint32_t count = code->uncompared_count++;
    if (!(count & (count - 1))) /* it is full at each power of two */
        code->uncompared = g_renew(struct uncompared, code->uncompared, MAX(2 * (size_t)count, 1));
    code->uncompared[count] =
        (struct uncompared){g_utf8_make_valid(function, -1), g_utf8_make_valid(reason, -1)};
}

void compared_code_add_counts(struct compared_code *total, const struct compared_code *part)
{
    total->changed_functions += part->changed_functions;
    total->compared_functions += part->compared_functions;
    total->changed_blocks += part->changed_blocks;
    total->compared_blocks += part->compared_blocks;
}

json_t *compared_code_to_json(const struct compared_code *code)
{
    json_t *uncompared = json_array();
    for (uint32_t i = 0; i < code->uncompared_count; i++)
        json_array_append_new(uncompared, json_pack("{s:s, s:s}", "function", code->uncompared[i].function,
                                                    "reason", code->uncompared[i].reason));
    return json_pack("{s:I, s:I, s:I, s:I, s:o}", "changed_functions", (json_int_t)code->changed_functions,
                     "compared_functions", (json_int_t)code->compared_functions, "changed_blocks",
                     (json_int_t)code->changed_blocks, "compared_blocks", (json_int_t)code->compared_blocks,
                     "uncompared", uncompared);
}

static uint32_t count_of(const json_t *json, const char *key)
{
    return (uint32_t)json_integer_value(json_object_get(json, key));
}

struct compared_code compared_code_from_json(const json_t *json)
{
    struct compared_code code = {.changed_functions = count_of(json, "changed_functions"),
                                 .compared_functions = count_of(json, "compared_functions"),
                                 .changed_blocks = count_of(json, "changed_blocks"),
                                 .compared_blocks = count_of(json, "compared_blocks")};
    const json_t *uncompared = json_object_get(json, "uncompared");
    for (size_t i = 0; i < json_array_size(uncompared); i++) {
        const json_t *entry = json_array_get(uncompared, i);
        compared_code_leave_out(&code, json_string_value(json_object_get(entry, "function")),
                                json_string_value(json_object_get(entry, "reason")));
    }
    return code;
}
