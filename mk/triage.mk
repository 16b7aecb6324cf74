# The measurements and the full replay of docs/findings.md.

.PHONY: bench-triage test-cases
bench-triage: all build/passfuzz-planted build/bench/time-pass ## measure blame, reduction and duplicates on planted faults
	@$(BENCH) bench/triage.py $(FLAGS)

test-cases: all ## replay crashes/cases with every version of opt
	tests/replay-cases --all crashes/cases
