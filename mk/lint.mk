# `make lint FILES='passes/dce.c ir'` checks only those files and folders.

.PHONY: lint
lint: | $(AFTER_SETUP) ## check format, static analysis, types and layering; FILES= selects some
	@LLVM_BIN='$(LLVM_BIN)' C_FLAGS='$(C_BASE)' CXX_FLAGS='$(CXX_BASE)' tools/lint $(FILES)

# Apart from `lint`, because Debian has no actionlint; conda-forge does.
.PHONY: lint-workflows
lint-workflows: ## check the GitHub Actions recipes with actionlint, which must be on PATH
	actionlint recipes/*.yml
