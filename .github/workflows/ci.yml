name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 26]
    # .ci/run installs Debian packages, as root.
    container:
      image: node:${{ matrix.node }}-bookworm
      # Tests kill servers, whose children need reaping. PostgreSQL's parallel queries outgrow Docker's 64 MB.
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
        with:
          # .ci/installs clones the checkout.
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
        env:
          DQ_TEST_HUGE: 1

  # No database server is installed here, so these run the tests on DuckDB, SQLite and files.
  platforms:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - run: npm test
