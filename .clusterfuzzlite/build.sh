#!/usr/bin/env bash
# Builds one fuzz target for each of our passes into $OUT, with the $CC, $CXX, $CFLAGS and $LIB_FUZZING_ENGINE
# that ClusterFuzzLite sets. $CXXFLAGS is left out: it may select libc++, while libLLVM uses libstdc++.
set -euo pipefail
cd "$(dirname "$0")/.."

# Objects do not record their flags, and each sanitizer has its own.
rm -rf build/hosted build/passfuzz-hosted
# shellcheck disable=SC2016  # $ORIGIN is for the dynamic loader
make -j"$(nproc)" build/passfuzz-hosted CC="$CC" CXX="$CXX" CFLAGS="$CFLAGS" CXXFLAGS=-O1 \
    LIB_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" LDFLAGS="$CFLAGS"' -Wl,--disable-new-dtags,-rpath,\$$ORIGIN/lib'

# The targets run in another image, which has a C library but no LLVM.
mkdir -p "$OUT/lib"
ldd build/passfuzz-hosted | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
    xargs cp --dereference --target-directory "$OUT/lib"

# A target that is called fuzz-PASS fuzzes that pass. Under any other name it lists the passes and fails.
cp build/passfuzz-hosted "$OUT/.target"
listing=$(env -u PASSFUZZ_PASSES "$OUT/.target" 2>&1 || true)
grep -oE 'pf-[a-z-]+' <<<"$listing" | xargs -I PASS ln --force "$OUT/.target" "$OUT/fuzz-PASS"
rm "$OUT/.target"
