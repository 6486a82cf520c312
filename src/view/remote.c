/* Snapshot interpolation: another player's motions are played back at a rate that keeps a steady
 * delay behind the newest. */
#include "base/motion.h"

#include <string.h>
#include <tread/smoothing.h>

/* The limit on TreadRemote.delay, in s. */
#define MAX_DELAY 10.0

/* The playback rate changes by RATE_GAIN for each second of error in the delay, up to the fraction
 * MAX_RATE_CHANGE. That is too gentle to pass on the jitter of packets. */
#define RATE_GAIN 1.0
#define MAX_RATE_CHANGE 0.1

/* Playback that lags its target by more than this, in s, skips ahead, since catching up would be
 * slow. */
#define MAX_LAG 0.5

TreadRemote tread_default_remote(void) { return (TreadRemote){.delay = 0.1}; }

static TreadStatus check_remote(const TreadRemote *remote) {
    REQUIRE(remote);
    if (!within(remote->delay, 0, MAX_DELAY)) {
        return bad_value("a remote's delay must be from 0 to 10 s");
    }
    if (!isfinite(remote->tick) || remote->memory.count > TREAD_MAX_SNAPSHOTS) {
        return bad_value("the remote has been overwritten: start from tread_default_remote");
    }
    return success();
}

static void remove_snapshot(TreadRemoteMemory *memory, uint32_t index) {
    TreadSnapshot *slot = memory->snapshots + index;
    memmove(slot, slot + 1, (--memory->count - index) * sizeof *slot);
}

/* Returns the index of the snapshot whose neighbours are closest in time. The first two snapshots
 * are being shown and the last is the newest, so none of them is chosen. */
static uint32_t most_redundant_snapshot(const TreadRemoteMemory *memory) {
    const TreadSnapshot *snapshots = memory->snapshots;
    uint32_t best = 2;
    for (uint32_t i = best; i + 1 < memory->count; i++) {
        if (snapshots[i + 1].tick - snapshots[i - 1].tick <
            snapshots[best + 1].tick - snapshots[best - 1].tick) {
            best = i;
        }
    }
    return best;
}

/* Returns the index of the first snapshot that is not before the tick, or the count if there is
 * none. */
static uint32_t lower_bound(const TreadRemoteMemory *memory, uint32_t tick) {
    uint32_t index = 0;
    while (index < memory->count && memory->snapshots[index].tick < tick) {
        index++;
    }
    return index;
}

static bool is_useful(const TreadRemote *remote, uint32_t tick) {
    const TreadRemoteMemory *memory = &remote->memory;
    const uint32_t index = lower_bound(memory, tick);
    const bool is_known = index < memory->count && memory->snapshots[index].tick == tick;
    const bool is_too_late = memory->has_started && (index == 0 || tick <= remote->tick);
    return !is_known && !is_too_late;
}

TreadStatus tread_remote_add(TreadRemote *remote, uint32_t tick, const TreadMotion *motion) {
    TRY(check_remote(remote));
    TRY(check_motion(motion));
    TreadRemoteMemory *memory = &remote->memory;
    if (!is_useful(remote, tick)) {
        return success();
    }
    if (memory->count == TREAD_MAX_SNAPSHOTS) {
        remove_snapshot(memory, most_redundant_snapshot(memory));
    }
    const uint32_t index = lower_bound(memory, tick);
    TreadSnapshot *slot = memory->snapshots + index;
    memmove(slot + 1, slot, (memory->count++ - index) * sizeof *slot);
    *slot = (TreadSnapshot){tick, *motion};
    return success();
}

static void advance_playback(TreadRemote *remote, const TreadClock *clock) {
    TreadRemoteMemory *memory = &remote->memory;
    const double newest = memory->snapshots[memory->count - 1].tick;
    const double target_tick = newest - remote->delay / clock->tick_seconds;
    const double frame_ticks = clock->frame_seconds / clock->tick_seconds;
    const double lag = (target_tick - remote->tick - frame_ticks) * clock->tick_seconds;
    const double rate = 1 + clamp(RATE_GAIN * lag, -MAX_RATE_CHANGE, MAX_RATE_CHANGE);
    const bool skips = !memory->has_started || lag > MAX_LAG;
    remote->tick = skips ? target_tick : min_d(remote->tick + rate * frame_ticks, newest);
    memory->has_started = true;
    while (memory->count > 1 && memory->snapshots[1].tick <= remote->tick) {
        remove_snapshot(memory, 0);
    }
}

static double lerp(double from, double to, double fraction) {
    return from + (to - from) * fraction;
}

/* The result has the same pose at any blend of the clock, since the playback keeps its own time. */
static TreadMotion motion_at(const TreadMotion *from, const TreadMotion *to, double fraction) {
    const TreadPose pose = pose_lerp(from->current, to->current, fraction);
    const TreadQuat frame = quat_nlerp(from->frame, to->frame, fraction);
    return (TreadMotion){.previous = pose,
                         .current = pose,
                         .frame = frame,
                         .previous_frame = frame,
                         .height = lerp(from->height, to->height, fraction),
                         .ground_distance =
                             lerp(from->ground_distance, to->ground_distance, fraction),
                         .step_offset = lerp(from->step_offset, to->step_offset, fraction),
                         .teleports = from->teleports,
                         .tuck_offset = lerp(from->tuck_offset, to->tuck_offset, fraction),
                         .slip_angle = lerp(from->slip_angle, to->slip_angle, fraction)};
}

TreadStatus tread_remote_view(TreadRemote *remote, const TreadClock *clock, TreadMotion *shown) {
    TRY(check_remote(remote));
    TRY(check_clock(clock));
    REQUIRE(shown);
    if (remote->memory.count == 0) {
        return bad_value("the remote has nothing to show until tread_remote_add gives it a motion");
    }
    advance_playback(remote, clock);
    const TreadSnapshot *from = remote->memory.snapshots;
    const TreadSnapshot *to = from + 1;
    if (remote->memory.count == 1 || remote->tick < from->tick ||
        from->motion.teleports != to->motion.teleports) {
        *shown = motion_at(&from->motion, &from->motion, 0);
        return success();
    }
    const double ticks = to->tick - from->tick;
    *shown = motion_at(&from->motion, &to->motion, (remote->tick - from->tick) / ticks);

    /* Head bob needs the distance walked in a tick. A camera subtracts the part of that distance
     * which is still to come from the total, so that part is added here. */
    shown->tick_ground_distance =
        (to->motion.ground_distance - from->motion.ground_distance) / ticks;
    shown->ground_distance += shown->tick_ground_distance * (1 - clock->blend);
    return success();
}
