# The benchmarks of docs/benchmarks.md. FLAGS goes to the script; FLAGS=--help lists what it takes.

BENCH := LLVM_CONFIG=$(LLVM_CONFIG) /usr/bin/python3 -B

build/bench/time-%: build/obj/bench/time_%.o $(CORE_OBJECTS) $(PASS_OBJECTS)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ $(ALLOCATOR) $(LIBS) -o $@

build/bench/fuzz-mutate.so: bench/fuzz_mutate_plugin.cpp | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "  CXX   $@"
	@$(CXX) $(CXX_BASE) -O2 -shared $< -o $@

.PHONY: bench bench-faults bench-guidance bench-vectorized csmith
bench: all build/passfuzz-planted build/bench/time-pass build/bench/time-case build/bench/time-codegen build/bench/fuzz-mutate.so ## measure speed against the peers and the targets
	@$(BENCH) bench/bench.py $(FLAGS)

bench-faults: build/passfuzz-planted ## measure the time to find each planted fault
	@$(BENCH) bench/faults.py $(FLAGS)

bench-guidance: all build/passfuzz-planted ## compare guided with blind fuzzing on equal CPU time
	@$(BENCH) bench/guidance.py $(FLAGS)

bench-vectorized: all ## measure how many generated loops are vectorized, and then run
	@$(BENCH) bench/vectorized.py $(FLAGS)

csmith: all build/bench/time-pass ## check the interpreter and our passes on Csmith programs
	@$(BENCH) bench/csmith.py $(FLAGS)

PROFILE := -fprofile-instr-generate -fprofile-continuous -fcoverage-mapping
$(eval $(call variant,profiled,$(PROFILE)))
build/passfuzz-profiled: $(CLI_OBJECTS) $(CORE_OBJECTS) $(call objects,profiled,$(PASS_SOURCES))
	@echo "  LINK  $@"
	@$(LINK) $(PROFILE) $^ $(LIBS) -o $@

.PHONY: coverage
coverage: all build/passfuzz-profiled ## report the lines of passes/ that fuzzing reaches
	@$(BENCH) bench/line_coverage.py $(FLAGS)
