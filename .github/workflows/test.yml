# Runs all the checks of .ci/run on each push: lint, the tests, and the packages of both systems.
name: Test

on:
  push:
    branches: ["**"]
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
  test:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined # For the setarch of scripts/test-windows.
    timeout-minutes: 120
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Test
        run: |
          # The checkout belongs to another user than the container's, and lint asks git for files.
          git config --global --add safe.directory "$PWD"
          # As CUDA_PATH, lint would take this compiler for a whole toolkit.
          PATH=$PATH:$(scripts/fetch-cuda)/bin
          .ci/run
