# A tag such as v0.1.0 makes a draft release. Run by hand, it only builds the files.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # `platform` is VS Code's name for it. The older Ubuntu requires an older glibc.
        include:
          - { platform: linux-x64, os: ubuntu-22.04 }
          - { platform: linux-arm64, os: ubuntu-22.04-arm }
          - { platform: darwin-x64, os: macos-15-intel }
          - { platform: darwin-arm64, os: macos-15 }
          - { platform: win32-x64, os: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.100"
      PLATFORM: ${{ matrix.platform }}
      BINARY: target/release/reglet${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked
      - name: Check that the tag, the binary and the extension have one version
        if: github.ref_type == 'tag'
        run: |
          test "$("$BINARY" --version)" = "reglet ${GITHUB_REF_NAME#v}"
          test "$(node -p 'require("./editors/vscode/package.json").version')" = "${GITHUB_REF_NAME#v}"
      - name: Run a smoke test
        run: '"$BINARY" suggest examples/shop'
      - name: Pack the binary
        run: |
          mkdir dist "reglet-$PLATFORM"
          cp "$BINARY" README.md LICENSE-* "reglet-$PLATFORM"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/reglet-$PLATFORM.zip" "reglet-$PLATFORM"
          else
            tar -czf "dist/reglet-$PLATFORM.tar.gz" "reglet-$PLATFORM"
          fi
      - name: Pack the extension
        run: |
          npm ci --ignore-scripts
          npm run vsix -- --server "$BINARY" --target "$PLATFORM" --out "dist/reglet-$PLATFORM.vsix"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum reglet-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes reglet-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
