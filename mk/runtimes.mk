# The program that runs machine code, for each target. passfuzz carries all three within itself.

RUNTIMES := $(patsubst %,build/runtime/%,x86_64 aarch64 riscv64)
RUNTIME_SOURCES := $(wildcard oracles/native/runtime/*.c)

# These flags are not the user's to choose: a sanitizer, say, has no library for the other targets.
$(RUNTIMES): build/runtime/%: oracles/native/runtime/enter_%.S $(RUNTIME_SOURCES) \
		$(wildcard oracles/native/runtime/*.h) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "  CC    $@"
	@$(LLVM_BIN)/clang --target=$*-linux-gnu --ld-path=$(LLVM_BIN)/ld.lld -std=c17 -D_GNU_SOURCE -O1 -s -I. \
		$(WARNINGS) $< $(RUNTIME_SOURCES) -rdynamic -Wl,-z,now,--no-as-needed -lm -lgcc_s -latomic -o $@

$(foreach variant,obj sanitized hosted,$(call objects,$(variant),oracles/native/architecture.c)): $(RUNTIMES)
