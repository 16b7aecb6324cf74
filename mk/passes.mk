# Checks of our own passes that are too slow for `make test`. See docs/passes.md.

CASES ?= 2000
UPSTREAM_OPT ?= $(LLVM_BIN)/opt

.PHONY: differential sanitize-passes
differential: all ## compare each of our passes with its counterpart in the real opt; CASES=N
	@tools/differential build/passfuzz "$(UPSTREAM_OPT)" build/differential --cases $(CASES) $(FLAGS)

sanitize-passes: all build/passfuzz-sanitized ## run our passes on C and C++ under ASan, UBSan and Valgrind
	@tools/sanitize-passes "$(LLVM_BIN)" build/sanitize-passes $(FILES)
