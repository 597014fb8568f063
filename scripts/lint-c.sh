#!/bin/sh
# usage: lint-c.sh [FILE...]
# clang-format and clang-tidy, on these files or on every C file in the project.
set -eu
cd "$(dirname "$0")/.."

if [ "${1-}" = --tidy-one ]; then
    case $2 in
    js/wasm/* | */wasm.c) target="--target=wasm32-wasi -msimd128" ;;
    */avx2.c) target=$([ "$(uname -m)" != x86_64 ] || echo -mavx2) ;;
    *) target= ;;
    esac
    libraries=$(pkg-config --cflags-only-I cmocka jansson libxml-2.0 gumbo zlib icu-uc | sed 's/-I/-isystem /g')
    # The analyzer follows a quarter of its usual number of paths, to keep CI short.
    # shellcheck disable=SC2086
    output=$(clang-tidy --quiet "$2" -- -std=c11 $target -Iinclude -Isrc -Icli -Igltf -Igltf/include \
        -Itests/c $libraries -D_XOPEN_SOURCE=700 '-DTESTS_DIR="tests"' \
        -Xclang -analyzer-config -Xclang max-nodes=56000 2>&1) && exit
    echo "$output"
    exit 1
fi

# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(find . \( -path ./build -o -name node_modules -o -name .git \) -prune \
    -o \( -name '*.[ch]' -o -name '*.cpp' \) -print | cut -c 3- | sort)
status=0
clang-format --dry-run -Werror "$@" || status=1
printf '%s\n' "$@" | grep '\.c$' |
    xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" scripts/lint-c.sh --tidy-one || status=1
exit $status
