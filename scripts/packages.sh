# shellcheck shell=bash
# Sourced by the other scripts: installs Debian packages, and builds with a CMake preset.

root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
# shellcheck disable=SC2034  # Used by the scripts that source this one.
build_packages=(g++ cmake ninja-build libcli11-dev libfmt-dev libtomlplusplus-dev nlohmann-json3-dev libhwy-dev
    libuv1-dev libutfcpp-dev libfast-float-dev zlib1g-dev libzstd-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev libsimde-dev)
# shellcheck disable=SC2034  # Clang compiles instrumented code in half the time that GCC takes.
sanitizer_packages=(clang-22 libclang-rt-22-dev)

is_debian_12() {
    # shellcheck disable=SC1091
    [ -r /etc/os-release ] && [ "$(. /etc/os-release && echo "$ID-${VERSION_ID:-}")" = debian-12 ]
}

# need_packages NAME...: on Debian 12, installs those that are missing. Elsewhere it leaves the system
# alone, and `build` names them if it fails.
need_packages() {
    needed+=("$@")
    is_debian_12 || return 0
    local name missing=() as_root=()
    for name in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null)" = installed ] || missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # The lock lets these scripts run side by side.
    flock "$root/scripts" "${as_root[@]}" apt-get update -qq >&2 </dev/null
    flock --close "$root/scripts" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build PRESET FOLDER [TARGET...]: all output goes to standard error, which keeps --json clean.
build() {
    local preset="$1" folder="$root/$2" fresh=
    shift 2
    [ -f "$folder/build.ninja" ] || fresh=--fresh # A plain `cmake -B build` may have chosen another generator.
    if [ "$preset" != release ] || [ ! -f "$folder/build.ninja" ]; then
        if ! cmake ${fresh:+"$fresh"} -S "$root" --preset "$preset" --log-level=WARNING >&2; then
            echo "Nihilo needs these, by their Debian names: ${needed[*]}" >&2
            return 1
        fi
    fi
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$@"} >&2 </dev/null
}
