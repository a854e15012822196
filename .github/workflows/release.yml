# Builds and checks the packages on each system. For a version's tag, it then drafts a release. It publishes nothing to npm.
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
  packages:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # The unit tests assume the tools and paths of Linux.
      - run: mvn -B --no-transfer-progress verify -DskipTests=${{ runner.os != 'Linux' }}
      - run: python cli/src/test/packages/run --all
        env:
          PYTHONUTF8: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: cli/target/packages
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: built
      - name: Gather the packages, with one list of checksums
        run: |
          mkdir release
          cp built/*/*-standalone-* built/*/precedent-history-*-*-*.tgz release
          cp built/ubuntu-24.04/* release
          cd release
          test -f "precedent-${GITHUB_REF_NAME#v}-java.tar.gz"
          sha256sum install* precedent-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
