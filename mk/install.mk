# Installing. The installed files need nothing from the checkout.

ROOT = $(DESTDIR)$(PREFIX)

.PHONY: install uninstall
install: all ## install under PREFIX (default /usr/local), staged in DESTDIR
	install -D build/passfuzz "$(ROOT)/bin/passfuzz"
	install -D -m 644 build/libpassfuzz-passes.so "$(ROOT)/lib/passfuzz/libpassfuzz-passes.so"

uninstall: ## remove what `make install` installed
	rm -rf "$(ROOT)/bin/passfuzz" "$(ROOT)/lib/passfuzz"
