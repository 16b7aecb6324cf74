/*
 * The Makefile puts this in front of every file of passes/. It gathers their code in one section, whose ends
 * the linker names, so that breakpoint coverage can tell our passes from the rest of the program.
 */
#pragma once

#pragma clang section text = "passfuzz_passes"
