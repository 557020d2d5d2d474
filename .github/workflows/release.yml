# A tag such as v0.2.0 drafts a release with a binary for each system. Run by hand, it only builds them.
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
  player:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: scripts/web site
      - uses: actions/upload-artifact@v4
        with:
          name: player
          path: target/web/site/player.html

  build:
    needs: player
    strategy:
      matrix:
        include:
          # The oldest runner, since a binary needs the C library that it was built with, or a later one.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, name: linux-x86_64 }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64 }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macos-arm64 }
          - { os: macos-15-intel, target: x86_64-apple-darwin, name: macos-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      FOLDER: pawprint-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      # So that players need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: player
      - if: runner.os == 'Linux'
        run: sudo scripts/apt-install pkg-config libasound2-dev
      - name: Build
        env:
          PAWPRINT_PLAYER: ${{ github.workspace }}/player.html
        run: cargo install --locked --path . --features player,sound --target "$TARGET" --root installed
      - name: Try it
        run: |
          installed/bin/pawprint test assets/demo/tests
          installed/bin/pawprint publish demo -o demo.html
      - name: Pack
        run: |
          mkdir "$FOLDER" packed
          cp -R installed/bin/* README.md LICENSE-* docs roms "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            tar czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.FOLDER }}
          path: packed

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: pawprint-*
          merge-multiple: true
      - run: sha256sum pawprint-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes pawprint-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
