# Campaigns from the checkout. PASS is any pipeline, TIME is in seconds, and OUT is the folder of all results.

# CODEGEN, such as '-mtriple=aarch64-linux-gnu -O2', tests a code generator, after any PASS.
PASS ?= $(if $(CODEGEN),,mergefunc)
TIME ?= 20
OUT ?= passfuzz-out

# $(call quote,TEXT) is TEXT as one word of a shell command.
quote = '$(subst ','\'',$(1))'
PASS_FOLDER = $(shell printf %s $(call quote,$(PASS)$(if $(CODEGEN),llc $(CODEGEN))) | tr -c 'A-Za-z0-9-' _ | cut -c 1-80)

.PHONY: fuzz
# Status 1 means that the campaign found a fault, which is its job and no error of the build.
fuzz: all ## run a short campaign; PASS=PIPELINE TIME=SECONDS
	build/passfuzz fuzz $(if $(PASS),-passes=$(call quote,$(PASS))) --time $(TIME) -o $(call quote,$(OUT)/$(PASS_FOLDER)) \
		$(FLAGS) $(if $(CODEGEN),--codegen $(CODEGEN)) || [ $$? = 1 ]

.PHONY: continuous
continuous: all ## fuzz our passes and their counterparts in turn until Ctrl-C; TIME=SECONDS each, ROUNDS=N
	@PATH=$(call quote,$(CURDIR)/build):"$$PATH" ROUNDS=$(ROUNDS) \
		recipes/continuous $(call quote,$(OUT)/continuous) $(TIME) -- $(FLAGS) || [ $$? = 1 ]
