# A tag such as v1.2.3 makes a GitHub release, and v1.2.3-rc.1 a prerelease. Then come PyPI and npm.
# PyPI must first list this repository, release.yml and the environment `pypi` as adrgate's trusted publisher.
# npm must do the same for each of the six packages, with the environment `npm`.
# A manual run builds the same files and publishes nothing.
# action/install.sh relies on the names of the archives, SHA256SUMS and COMMIT; cargo-binstall on those of the archives.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: release-${{ github.ref }}

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build ${{ matrix.target }}
    strategy:
      matrix:
        include:
          # The Linux binaries are static, so one wheel serves both glibc and musl.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, compatibility: manylinux2014 musllinux_1_2 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, compatibility: manylinux2014 musllinux_1_2 }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      COMPATIBILITY: ${{ matrix.compatibility }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET" --no-self-update
      - name: Install a C compiler for musl, which the allocator needs
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: python -m pip install --constraint .ci/requirements.txt maturin
      - run: bash .ci/package
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ matrix.target }}
          path: target/dist/*
          if-no-files-found: error

  pack:
    name: Pack for npm
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist
          merge-multiple: true
      - run: python3 npm/pack.py dist target/npm
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: npm
          path: target/npm/*
          if-no-files-found: error

  publish:
    name: Publish on GitHub
    if: github.event_name == 'push'
    needs: pack
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write # to create the release
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: "*-*" # the targets; npm's files would confuse installers that pick an archive by its name
          path: dist
          merge-multiple: true
      - name: Write the checksums
        working-directory: dist
        run: |
          echo "$GITHUB_SHA" > COMMIT
          sha256sum -- *.tar.gz *.whl > SHA256SUMS
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          flags=(--verify-tag --generate-notes)
          # A hyphen after a plus sign is part of the build's name, and marks no candidate.
          if [[ ${GITHUB_REF_NAME%%+*} == *-* ]]; then flags+=(--prerelease --latest=false); fi
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" dist/*

  # Last, because PyPI never takes a file name twice. A job of its own, so that no build can use its identity.
  pypi:
    name: Publish on PyPI
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment:
      name: pypi
      url: https://pypi.org/p/adrgate
    permissions:
      id-token: write # for trusted publishing
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: "*-*"
          path: dist
          merge-multiple: true
      - name: Drop the archives, which would be taken for source distributions
        run: rm dist/*.tar.gz
      - uses: pypa/gh-action-pypi-publish@dc37677b2e1c63e2034f94d8a5b11f265b73ba33 # v1.14.2

  npm:
    name: Publish on npm
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment:
      name: npm
      url: https://www.npmjs.com/package/adrgate
    permissions:
      id-token: write # for trusted publishing, which needs npm 11.5.1 or later
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: npm
      - name: Publish the binaries, then the launcher that needs them
        run: |
          tag=latest
          if [[ ${GITHUB_REF_NAME%%+*} == *-* ]]; then tag=next; fi
          for file in ./adrgate-[a-z]*.tgz ./adrgate-[0-9]*.tgz; do
            npx --yes npm@11.19.1 publish "$file" --access public --tag "$tag"
          done
