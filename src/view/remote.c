/* Playing back another player's motions, at a pace that keeps a steady delay behind the newest. */
#include "base/motion.h"

#include <string.h>
#include <tread/smoothing.h>

#define LONGEST_DELAY 10.0

/* The pace changes by this share for each second that the playback is off its delay, and by no
 * more than the next. That is too gentle to pass on the jitter of packets. */
#define PACE_GAIN 1.0
#define MOST_PACE_CHANGE 0.1

/* Farther behind its delay than this many seconds, it skips ahead: catching up would take long. */
#define MOST_BEHIND 0.5

TreadRemote tread_default_remote(void) { return (TreadRemote){.delay = 0.1}; }

static TreadStatus check_remote(const TreadRemote *remote) {
    REQUIRE(remote);
    if (!within(remote->delay, 0, LONGEST_DELAY)) {
        return bad_value("a remote's delay must be from 0 to 10 s");
    }
    if (!isfinite(remote->tick) || remote->memory.count > TREAD_MAX_SNAPSHOTS) {
        return bad_value("the remote has been overwritten: start from tread_default_remote");
    }
    return success();
}

static void remove_snapshot(TreadRemoteMemory *memory, uint32_t index) {
    TreadSnapshot *place = memory->snapshots + index;
    memmove(place, place + 1, (--memory->count - index) * sizeof *place);
}

/* The one with the nearest neighbours. The first two are being shown, and the last is the newest.
 */
static uint32_t least_missed(const TreadRemoteMemory *memory) {
    const TreadSnapshot *all = memory->snapshots;
    uint32_t best = 2;
    for (uint32_t i = best; i + 1 < memory->count; i++) {
        if (all[i + 1].tick - all[i - 1].tick < all[best + 1].tick - all[best - 1].tick) {
            best = i;
        }
    }
    return best;
}

/* Of the first snapshot that is not before the tick, or the count. */
static uint32_t place_of(const TreadRemoteMemory *memory, uint32_t tick) {
    uint32_t index = 0;
    while (index < memory->count && memory->snapshots[index].tick < tick) {
        index++;
    }
    return index;
}

static bool is_news(const TreadRemote *remote, uint32_t tick) {
    const TreadRemoteMemory *memory = &remote->memory;
    const uint32_t index = place_of(memory, tick);
    const bool is_known = index < memory->count && memory->snapshots[index].tick == tick;
    const bool is_too_late = memory->has_started && (index == 0 || tick <= remote->tick);
    return !is_known && !is_too_late;
}

TreadStatus tread_remote_add(TreadRemote *remote, uint32_t tick, const TreadMotion *motion) {
    TRY(check_remote(remote));
    TRY(check_motion(motion));
    TreadRemoteMemory *memory = &remote->memory;
    if (!is_news(remote, tick)) {
        return success();
    }
    if (memory->count == TREAD_MAX_SNAPSHOTS) {
        remove_snapshot(memory, least_missed(memory));
    }
    const uint32_t index = place_of(memory, tick);
    TreadSnapshot *place = memory->snapshots + index;
    memmove(place + 1, place, (memory->count++ - index) * sizeof *place);
    *place = (TreadSnapshot){tick, *motion};
    return success();
}

static void play_on(TreadRemote *remote, const TreadClock *clock) {
    TreadRemoteMemory *memory = &remote->memory;
    const double newest = memory->snapshots[memory->count - 1].tick;
    const double wanted = newest - remote->delay / clock->tick_seconds;
    const double frame = clock->frame_seconds / clock->tick_seconds;
    const double behind = (wanted - remote->tick - frame) * clock->tick_seconds;
    const double pace = 1 + clamp(PACE_GAIN * behind, -MOST_PACE_CHANGE, MOST_PACE_CHANGE);
    const bool skips = !memory->has_started || behind > MOST_BEHIND;
    remote->tick = skips ? wanted : min_d(remote->tick + pace * frame, newest);
    memory->has_started = true;
    while (memory->count > 1 && memory->snapshots[1].tick <= remote->tick) {
        remove_snapshot(memory, 0);
    }
}

static double between(double from, double to, double share) { return from + (to - from) * share; }

/* The same pose at any blend, since the playback keeps a time of its own. */
static TreadMotion motion_at(const TreadMotion *from, const TreadMotion *to, double share) {
    const TreadPose pose = pose_lerp(from->current, to->current, share);
    const TreadQuat frame = quat_nlerp(from->frame, to->frame, share);
    return (TreadMotion){.previous = pose,
                         .current = pose,
                         .frame = frame,
                         .previous_frame = frame,
                         .height = between(from->height, to->height, share),
                         .ground_distance =
                             between(from->ground_distance, to->ground_distance, share),
                         .step_offset = between(from->step_offset, to->step_offset, share),
                         .teleports = from->teleports};
}

TreadStatus tread_remote_view(TreadRemote *remote, const TreadClock *clock, TreadMotion *shown) {
    TRY(check_remote(remote));
    TRY(check_clock(clock));
    REQUIRE(shown);
    if (remote->memory.count == 0) {
        return bad_value("the remote has nothing to show until tread_remote_add gives it a motion");
    }
    play_on(remote, clock);
    const TreadSnapshot *from = remote->memory.snapshots;
    const TreadSnapshot *to = from + 1;
    if (remote->memory.count == 1 || remote->tick < from->tick ||
        from->motion.teleports != to->motion.teleports) {
        *shown = motion_at(&from->motion, &from->motion, 0);
        return success();
    }
    const double ticks = to->tick - from->tick;
    *shown = motion_at(&from->motion, &to->motion, (remote->tick - from->tick) / ticks);

    /* A camera bobs by a tick's walk, and takes what is still to come of that off the total. */
    shown->tick_ground_distance =
        (to->motion.ground_distance - from->motion.ground_distance) / ticks;
    shown->ground_distance += shown->tick_ground_distance * (1 - clock->blend);
    return success();
}
