# Publishes the handout on each push to the default branch.
# Once, in the repository's settings: Pages > Source > GitHub Actions.
name: Pages

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  publish:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install bayeskata
        # A course names it in requirements.txt; bayeskata's own repository is the package.
        run: |
          if [ -d src/bayeskata ]; then
            python -m pip install ".[site]"
          else
            python -m pip install -r requirements.txt
          fi
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        run: mkdocs build --strict
        env:
          BAYESKATA_BROWSER: "true"
          BAYESKATA_SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
