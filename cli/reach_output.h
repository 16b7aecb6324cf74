#pragma once

#include <jansson.h>

/* Prints what reach_to_json gave, or nothing for NULL. Long lists are cut short. */
void reach_print(const json_t *reach);
