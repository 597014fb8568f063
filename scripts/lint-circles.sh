#!/bin/sh
# usage: lint-circles.sh [c|ts]...
# Fails if modules use each other in a circle, and tsort names them. The compilers find the uses.
set -eu
cd "$(dirname "$0")/.."

# Each prints "user used" for every pair. A C module is its .c and .h together.
uses_in_c() {
    files=$(git ls-files --cached --others --exclude-standard 'src/*.[ch]' 'cli/*.[ch]' 'gltf/*.[ch]')
    # With no system headers it is quick, and -MG lets them be missing.
    # shellcheck disable=SC2086
    rules=$(cc -MM -MG -w -nostdinc -Iinclude -Isrc -Icli -Igltf -Igltf/include -I. -x c $files)
    echo "$rules" | tr -s ' \\' '\n' | awk '
        { sub(/\.[ch]$/, ""); while (sub(/[^\/.]+\/\.\.\//, "")); }
        /:$/ { user = ""; next }
        NF { if (!user) user = $0; print user, $0 }'
}

# Imports of types count too, as they spoil the reading order as much as any. A stage, its handles, their playables and
# its records of them hold references to each other, so among those five files only imports of values count.
uses_in_ts() {
    linked='stage|handle|playable|residency|originals'
    files=$(npx tsc --listFilesOnly --explainFiles)
    echo "$files" | awk -F "'" '
        /^[^ ]/ { used = $0 }
        /^ +Imported via .* from file / && used ~ /^(js|playground)\// {
            sub(/.* from file /, ""); print $2, used
        }' | sed -E "s#js/host/($linked)\\.ts#js/host/stage.ts#g"
    for name in $(echo "$linked" | tr '|' ' '); do
        sed -nE "/^import type /d; s#.* from '\\./($linked)';#$name \\1#p" "js/host/$name.ts"
    done
}

[ $# -gt 0 ] || set -- c ts
status=0
for language; do
    uses=$("uses_in_$language")
    [ -n "$uses" ] || { echo "Found no $language modules." >&2; exit 1; }
    # BSD's tsort reports a circle and still succeeds.
    circles=$(echo "$uses" | tsort 2>&1 >/dev/null) || true
    [ -z "$circles" ] || { echo "$circles" >&2; status=1; }
done
exit $status
