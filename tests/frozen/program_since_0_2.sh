#!/bin/sh
# Checks that the program still gives the outputs that release 0.2.0 added for level designers:
#   program_since_0_2.sh PATH_OF_TREAD
set -eu
tread=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() { echo "frozen/program_since_0_2.sh: $*" >&2 && exit 1; }

# has FILE PATTERN: some line of the file must match the extended regular expression.
has() { grep -Eq "$2" "$1" || fail "$1 no longer has '$2'"; }

# square NAME X Y HALF_WIDTH: prints a horizontal square as an OBJ object.
square() {
    printf 'o %s\n' "$1"
    printf 'v %s %s %s\n' $(($2 - $4)) "$3" "$4" $(($2 + $4)) "$3" "$4" $(($2 + $4)) "$3" "-$4" $(($2 - $4)) "$3" "-$4"
    echo 'f -4 -3 -2 -1'
}

{
    square 'Main floor' 0 0 3
    square Deck-oneway-ice 40 0 1
    square Fence-convcolonly 50 0 1
    square Wall-climb 80 0 1
    square Lava-kill 60 0 1
    square Exit-goal 70 9 1
} >level.obj

"$tread" info level.obj --parts >parts
has parts '^part solid 2 -3\.0*,0\.0*,-3\.0* 3\.0*,0\.0*,3\.0* Main floor$'
has parts '^part oneway,ice 2 [^ ]+ [^ ]+ Deck-oneway-ice$'
has parts '^part colonly,convex,hidden 2 [^ ]+ [^ ]+ Fence-convcolonly$'
has parts '^part solid,climb 2 [^ ]+ [^ ]+ Wall-climb$'
has parts '^part kill 2 [^ ]+ [^ ]+ Lava-kill$'

printf 'spawn 60,2,0\n1 end\n' >drop.txt
"$tread" sim level.obj --script drop.txt >trace 2>messages || fail "a kill volume has changed sim's exit status"
awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "events") column = i } NR > 1 { print $column }' trace >events
has events '(^|\|)kill(\||$)'
has messages Lava-kill

printf '[bindings]\njump = N\n' >keys.ini
"$tread" bindings --bindings keys.ini >keys
has keys '^next = PadRightStick$'

status=0
"$tread" check level.obj --spawn 0,0,0 --out report --budget 3000 >/dev/null 2>&1 || status=$?
[ $status -eq 1 ] || fail "check gave $status for a floor with no fence"
has report/report.json '"object":[[:space:]]*"Main floor"'
has report/report.json '"object":[[:space:]]*"Exit-goal"'
has report/report.json '"markers":[[:space:]]*"report-markers.glb"'
"$tread" info report/report-markers.glb --parts >markers 2>/dev/null
has markers '^part nocol .* findings-nocol$'
has markers '^part nocol .* 1-fall-nocol$'
