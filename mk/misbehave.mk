# The plugins of the tests: misbehaving passes for the supervision and the invariants, deep patterns for guidance,
# and a machine pass with a planted fault.

build/misbehave.so build/deep.so build/forward_spills.so: build/%.so: build/obj/tests/plugins/%.o
	@echo "  LINK  $@"
	@$(LINK) -shared $^ -o $@

build/obj/tests/plugins/%.o: tests/plugins/%.cpp
	@mkdir -p $(@D)
	@echo "  CXX   $@"
	@$(CXX) $(CXX_BASE) $(if $(filter deep,$*),-O1) -c $< -o $@

test-programs: build/misbehave.so build/deep.so build/forward_spills.so

.PHONY: test-kills
test-kills: all build/misbehave.so ## kill campaigns 200 times, and compare them with one that ran in peace
	XDG_STATE_HOME="$$PWD/build/state" \
		/usr/bin/python3 tests/kill-campaign.py build/passfuzz build/misbehave.so build/kills --kills 200
