#!/bin/sh
# usage: setup.sh build|wasm|test|lint|ci
# Finds what that job lacks. With apt it installs it; elsewhere it names it and fails.
set -eu

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

has() { command -v "$1"; }
library() { pkg-config --exists "$1"; }
links() { echo 'int main(void) { return 0; }' | "$@" -x c - -o "$scratch/program"; }
browser() { [ -n "${CHROMIUM-}" ] || has chromium || has chromium-browser || has google-chrome; }
software_gl() { ls /usr/lib/*/dri/swrast_dri.so /usr/lib/*/libEGL.so.1 /usr/lib/*/libGLESv2.so.2; }

# usage: need "Debian packages" "what they are" check...
need() {
    names=$1 description=$2
    shift 2
    case "$packages " in *" $names "*) return ;; esac
    "$@" >/dev/null 2>&1 && return
    packages="$packages $names"
    missing="$missing  $description ($names)
"
}

needs_of_build() {
    need "gcc libc6-dev" "a C compiler" links cc
    need cmake "CMake 3.21 or later" has cmake
    need ninja-build Ninja has ninja
    need pkg-config pkg-config has pkg-config
    need libjansson-dev jansson library jansson
    need libmeshoptimizer-dev meshoptimizer links cc -lmeshoptimizer
    need libxml2-dev libxml2 library libxml-2.0
    need libgumbo-dev gumbo library gumbo
    need zlib1g-dev zlib library zlib
    need libicu-dev ICU library icu-uc
    need nodejs "Node.js 18.19 or later" has node
    need npm npm has npm
}

# Only a change to the C needs these: git holds the built modules.
needs_of_wasm() {
    need "clang lld wasi-libc libclang-rt-dev-wasm32" "clang for WebAssembly" \
        links clang --target=wasm32-wasi
    need binaryen wasm-opt has wasm-opt
}

needs_of_test() {
    needs_of_build
    needs_of_wasm
    need libcmocka-dev cmocka library cmocka
    need libclang-rt-dev "clang's sanitizers" links clang -fsanitize=address,undefined
    need llvm "names in the sanitizers' reports" has llvm-symbolizer
    need g++ "a C++ compiler" has c++
    need git git has git
    need python3 "Python, for the ctypes sample" has python3
    need locales "locale sources, for a decimal comma" test -f /usr/share/i18n/locales/de_DE
    need chromium Chromium browser
}

needs_of_lint() {
    needs_of_build
    needs_of_wasm
    need libcmocka-dev cmocka library cmocka
    need clang-format clang-format has clang-format
    need clang-tidy clang-tidy has clang-tidy
    need llvm llvm-nm has llvm-nm
}

needs_of_ci() {
    needs_of_test
    needs_of_lint
    need "gcc-aarch64-linux-gnu libc6-dev-arm64-cross" "gcc for 64-bit Arm" \
        links aarch64-linux-gnu-gcc
    need qemu-user "qemu for 64-bit Arm" has qemu-aarch64
    need gcc-mingw-w64-x86-64-win32 "MinGW, for Windows" has x86_64-w64-mingw32-gcc
    need "wine wine64" Wine has wine
    need firefox-esr Firefox has firefox-esr
    need webkit2gtk-driver "WebKitGTK and its WebDriver" has WebKitWebDriver
    need xvfb "a display for those two" has Xvfb
    need "libgl1-mesa-dri libegl1 libgles2" "OpenGL in software, for their WebGL" software_gl
}

survey() {
    packages='' missing=''
    "needs_of_$1"
}

survey "$1"
if [ -n "$packages" ] && has apt-get >/dev/null; then
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    printf 'Installing with %s:\n%s' "${sudo:+sudo }apt-get" "$missing"
    if [ -z "$sudo" ] || has sudo >/dev/null; then
        # One broken source fails the update, though the others may hold all that is needed.
        $sudo apt-get update -qq || true
        # shellcheck disable=SC2086
        $sudo env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends $packages >"$scratch/log" ||
            tail "$scratch/log" >&2
    else
        echo "There is no sudo here." >&2
    fi
    survey "$1"
fi
if [ -n "$packages" ]; then
    printf "Please install these, then try again (Debian's names are in brackets):\n%s" "$missing" >&2
    exit 1
fi

if ! node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 1000 + +b < 18019))'; then
    echo "Node.js $(node --version) is too old: please install 18.19 or later." >&2
    exit 1
fi
