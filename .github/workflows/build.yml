# Tests main and each pull request on every system. Publishing a release also attaches its downloads.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  program:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    # The wheels and the shared library need a C library as new as the one that they are built with.
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: linux-x86_64, runner: ubuntu-24.04, shell: bash, container: "debian:12"}
          - {system: linux-arm64, runner: ubuntu-24.04-arm, shell: bash, container: "debian:12"}
          - {system: macos-arm64, runner: macos-15, shell: bash}
          - {system: macos-x86_64, runner: macos-15-intel, shell: bash}
          - {system: windows-x86_64, runner: windows-2025, shell: "msys2 {0}"}
    defaults:
      run:
        shell: ${{ matrix.shell }}
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - if: matrix.container
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git g++ cmake ninja-build
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v6
      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          path-type: inherit
          pacboy: gcc:p cmake:p ninja:p lld:p
      - if: runner.os == 'Windows'
        name: Choose the quicker linker
        run: echo "CMAKE_ARGS=-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld" >>"$GITHUB_ENV"

      - name: Test
        run: |
          cmake -B "build-$SYSTEM" -G Ninja -DNIHILO_STATIC=ON -DNIHILO_TESTS=ON \
            -DNIHILO_SOURCES="$PWD/build-sources" ${CMAKE_ARGS:+"$CMAKE_ARGS"}
          cmake --build "build-$SYSTEM"
          ctest --test-dir "build-$SYSTEM" --parallel 3 --output-on-failure --no-tests=error
      - name: Make the archive
        run: scripts/archive
      - name: Make and try a wheel for each Python
        env:
          MACOSX_DEPLOYMENT_TARGET: "11.0"
        run: |
          for python in 3.10 3.11 3.12 3.13; do
            CMAKE_ARGS="-DNIHILO_STATIC=ON ${CMAKE_ARGS:-}" \
              uv build --wheel --managed-python --python "$python" --out-dir build-archives
            uv run --no-project --isolated --managed-python --python "$python" \
              --with build-archives/nihilo-*-cp"${python/./}"-*.whl \
              python -c 'import nihilo; print(nihilo.bootstrap("english", generations=1, out="run"))'
            rm -r run
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: build-archives/*
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: scripts/web test
      - run: npm pack
        working-directory: web
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: web/*.tgz
          if-no-files-found: error

  release:
    if: github.event_name == 'release'
    needs: [program, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - name: Attach the downloads
        working-directory: downloads
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          sums="$(sha256sum -- *)"
          echo "$sums" >SHA256SUMS
          gh release upload "$TAG" ./* --clobber --repo "$GITHUB_REPOSITORY"
