/* Miscompiled code may make any system call. */
#pragma once

#include <stdbool.h>

/*
 * From now on, this process and any program that it becomes can write no file, open no socket, start no
 * process and signal no other. False if the kernel refuses. It may be called between fork and exec.
 */
bool confine_process(void);
