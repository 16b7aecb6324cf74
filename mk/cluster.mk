# A Slurm cluster of this one machine, for the recipes of docs/clusters.md. `make test` does not need it.

SLURM_DIR ?= /run/passfuzz-slurm
CLUSTER_CASES ?= 24000
CLUSTER_PACKAGES := slurm-wlm munge parallel
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: slurm-start slurm-stop cluster-test
slurm-start: | $(AFTER_SETUP) ## install Slurm and munge, and start them on the loopback address
	@tools/install-packages $(CLUSTER_PACKAGES)
	@$(AS_ROOT) tools/local-slurm start $(SLURM_DIR)

slurm-stop: ## stop what slurm-start started
	@$(AS_ROOT) tools/local-slurm stop $(SLURM_DIR)

cluster-test: all slurm-start ## run the Slurm and GNU parallel recipes for real, killing a shard
	@SLURM_CONF=$(SLURM_DIR)/slurm.conf tools/test-cluster-recipes build/cluster $(call quote,$(PASS)) $(CLUSTER_CASES); \
		status=$$?; $(AS_ROOT) tools/local-slurm stop $(SLURM_DIR); exit $$status
