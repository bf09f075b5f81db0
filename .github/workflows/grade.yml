# Grades exercises/ on every push. The pass mark is `pass_mark` in pyproject.toml.
name: grade

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    # Off in the project's own repository, whose exercises are stubs.
    if: vars.NNKATA_PROJECT != 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - run: pip install -e ".[tensorflow]"
      # The job is the sandbox.
      - run: kata grade . --out grades --unconfined --github
