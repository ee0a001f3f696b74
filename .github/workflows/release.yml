# A tag such as v1.2.3 makes a GitHub release, and v1.2.3-rc.1 a prerelease. Then come PyPI and npm.
# Each of the three skips what is already published, so a failed run can be run again.
# Both registries trust this file by its name; docs/releasing.md has the steps that need a person.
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
          overwrite: true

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
          overwrite: true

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
      # It stays a draft until it has every file, because an immutable release takes none later.
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          tag=$GITHUB_REF_NAME
          releases=$(gh release list --limit 1000 --json tagName,isDraft --jq '.[] | "\(.tagName) draft=\(.isDraft)"')
          if grep -qxF "$tag draft=false" <<<"$releases"; then
            commit=$(gh release download "$tag" --pattern COMMIT --output -)
            if [ "$commit" != "$GITHUB_SHA" ]; then
              echo "::error::$tag is already published from another commit. Release this one under a new version."
              exit 1
            fi
            echo "$tag is already published."
            exit
          fi
          if ! grep -qxF "$tag draft=true" <<<"$releases"; then
            flags=(--draft --verify-tag --generate-notes)
            # A hyphen after a plus sign is part of the build's name, and marks no candidate.
            if [[ ${tag%%+*} == *-* ]]; then flags+=(--prerelease); fi
            gh release create "$tag" "${flags[@]}"
          fi
          gh release upload "$tag" --clobber dist/*
          gh release edit "$tag" --draft=false

  # Last, because PyPI never takes a file name twice. A job of its own, so that no build can use its identity.
  pypi:
    name: Publish on PyPI
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: pypi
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
        with:
          skip-existing: true

  npm:
    name: Publish on npm
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: npm
    permissions:
      contents: read # for npm/publish.py
      id-token: write # for trusted publishing
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Trusted publishing needs npm 11.5.1 or later, which Node 22 does not bring.
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: "24"
          check-latest: true
          package-manager-cache: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: npm
          path: target/npm
      - run: python3 npm/publish.py target/npm
