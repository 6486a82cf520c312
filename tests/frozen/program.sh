#!/bin/sh
# Checks that the program still takes release 0.1.0's files and options, and gives its outputs:
#   program.sh PATH_OF_TREAD
# The script also runs the tunings, bindings and trace claims that later releases add to this folder.
set -eu
tread=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "frozen/program.sh: $*" >&2 && exit 1; }

# opens_whole COMMAND FILE: the command must print every value of the file, under the same section.
opens_whole() {
    "$tread" "$1" "--$1" "$2" >"$work/printed"
    awk '/^\[/ { section = $0 } / = / && !/^#/ { if (NR == FNR) kept[section $0]; else if (!((section $0) in kept)) exit 1 }' \
        "$work/printed" "$2" || fail "$2 has lost a value"
}

# replays NAME: the trace of the script NAME.txt must meet the claims in NAME.expected.
replays() {
    level=$(sed -n 's/^level //p' "$1.expected")
    "$tread" sim "$level" --script "$1.txt" --plot "$work/plot.svg" >"$work/trace"
    [ -s "$work/trace" ] || fail "$1.txt gives no trace"
    awk -f trace.awk "$work/trace" "$1.expected" || fail "the trace of $1.txt has changed its meaning"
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

for file in tuning*.ini; do opens_whole tuning "$file"; done
for file in bindings*.ini; do opens_whole bindings "$file"; done
for file in *.expected; do replays "${file%.expected}"; done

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
