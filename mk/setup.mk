# The Debian 12 packages that the project uses. Whatever needs one of them lists `| $(AFTER_SETUP)`, or depends
# on an object file, so that `make -j setup test` installs first and builds afterwards.

BUILD_PACKAGES := make clang-22 llvm-22-dev pkg-config libglib2.0-dev libjansson-dev libgmp-dev libmpfr-dev \
	libzydis-dev libelf-dev libz3-dev libtcmalloc-minimal4 dpkg-dev lld-22 \
	$(foreach target,arm64 riscv64,libc6-dev-$(target)-cross libgcc-12-dev-$(target)-cross) qemu-user
TEST_PACKAGES := llvm-22-tools llvm-22-runtime libclang-rt-22-dev python3-psutil afl++ csmith libcsmith-dev \
	llvm-15 llvm-16 llvm-19 chromium valgrind groff-base
LINT_PACKAGES := clang-format-22 clang-tidy-22 shellcheck mypy python3-typeshed git

.PHONY: setup
setup: ## install the missing Debian packages (through sudo unless you are root)
	@tools/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES)

.PHONY: setup-llvm23
setup-llvm23: build/llvm23/lib/libLLVM-23.so ## install LLVM 23 in build/llvm23, with micromamba

build/llvm23/lib/libLLVM-23.so:
	@micromamba create -y -q -p "$(CURDIR)/build/llvm23" --override-channels -c conda-forge libllvm23 clang-23
