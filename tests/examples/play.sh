#!/bin/sh
# Plays an example game with real X events, as far as its second gem: play.sh PROGRAM
# Run the script on an Xvfb with "-fbdir .". It leaves the first view in screen.xwd, and prints the
# game's last status, which is in the window's title or in the log.
set -eu

SDL_VIDEODRIVER=x11 "$1" >log.txt 2>&1 &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT

# Repeats a command until it succeeds. Fails after a minute, or if the game has exited.
await() {
    deadline=$(($(date +%s) + 60))
    until "$@"; do
        if ! kill -0 "$game" || [ "$(date +%s)" -gt "$deadline" ]; then
            echo "this never happened: $*" | cat - log.txt >&2
            exit 1
        fi
        sleep 0.1
    done
}

find_window() { window=$(xdotool search --onlyvisible --name '^Gems' 2>/dev/null); }
status() { xdotool getwindowname "$window" | cat - log.txt | grep 'Gems left' | tail -n 1; }
gems_left() { status | grep -q "Gems left: $1"; }
jumps_until() { xdotool keydown space sleep 0.4 keyup space sleep 0.3 && "$@"; }

# The gems spin, so the screen changes with each frame that the game draws.
has_drawn() { ! cmp -s Xvfb_screen0 last.xwd; }
frames() { for _ in 1 2 3; do cp Xvfb_screen0 last.xwd && await has_drawn; done; }

capture_mouse() { xdotool mousedown 1 && frames && xdotool mouseup 1 && frames; }

# The game's clock runs for at least a second, even if slow frames count as only 0.25 s each.
walk_to_wall() { sleep 1 && frames && frames; }

# A quarter turn is 785 pixels. The pointer stays within the screen in each part of the turn.
turn_right() { for _ in 1 2 3 4 5; do xdotool mousemove_relative 157 0 sleep 0.1; done; }

await find_window
frames
xdotool windowfocus --sync "$window" mousemove --window "$window" 480 270
capture_mouse
cp Xvfb_screen0 screen.xwd
xdotool keydown w
await gems_left 2
case $1 in
first_person_*) # The player follows the wall onto the lift, and rides it up to the tower.
    walk_to_wall
    turn_right
    await gems_left 1
    ;;
third_person_*) await jumps_until gems_left 1 ;; # The ledge is too high without a hang.
*) exit 2 ;;
esac
status
