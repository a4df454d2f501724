# Runs the tests on Windows and macOS. Linux has .ci/run, which checks much more.
name: Tests on Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: systems-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The Mac has Apple's processor. JAX, which the tests need, has no build for Intel's.
        system: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install, and compile the engine
        run: python run.py bench
      # The browsers' tests measure text in Debian's fonts, and the others start Debian's servers.
      - name: Test
        run: >-
          python run.py test --ignore tests/browser --durations 10
          -m "not (long or exhaustive or postgres or nginx or firefox or webkit)"
