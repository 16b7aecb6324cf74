# The benchmarks of docs/benchmarks.md. FLAGS goes to the script; FLAGS=--help lists what it takes.

BENCH := LLVM_CONFIG=$(LLVM_CONFIG) /usr/bin/python3 -B

build/bench/time-pass: build/obj/bench/time_pass.o $(CORE_OBJECTS) $(PASS_OBJECTS)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: bench csmith
bench: all build/bench/time-pass ## measure speed against the peers and the targets
	@$(BENCH) bench/bench.py $(FLAGS)

csmith: all build/bench/time-pass ## check the interpreter and our passes on Csmith programs
	@$(BENCH) bench/csmith.py $(FLAGS)
