# Installing and packaging. The installed files need nothing from the checkout.

ROOT = $(call quote,$(DESTDIR)$(PREFIX))
DEB_DIR ?= build
MANUAL := share/man/man1/passfuzz.1
COMPLETION := share/bash-completion/completions/passfuzz

build/passfuzz.1: build/passfuzz packaging/make-manual packaging/passfuzz.bash
	@echo "  MAN   $@"
	@packaging/make-manual $< >$@

.PHONY: install uninstall deb
install: all build/passfuzz.1 ## install under PREFIX (default /usr/local), staged in DESTDIR
	install -D build/passfuzz $(ROOT)/bin/passfuzz
	install -D -m 644 build/libpassfuzz-passes.so $(ROOT)/lib/passfuzz/libpassfuzz-passes.so
	install -D -m 644 build/passfuzz.1 $(ROOT)/$(MANUAL)
	install -D -m 644 packaging/passfuzz.bash $(ROOT)/$(COMPLETION)
	install -D -m 644 -t $(ROOT)/share/passfuzz/cases crashes/cases/*.ll
	install -d $(ROOT)/share/doc/passfuzz/crashes
	ln -sfn ../../../passfuzz/cases $(ROOT)/share/doc/passfuzz/crashes/cases
	cp -R $(wildcard *.md) docs examples recipes $(ROOT)/share/doc/passfuzz

uninstall: ## remove what `make install` installed
	rm -rf $(ROOT)/bin/passfuzz $(ROOT)/lib/passfuzz $(ROOT)/$(MANUAL) $(ROOT)/$(COMPLETION) \
		$(ROOT)/share/passfuzz $(ROOT)/share/doc/passfuzz

deb: all build/passfuzz.1 ## build a Debian package in DEB_DIR (default build)
	@rm -rf build/deb
	@$(MAKE) --silent install DESTDIR=build/deb PREFIX=/usr
	@packaging/make-deb build/deb $(call quote,$(DEB_DIR))

test-programs: build/passfuzz.1
