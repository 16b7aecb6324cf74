/* GLib and LLVM abort when an allocation fails. */
#pragma once

/* From now on this process ends with a message and STATUS_USAGE instead. Its workers still abort. */
void memory_catch_exhaustion(void);
