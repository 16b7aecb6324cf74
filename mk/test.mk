# One lit run covers the lit tests and the unit tests. TESTS=REGEX selects some by path.

UNIT_TESTS := $(patsubst tests/unit/%.c,build/unit/%,$(wildcard tests/unit/*_test.c))
UNIT_SUPPORT := $(call objects,obj,$(filter-out %_test.c,$(wildcard tests/unit/*.c)))

build/unit/%: build/obj/tests/unit/%.o $(UNIT_SUPPORT) $(CORE_OBJECTS) $(PASS_OBJECTS)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: test test-programs
test-programs: all build/passfuzz-planted $(UNIT_TESTS)

test: test-programs ## run the lit and unit tests
	@tests/run-lit "$(LLVM_BIN)" $(if $(TESTS),--filter '$(TESTS)')
