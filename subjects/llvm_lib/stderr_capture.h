/* Collects what this process writes to standard error. After a crash, the end of it still gets out. */
#pragma once

void stderr_capture_begin(void);
/* The caller frees the text. */
char *stderr_capture_end(void);
