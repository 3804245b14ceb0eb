# Copy to .github/workflows/layouts.yml, and set the repository variables REGLET_GIT_URL (where
# Reglet's source is) and REGLET_REV (a tag or commit). Diagnostics appear on the pull request's lines.
name: Layouts

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  reglet:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache/restore@v6
        id: binary
        with:
          path: ~/.cargo/bin/reglet
          key: reglet-${{ runner.os }}-${{ vars.REGLET_REV }}
      - name: Build Reglet, once for each revision
        if: steps.binary.outputs.cache-hit != 'true'
        env:
          REGLET_GIT_URL: ${{ vars.REGLET_GIT_URL }}
          REGLET_REV: ${{ vars.REGLET_REV }}
        run: |
          rustup toolchain install 1.100 --profile minimal
          cargo +1.100 install --locked --git "$REGLET_GIT_URL" --rev "$REGLET_REV" reglet
      # Saved before the check, so that a job with diagnostics keeps it too.
      - uses: actions/cache/save@v6
        if: steps.binary.outputs.cache-hit != 'true'
        with:
          path: ~/.cargo/bin/reglet
          key: ${{ steps.binary.outputs.cache-primary-key }}
      # With a baseline, add: --baseline reglet-baseline.json
      - run: reglet check --output-format github
