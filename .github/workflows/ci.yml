name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    # .ci/run installs Debian's packages, and geckodriver with micromamba.
    container: python:${{ matrix.python }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # One test runs the earlier releases.
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
        env:
          ETL_TEST_DATA: none
