#pragma once

#include <stddef.h>

/* Zeroed memory that workers started later share with this process. */
void *shared_memory_new(size_t size_bytes);
/* The same for a size that the system may refuse, and then NULL. */
void *shared_memory_try_new(size_t size_bytes);
void shared_memory_free(void *memory, size_t size_bytes);
