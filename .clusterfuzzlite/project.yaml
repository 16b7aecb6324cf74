language: c
# Binaries from Debian 12 need a newer C library than the default runner has.
base_os_version: ubuntu-24-04
