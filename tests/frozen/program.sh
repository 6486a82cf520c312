#!/bin/sh
# The first release's files, options and outputs, against the program: program.sh PATH_OF_TREAD
set -eu
tread=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "frozen/program.sh: $*" >&2 && exit 1; }

# Each value in FILE must be in force, under the same section, when COMMAND prints them all.
opens_whole() {
    "$tread" "$1" "--$1" "$2" >"$work/printed"
    awk '/^\[/ { section = $0 } / = / && !/^#/ { if (NR == FNR) kept[section $0]; else if (!((section $0) in kept)) exit 1 }' \
        "$work/printed" "$2" || fail "$2 has lost a value"
}

# The trace must have the sample's columns, and end within 0.1 of each number in its last row.
replays() {
    "$tread" sim level.obj --script "$1.txt" --plot "$work/plot.svg" | sed -n '1p;$p' >"$work/trace"
    awk -F, 'FNR == 1 { split($0, names); next }
        { for (i = 1; i <= NF; i++) if (NR == FNR) now[names[i]] = $i
            else if (!(names[i] in now) || (now[names[i]] - $i) ^ 2 > 0.01) exit 1 }' \
        "$work/trace" "$1.csv" || fail "$1.txt now ends with: $(cat "$work/trace")"
}

# says WORDS COMMAND...: the output must have each of the words.
says() {
    words=$1
    shift
    "$@" >"$work/said" || fail "this failed: $*"
    for word in $words; do
        grep -qwe "$word" "$work/said" || fail "'$*' no longer says '$word'"
    done
}

opens_whole tuning tuning.ini
opens_whole bindings bindings.ini
for body in walker hover xr car; do
    replays $body
done

{ "$tread" metrics --preset platformer && "$tread" metrics --body car; } >"$work/metrics"
says "$(cat metrics.txt)" cat "$work/metrics"
says "triangles min max solid parts ice" "$tread" info level.obj
for preset in default platformer arena sedan drift; do
    says radius "$tread" tuning --preset $preset
done

shared="--body --hz --spawn --yaw --scale --up --preset --tuning --set --physics --opponents"
says "$shared --script --plot" "$tread" sim --help
says "$shared --out --ignore --seed --budget --threads" "$tread" check --help
says "$shared --autopilot --seconds --fast --screenshot --record --replay --trace --size --show --model --bindings" \
    "$tread" play --help

status=0
"$tread" check level.obj --out "$work/report" --budget 3000 >/dev/null 2>&1 || status=$?
[ $status -eq 1 ] || fail "check gave $status for a floor with no fence"
says "version level findings kind fall position script search stop seed budget runs ticks places area unproven" \
    cat "$work/report/report.json"
