# shellcheck shell=bash
# Sourced by the scripts that build for other systems, and try the results.

# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

sources="${NIHILO_SOURCES:-$root/build-sources}"
cores="$(getconf _NPROCESSORS_ONLN)"

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# The address from which this machine takes Debian 12.
debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | sed -n 1p | grep . ||
        fail "apt knows no mirror of Debian 12; run apt-get update"
}

# borrow_headers LIBRARY PACKAGE FOLDER INSTALLED...: lays out a library of headers as its source is.
borrow_headers() {
    local library="$sources.partial/$1" package="$2" folder="$3"
    shift 3
    mkdir -p "$library/$folder"
    (cd /usr/include && cp -r "$@" "$library/$folder")
    cp "/usr/share/doc/$package/copyright" "$library/LICENSE"
}

# On Debian 12, takes the libraries' sources from Debian, in the versions that the usual build links. Elsewhere,
# or if $sources is there already, CMake downloads the pinned releases that it lacks.
debian_sources() {
    if [ -d "$sources" ] || ! is_debian_12; then return; fi
    need_packages "${build_packages[@]}" "${test_packages[@]}" bzip2 xz-utils
    local apt="$sources.partial/apt" mirror pair
    rm -rf "$sources.partial"
    mkdir -p "$apt/lists/partial"
    # This apt has lists of its own, so it needs no root and leaves the system's alone.
    mirror="$(debian_mirror)"
    echo "deb-src $mirror bookworm main" >"$apt/debian.list"
    local private=(apt-get -qq -o Dir::Etc::SourceList="$apt/debian.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt" -o APT::Sandbox::User="$(id -un)")
    flock "$root/scripts" "${private[@]}" update >&2  # Its hooks may clear the cache under another install.
    for pair in fmt:fmtlib highway:highway libuv:libuv1 zlib:zlib zstd:libzstd; do
        (cd "$apt" && "${private[@]}" source --tar-only "${pair#*:}" >&2)
        mkdir "$sources.partial/${pair%:*}"
        tar -xf "$apt/${pair#*:}"_*.orig.tar.*[z2] -C "$sources.partial/${pair%:*}" --strip-components 1
    done
    borrow_headers cli11 libcli11-dev include CLI
    borrow_headers fast_float libfast-float-dev include fast_float
    borrow_headers json nlohmann-json3-dev include nlohmann
    borrow_headers simde libsimde-dev . simde
    borrow_headers tomlplusplus libtomlplusplus-dev include toml++
    borrow_headers utfcpp libutfcpp-dev source utf8cpp/utf8.h utf8cpp/utf8
    cp -r /usr/src/googletest "$sources.partial"
    rm -r "$apt"
    mv "$sources.partial" "$sources"
}

# need_programs SPECIFICATION...: puts programs from conda-forge on PATH, for those that Debian 12 lacks.
need_programs() {
    local specification prefix
    for specification in "$@"; do
        prefix="$root/build-tools/${specification%=*}"
        if [ ! -d "$prefix/bin" ]; then
            if command -v "${specification%=*}" >/dev/null; then continue; fi
            command -v micromamba >/dev/null || fail "install $specification, or micromamba to fetch it"
            micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$specification" >&2
        fi
        PATH="$PATH:$prefix/bin"
    done
}

this_system() {
    local name processor
    case "$(uname -s)" in
    Linux) name=linux ;;
    Darwin) name=macos ;;
    *) name=windows ;;
    esac
    processor="$(uname -m)"
    echo "$name-${processor/aarch64/arm64}"
}

# configure_static SYSTEM FOLDER [CMAKE_ARGUMENT...]: for a program that needs nothing installed. Another system
# than this one gets its cross compiler.
configure_static() {
    local system="$1" folder="$2" toolchains="$root/cmake/toolchains"
    shift 2
    local arguments=(-DNIHILO_STATIC=ON -DNIHILO_SOURCES="$sources" "$@")
    need_packages g++ cmake ninja-build
    case "$system" in
    "$(this_system)") ;;
    windows-x86_64)
        need_packages g++-mingw-w64-x86-64-posix lld-14 llvm-14
        arguments+=(--toolchain "$toolchains/x86_64-windows.cmake")
        ;;
    linux-arm64)
        need_packages g++-aarch64-linux-gnu
        arguments+=(--toolchain "$toolchains/aarch64-linux.cmake")
        ;;
    macos-arm64 | macos-x86_64)
        need_programs zig=0.14
        local processor="${system#macos-}"
        arguments+=(--toolchain "$toolchains/macos.cmake" -DNIHILO_MACOS_PROCESSOR="${processor/arm64/aarch64}")
        ;;
    *) fail "there is no cross compiler for '$system'" ;;
    esac
    debian_sources
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING --no-warn-unused-cli "${arguments[@]}" >&2
}

# compile FOLDER [TARGET...]
compile() {
    local folder="$1"
    shift
    cmake --build "$folder" --parallel "$cores" ${1:+--target "$@"} >&2 </dev/null
}

# The checks below take the words that start the program, and work in the current folder.

# counts_as_pinned "GAME..." PROGRAM...: with no games, it checks them all.
counts_as_pinned() {
    local wanted="$1" game pinned counted
    shift
    while read -r game pinned; do
        [[ -z "$wanted" || " $wanted " = *" $game "* ]] || continue
        counted="$("$@" bench "$game" </dev/null)"
        [ "${counted%% *}" = "$pinned" ] || fail "bench $game gives '$counted', and not $pinned nodes"
        echo "bench $game: $pinned nodes, as pinned"
    done < <(tail -n +2 "$root/tests/data_files/bench.tsv")
}

# json_number KEY: the first number with that key, on standard input.
json_number() {
    grep -oE "\"$1\":-?[0-9.]+" | sed -n '1s/.*://p'
}

# learns PROGRAM...: a tiny bootstrap must beat the random network that it started from.
learns() {
    local result elo error
    "$@" bootstrap english --generations 2 --seed 1 --threads 2 --set network.arch=psq-32 --set run.scale=0.1 \
        --set gate.min_pairs=40 --out learned >&2
    result="$("$@" match english learned/best.nnue learned/networks/generation-000.nnue --depth 2 --pairs 100 --json)"
    elo="$(json_number elo <<<"$result")"
    error="$(json_number elo_error <<<"$result")"
    [ "${elo%.*}" -gt 100 ] || fail "the bootstrap did not beat its random start: $result"
    echo "A bootstrap beats its random start by ${elo%.*} ± ${error%.*} Elo, in 200 games at depth 2"
}
