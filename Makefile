# `make help` lists the targets. Each file in mk/ adds the targets of one job.

LLVM_CONFIG ?= llvm-config-22
ifeq ($(origin CC),default)
CC := clang-22
endif
ifeq ($(origin CXX),default)
CXX := clang++-22
endif
CFLAGS ?= -O2 -g -gdwarf-4
CXXFLAGS ?= -O1
PREFIX ?= /usr/local
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

# Expanded on first use, because `make setup all` installs these tools after make has read this file.
LIBRARIES := glib-2.0 gio-2.0 jansson gmp mpfr libelf z3
LLVM_BIN = $(eval LLVM_BIN := $(shell $(LLVM_CONFIG) --bindir))$(LLVM_BIN)
LLVM_LIB = $(eval LLVM_LIB := $(shell $(LLVM_CONFIG) --libdir))$(LLVM_LIB)
INCLUDES = $(eval INCLUDES := -I. -isystem $(shell $(LLVM_CONFIG) --includedir) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))))$(INCLUDES)
LIBS = $(eval LIBS := -L$(LLVM_LIB) $(shell $(LLVM_CONFIG) --link-shared --libs) \
	$(shell pkg-config --libs $(LIBRARIES)) -lZydis -lm)$(LIBS)
# LLVM makes and frees thousands of small objects for each case. `make ALLOCATOR=` keeps the C library's malloc.
ALLOCATOR ?= -l:libtcmalloc_minimal.so.4

WARNINGS := -Wall -Wextra -Werror
C_BASE = -std=c17 -D_GNU_SOURCE -fPIC -fno-plt -fvisibility=hidden -ffp-contract=off $(WARNINGS) $(INCLUDES) $(CPPFLAGS)
CXX_BASE = $(filter-out -I%,$(shell $(LLVM_CONFIG) --cxxflags)) -fPIC $(WARNINGS) $(INCLUDES) $(CPPFLAGS)
LINK = $(CXX) $(LDFLAGS) -Wl,--as-needed -Wl,-rpath,$(LLVM_LIB)

sources = $(sort $(shell find $(wildcard $(1)) -name '*.c' -not -path 'fuzzers/engines/*' \
	-not -path 'oracles/native/runtime/*' </dev/null))
PASS_SOURCES := $(call sources,passes)
CORE_SOURCES := $(call sources,base ir subjects oracles generators crashes fuzzers)
CLI_SOURCES := $(call sources,cli)
BRIDGE := $(patsubst %.cpp,build/obj/%.o,$(sort $(wildcard ir/bridge/*.cpp)))

# $(call objects,VARIANT,SOURCES) names objects; $(eval $(call variant,VARIANT,FLAGS)) says how to build them.
objects = $(patsubst %.c,build/$(1)/%.o,$(2))
define variant
build/$(1)/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $$(@D)
	@echo "  CC    $$@"
	@$$(CC) $$(C_BASE) $$(CFLAGS) $(2) $$(if $$(filter passes/%,$$<),-include passes/support/section.h) -MMD -MP -c $$< -o $$@
endef
SANITIZE := -O1 -fsanitize=address,undefined -fno-sanitize-recover=undefined
$(eval $(call variant,obj,))
$(eval $(call variant,planted,-DPASSFUZZ_PLANTED))
$(eval $(call variant,sanitized,$(SANITIZE)))

CORE_OBJECTS := $(call objects,obj,$(CORE_SOURCES)) $(BRIDGE)
PASS_OBJECTS := $(call objects,obj,$(PASS_SOURCES))
CLI_OBJECTS := $(call objects,obj,$(CLI_SOURCES))

.PHONY: all clean help compile_commands.json
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

all: build/passfuzz build/libpassfuzz-passes.so ## build the tool and the pass plugin

$(BRIDGE): build/obj/%.o: %.cpp | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "  CXX   $@"
	@$(CXX) $(CXX_BASE) $(CXXFLAGS) -MMD -MP -c $< -o $@

build/passfuzz: $(CLI_OBJECTS) $(CORE_OBJECTS) $(PASS_OBJECTS)
	@echo "  LINK  $@"
	@$(LINK) $^ $(ALLOCATOR) $(LIBS) -o $@

build/passfuzz-planted: $(CLI_OBJECTS) $(CORE_OBJECTS) $(call objects,planted,$(PASS_SOURCES))
	@echo "  LINK  $@"
	@$(LINK) $^ $(ALLOCATOR) $(LIBS) -o $@

build/passfuzz-sanitized: $(call objects,sanitized,$(CLI_SOURCES) $(CORE_SOURCES) $(PASS_SOURCES)) $(BRIDGE)
	@echo "  LINK  $@"
	@$(LINK) $(SANITIZE) $^ $(LIBS) -o $@

build/libpassfuzz-passes.so: $(PASS_OBJECTS) $(call objects,obj,$(call sources,base ir)) $(BRIDGE)
	@echo "  LINK  $@"
	@$(LINK) -shared -Wl,-Bsymbolic -Wl,--no-undefined -Wl,-z,nodelete $^ $(LIBS) -o $@

compile_commands.json: | $(AFTER_SETUP) ## write the compilation database for clangd and others
	tools/compile-commands.py $@ '$(CC) $(C_BASE) $(CFLAGS)' '$(CXX) $(CXX_BASE) $(CXXFLAGS)'

clean: ## remove everything that was built
	rm -rf build

help: ## list the targets
	@grep -hE '^[a-z._-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 24

include $(sort $(wildcard mk/*.mk))
-include $(shell [ -d build ] && find build -path build/llvm23 -prune -o -name '*.d' -print)
