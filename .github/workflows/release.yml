name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archives:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: make toolchain
      - run: make test
      - run: make dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  # Only this job may write, and it compiles nothing.
  publish:
    needs: archives
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: make publish TAG="$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
