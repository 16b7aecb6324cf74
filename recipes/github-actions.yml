# Fuzzes a pull request to a pass plugin for ten minutes, starting from the plugin's own tests, and fails only
# on faults that the base branch does not have. Copy it to .github/workflows/ and edit `env`.
name: passfuzz

on: pull_request

permissions:
  contents: read

env:
  # The repository that you take passfuzz from. It is written here, and not in a repository variable, because
  # pull requests from forks do not get those.
  PASSFUZZ_REPOSITORY: OWNER/passfuzz
  PASSES: my-pass
  TESTS: test
  # The command that builds the plugin from the root of a checkout, and where it leaves it.
  BUILD: make
  PLUGIN: build/MyPass.so

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      - name: Check the settings
        if: env.PASSFUZZ_REPOSITORY == 'OWNER/passfuzz'
        run: echo '::error::Set PASSFUZZ_REPOSITORY in the env of this workflow.' && exit 1
      - name: Install git and make
        run: apt-get update && apt-get install --yes git make ca-certificates
      - uses: actions/checkout@v4
        with:
          path: patch
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.PASSFUZZ_REPOSITORY }}
          path: passfuzz
      - name: Install passfuzz
        run: make -C passfuzz -j"$(nproc)" setup install TEST_PACKAGES= LINT_PACKAGES=
      - name: Build the plugin with and without the patch
        run: (cd patch && sh -c "$BUILD") && (cd base && sh -c "$BUILD")
      - name: Fuzz
        run: >
          passfuzz/recipes/fuzz-patch "$PASSES" "base/$PLUGIN" "patch/$PLUGIN" out
          --seeds "patch/$TESTS" --time 600
      - name: Keep the findings
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: passfuzz-findings
          path: |
            out/report.html
            out/findings
