# shellcheck shell=bash
# Sourced by the other scripts: finds out what is missing, and installs it on Debian and Ubuntu.

# need TEST:PACKAGE... where TEST is a command, or a header if it ends in .h, or a path.
need() {
    local missing=() pair
    for pair in "$@"; do
        is_present "${pair%%:*}" || missing+=("${pair#*:}")
    done
    [ ${#missing[@]} -eq 0 ] && return

    local as_root=()
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
        echo "$0: please install these, or their equivalents: ${missing[*]}" >&2
        exit 2
    fi
    echo "$0: installing ${missing[*]}" >&2
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}"; } </dev/null >&2; then
        echo "$0: could not install ${missing[*]}" >&2
        exit 2
    fi
}

is_present() {
    case $1 in
    /*) compgen -G "$1" >/dev/null ;;
    *.h) echo "#include <$1>" | "${CC:-cc}" -M -x c - >/dev/null 2>&1 ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

need_to_build() {
    need "${CC:-cc}:gcc" stdio.h:libc6-dev make:make cmake:cmake pkg-config:pkg-config \
        utf8proc.h:libutf8proc-dev csv.h:libcsv-dev
}

# Also sets asan_options: one build for the tests under ASan and UBSan, and for the fuzzers.
need_sanitizers() {
    need clang:clang cmocka.h:libcmocka-dev simde/simde-math.h:libsimde-dev
    local version
    version=$(clang -dumpversion)
    need "$(clang -print-resource-dir)/lib/*/libclang_rt.fuzzer*:libclang-rt-${version%%.*}-dev"
    # shellcheck disable=SC2034 # for the script that sources this
    asan_options=(-DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS_RELEASE=-O1 -DBACKTRACK_STRICT=ON
        "-DBACKTRACK_SANITIZE=address,undefined" -DBACKTRACK_FUZZ=ON -DBACKTRACK_EMULATE_AVX512=ON)
}

# build DIRECTORY TARGET [CMAKE-OPTION...] says nothing unless it fails.
build() {
    local directory=$1 target=$2 log
    shift 2
    if ! log=$({
        if [ $# -gt 0 ] || [ ! -f "$directory/Makefile" ]; then
            cmake -S "$root" -B "$directory" "$@"
        fi &&
            cmake --build "$directory" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)"
    } 2>&1 </dev/null); then
        echo "$log" >&2
        exit 2
    fi
}

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
