# Publishes the course as a web site. In the repository's settings, choose GitHub Actions as the
# source of Pages, and set the Actions variable NNKATA_SITE to `true`.
# The site shows whatever solutions the repository has: for a graded class, use the handout's.
name: pages

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  publish:
    # GitHub does not copy variables to a learner's fork or template copy.
    if: vars.NNKATA_SITE == 'true' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: pip install -e .
      - run: kata site site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
