# The project's own tests. They run only where the repository variable NNKATA_PROJECT is `true`,
# and GitHub does not copy variables to a learner's fork or template copy.
name: project

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    if: vars.NNKATA_PROJECT == 'true'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: bash .ci/run
