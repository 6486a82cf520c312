#!/bin/sh
# Replaces a level's file while `tread play` runs offscreen: export.sh LEVEL 'OPTIONS' STEP...
# Each step is a command that writes the level. After each, the script waits for the program's message,
# and then prints a row of the trace. It waits on the program's output, never on the clock.
set -eu
level=$1 options=$2
shift 2

rm -f trace.csv
: >messages.txt
# shellcheck disable=SC2086
SDL_VIDEODRIVER=offscreen tread play "$level" --size 160x90 --trace trace.csv --seconds 60 $options 2>messages.txt &
player=$!
trap 'kill $player 2>/dev/null || true' EXIT

lines() { if [ -e "$1" ]; then wc -l <"$1"; else echo 0; fi; }

# Waits until a file has some more lines. The script ends if the program has exited.
await() {
    while [ "$(lines "$1")" -lt "$2" ]; do
        kill -0 "$player"
        sleep 0.02
    done
}

print_row() {
    row=$(($(lines trace.csv) + 60))
    await trace.csv $row
    sed -n "${row}p" trace.csv
}

await trace.csv 1
head -n 1 trace.csv
print_row
for step in "$@"; do
    messages=$(lines messages.txt)
    sh -c "$step"
    await messages.txt $((messages + 1))
    print_row
done
kill -TERM "$player" && wait "$player"
