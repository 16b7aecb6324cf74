/* Names for the code addresses of a process that was forked from this one, and so shares its layout. */
#pragma once

/*
 * The frames of a stack that base/crash_context.h recorded, innermost first, from the first one above the C
 * and C++ runtimes. Each is a function without its parameters and template arguments, or where the file has
 * no name for it, its start and the bytes from there: "libLLVM.so.22.1+0x1a20 +11". Free the result with
 * g_strfreev.
 */
char **symbolize_stack(void *const *frames, int count);
