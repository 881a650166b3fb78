# Builds the command, the wheels and the site. For a tag such as v0.2.0 it also publishes them.
name: release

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
        include:
          # The oldest image gives binaries for the most systems.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      COMMAND: target/release/forcewin${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the command
        run: |
          rustup update stable --no-self-update
          cargo build --release --locked -p forcewin-cli
      - name: Try the command
        run: |
          "$COMMAND" bench | grep -w "$(tr -dc 0-9 <crates/forcewin-cli/tests/bench-nodes.txt)"
          "$COMMAND" solve --game 7,7,5 --proof draw.proof.gz empty
          "$COMMAND" verify draw.proof.gz
          "$COMMAND" solve --game gomoku --json empty | grep '"book":true'
      - name: Pack the command
        run: |
          mkdir dist "forcewin-$TARGET"
          cp -R "$COMMAND" README.md LICENSE-* docs samples "forcewin-$TARGET"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/forcewin-$TARGET.zip" "forcewin-$TARGET"
          else
            tar -czf "dist/forcewin-$TARGET.tar.gz" "forcewin-$TARGET"
          fi
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --out wheels
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python -c 'import forcewin; assert forcewin.solve("xo./.x./...").outcome == "loss"'
          cp wheels/*.whl dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Build the site and the npm package
        run: |
          rustup update stable --no-self-update
          scripts/site forcewin-site
          mkdir dist
          zip -r dist/forcewin-site.zip forcewin-site
          npm pack ./web/package --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-site
          path: dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: forcewin-site

  publish:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Attach the files to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/* SHA256SUMS
      - uses: actions/deploy-pages@v4
