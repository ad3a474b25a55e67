name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      BUBBLE_TEST_GCC: /usr/bin/gcc-14
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Allow user namespaces, in which a test mounts a folder
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: make toolchain
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: make toolchain
      - run: make test
