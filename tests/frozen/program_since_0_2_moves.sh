#!/bin/sh
# Checks that the program still has what release 0.2.0 added for the walker's moves:
#   program_since_0_2_moves.sh PATH_OF_TREAD
set -eu
tread=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# has FILE WORD...: the file must have each of the words.
has() {
    file=$1
    shift
    for word in "$@"; do
        grep -qw "$word" "$file" || { echo "frozen/program_since_0_2_moves.sh: no '$word' in the $file" >&2 && exit 1; }
    done
}

printf 'opponents 2\n0 forward=1 sprint=1\n0.3 crouch=1\n0.5 crouch=0 drive 0,3\n1 drive off rope 0,9,0\n' >moves.txt
printf '1.1 rope_length=5\n3 rope off\n3.1 end\n' >>moves.txt
"$tread" sim parkour --script moves.txt >trace
has trace land_speed sliding driven swinging

"$tread" metrics --preset action --hz 30 --set walker.glide_speed=4 >sizes
has sizes glide_ratio highest_ledge_with_wall_jump widest_shaft longest_gap_with_wall_run slide_length
