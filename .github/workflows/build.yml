name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  UV_FROZEN: "1"
  UV_PYTHON: "3.13"

jobs:
  checks:
    name: ./check and the kernel fuzzer
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      UV_PYTHON: "3.11"
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - run: ./check
      - run: .venv/bin/python -m tests.fuzz kernels --seconds 30
      - run: shellcheck --external-sources play check .ci/run scripts/*.sh
      - uses: docker://rhysd/actionlint:1.7.12

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.14"]
        exclude:
          - { os: ubuntu-24.04, python: "3.11" } # the job above
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - run: uv run --group dev pytest --numprocesses auto --dist loadfile

  installs:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - run: uv run --group dev packaging/check_installs.py

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - run: uvx --from "cibuildwheel>=4,<5" cibuildwheel --output-dir dist
      - if: runner.os == 'Linux'
        run: uv build --sdist
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ runner.os }}
          path: dist/gridhouse-*
          if-no-files-found: error

  bundles:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux there is, since a bundle needs the glibc that it was built with.
        os: [ubuntu-22.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - run: uv run --group bundle packaging/bundle.py
      - uses: actions/upload-artifact@v5
        with:
          name: bundle-${{ runner.os }}-${{ runner.arch }}
          path: dist/gridhouse-*
          if-no-files-found: error
