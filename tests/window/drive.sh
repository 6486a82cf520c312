#!/bin/sh
# Plays in the real window with real X events and a virtual gamepad: drive.sh PRELOAD SIZE SCENARIO
# Run the script under xvfb-run. It waits on the trace, never on the clock, and leaves marks in marks.txt.
set -eu
preload=$1 size=$2

start() {
    rm -f trace.csv marks.txt
    LD_PRELOAD=$preload SDL_VIDEODRIVER=x11 tread play --size "$size" --trace trace.csv --seconds 120 "$@" 2>messages.txt &
    player=$!
    trap 'kill $player 2>/dev/null || true' EXIT
    await 1
    xdotool windowfocus --sync "$(xdotool search --name '^Tread')"
    xdotool mousemove --sync 400 300
    ticks 10
}

last_row() { tail -n 2 trace.csv 2>/dev/null | head -n 1; }

# Sleeps for one round of a wait, and ends the script if the program has exited.
pause() {
    kill -0 "$player"
    sleep 0.02
}

# Waits until an awk condition holds for a late row of the trace.
await() {
    until last_row | awk -F, "\$1 ~ /^[0-9]/ && ($1) { found = 1 } END { exit !found }"; do
        pause
    done
}

# Waits for some ticks, and 30 more so that events arrive, since a slow frame runs up to 15 ticks.
ticks() { await "\$1 > $(($(last_row | cut -d, -f1) + $1 + 30))"; }
mark() { ticks 10 && last_row | cut -d, -f1 >>marks.txt; }

order() {
    printf '%s' "$1" >order.new && mv order.new order
    while [ -e order ]; do pause; done
    ticks 0
}

save_tuning() { printf '[walker]\nwalk_speed = %s\n' "$1" >tuning.new && mv tuning.new tuning.ini; }
finish() { kill -TERM "$player" && wait "$player"; }

keyboard_and_mouse() {
    start floor.obj --spawn 0,0,0 --record run.txt
    xdotool keydown w && mark
    xdotool keydown shift && mark
    xdotool keyup shift keydown c && mark
    xdotool keyup c keyup w key space mousemove_relative 30 0 && mark
    xdotool click 1 && ticks 0 && xdotool mousemove_relative 100 0 && mark
    xdotool key Escape && ticks 0 && xdotool mousemove_relative 20 0 && mark
    xdotool keydown w mousemove 5 5 && ticks 0
    xdotool windowunmap "$(xdotool search --name '^Tread')" && ticks 30 && mark
    xdotool keyup w
    finish
}

gamepad() {
    start floor.obj --spawn 0,0,0 --autopilot --record run.txt
    order plug && mark
    order 'press 0 1' && order 'press 0 0' && ticks 60 && mark
    order 'slide 1 -6000' && mark
    order 'slide 1 -19660' && mark
    order 'slide 2 32767' && mark
    order unplug && mark
    finish
}

tuning_and_drops() {
    save_tuning 3
    start floor.obj --spawn 0,0,0 --tuning tuning.ini
    xdotool keydown w && mark
    save_tuning 2 && mark
    save_tuning fast && mark
    order 'drop none.obj' && mark
    order 'drop high.obj' && mark
    xdotool keyup w
    finish
}

headset() {
    start floor.obj --spawn 0,0,0 --body xr --record run.txt
    xdotool keydown i && await "\$14 <= -1.5" && xdotool keyup i && mark
    xdotool keydown e && mark
    xdotool keyup e keydown w && mark
    xdotool keydown x && mark
    xdotool keyup w keyup x keydown t && mark
    xdotool keyup t && mark
    finish
}

title() { xdotool getwindowname "$window" | sed 's/^Tread - //'; }

# Presses N some times, and adds each of the window's titles to titles.txt: press_next COUNT OPTIONS
# A trace would forbid the change, so this waits on the title.
press_next() {
    count=$1 && shift
    SDL_VIDEODRIVER=x11 tread play --size "$size" --seconds 120 "$@" 2>messages.txt &
    player=$!
    trap 'kill $player 2>/dev/null || true' EXIT
    until window=$(xdotool search --onlyvisible --name '^Tread - '); do pause; done
    xdotool windowfocus --sync "$window"
    title >>titles.txt
    for _ in $(seq "$count"); do
        xdotool key n
        while [ "$(title)" = "$(tail -n 1 titles.txt)" ]; do pause; done
        title >>titles.txt
    done
    finish
}

case $3 in
next) press_next 5 parkour --autopilot && press_next 3 floor.obj --spawn 0,0,0 --physics builtin ;;
headset) headset ;;
keyboard_and_mouse) keyboard_and_mouse ;;
gamepad) gamepad ;;
tuning_and_drops) tuning_and_drops ;;
*) exit 2 ;;
esac
