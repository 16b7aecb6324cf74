# The libFuzzer and AFL++ targets of docs/engines.md. One binary each serves every pipeline. Only passes/ is
# instrumented for coverage: new paths through the generator or the judge say nothing about a pass.

ENGINE_SOURCES := $(CORE_SOURCES) fuzzers/engines/target.c
AFL_LIB ?= /usr/lib/afl

$(eval $(call variant,libfuzzer,$(SANITIZE) -fsanitize=fuzzer-no-link))
build/passfuzz-libfuzzer: $(call objects,sanitized,$(ENGINE_SOURCES) fuzzers/engines/libfuzzer.c) \
		$(call objects,libfuzzer,$(PASS_SOURCES)) $(BRIDGE)
	@echo "  LINK  $@"
	@$(LINK) $(SANITIZE) -fsanitize=fuzzer $^ $(LIBS) -o $@

# Debian's afl-cc is tied to an older clang, but its runtime understands any clang's guards.
$(eval $(call variant,afl,-fsanitize-coverage=trace-pc-guard))
build/passfuzz-afl: $(call objects,obj,$(ENGINE_SOURCES) fuzzers/engines/afl.c) \
		$(call objects,afl,$(PASS_SOURCES)) $(BRIDGE)
	@echo "  LINK  $@"
	@$(LINK) $^ $(AFL_LIB)/libAFLDriver.a $(AFL_LIB)/afl-compiler-rt.o $(ALLOCATOR) $(LIBS) -o $@

build/libpassfuzz-afl-mutator.so: build/obj/fuzzers/engines/afl_mutator.o $(CORE_OBJECTS) $(PASS_OBJECTS)
	@echo "  LINK  $@"
	@$(LINK) -shared -Wl,--gc-sections -Wl,--no-undefined $^ $(LIBS) -o $@

# For a service that brings its own compiler, flags and engine: see .clusterfuzzlite/build.sh.
$(eval $(call variant,hosted,))
build/passfuzz-hosted: $(call objects,hosted,$(ENGINE_SOURCES) fuzzers/engines/libfuzzer.c $(PASS_SOURCES)) $(BRIDGE)
	@echo "  LINK  $@"
	@$(LINK) $^ $(LIB_FUZZING_ENGINE) $(LIBS) -lstdc++ -o $@

RUN_ENGINE = PASSFUZZ_CODEGEN=$(call quote,$(CODEGEN)) PASSFUZZ_PASSES=$(call quote,$(PASS)) \
	PASSFUZZ_PLUGINS=$(call quote,$(PLUGIN)) \
	PASSFUZZ_IGNORE=$(IGNORE) tools/run-engine $(1) $(TIME) $(call quote,$(OUT)/$(PASS_FOLDER)) $(FLAGS)

.PHONY: fuzz-libfuzzer fuzz-afl
fuzz-libfuzzer: all build/passfuzz-libfuzzer ## fuzz with libFuzzer, ASan and UBSan; PASS=PIPELINE TIME=SECONDS
	@$(call RUN_ENGINE,libfuzzer)

fuzz-afl: all build/passfuzz-afl build/libpassfuzz-afl-mutator.so ## fuzz with AFL++; PASS=PIPELINE TIME=SECONDS
	@$(call RUN_ENGINE,afl)

test-programs: build/passfuzz-libfuzzer build/passfuzz-afl build/libpassfuzz-afl-mutator.so
