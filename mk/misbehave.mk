# The plugin of misbehaving passes with which the tests try the supervision and the invariants.

build/misbehave.so: build/obj/tests/plugins/misbehave.o
	@echo "  LINK  $@"
	@$(LINK) -shared $^ -o $@

build/obj/tests/plugins/misbehave.o: tests/plugins/misbehave.cpp
	@mkdir -p $(@D)
	@echo "  CXX   $@"
	@$(CXX) $(CXX_BASE) -c $< -o $@

test-programs: build/misbehave.so

.PHONY: test-kills
test-kills: all build/misbehave.so ## kill campaigns 200 times, and compare them with one that ran in peace
	XDG_STATE_HOME="$$PWD/build/state" \
		/usr/bin/python3 tests/kill-campaign.py build/passfuzz build/misbehave.so build/kills --kills 200
