/* An autopilot with no route. It tries a few headings, and takes the one that is clear the
 * farthest. */
#include "base/motion.h"
#include "base/status.h"
#include "mover/context.h"
#include "pilot/random.h"
#include "pilot/steering.h"

#define HEADINGS_TRIED 6
#define MAX_PROBES 24

/* A heading is probed at regular spacing and a fixed height, with one ray ahead for walls and one
 * ray down for ground. All three lengths are in m. */
#define PROBE_SPACING 0.5
#define PROBE_HEIGHT 1.0
#define MAX_STEP_DOWN 0.7

/* The pilot turns away this many probes before a wall or a cliff. */
#define SPARE_PROBES 2

static TreadStatus count_clear_probes(TreadQuery *query, const TreadMover *mover,
                                      const Axes *facing, int *count) {
    const Vec3 advance = vec_scale(facing->z, -PROBE_SPACING);
    /* Characters move on, and one of them is the pilot's own. */
    const TreadFilter filter =
        mover_filter(mover, mover->filter.kinds & ~(uint32_t)TREAD_KIND_CHARACTER);
    Vec3 ground = mover->position;
    for (*count = 0; *count < MAX_PROBES; ++*count) {
        const Vec3 start = vec_add_scaled(ground, facing->y, PROBE_HEIGHT);
        TreadHit wall;
        TreadHit below;
        TRY(tread_cast_ray(query, start, advance, filter, &wall));
        TRY(tread_cast_ray(query, vec_add(start, advance),
                           vec_scale(facing->y, -PROBE_HEIGHT - MAX_STEP_DOWN), filter, &below));
        if (wall.found || !below.found ||
            vec_dot(vec_sub(below.point, ground), facing->y) > PROBE_SPACING) {
            break;
        }
        ground = below.point;
    }
    return success();
}

static TreadStatus choose_segment(TreadPilot *pilot, TreadQuery *query, const TreadMover *mover) {
    Vec3 best = vec_all(0);
    for (int i = 0; i < HEADINGS_TRIED; i++) {
        const Axes facing = axes_of(facing_of(mover->frame, random_angle(&pilot->seed)));
        int count = 0;
        TRY(count_clear_probes(query, mover, &facing, &count));
        const double clear_distance = (count - SPARE_PROBES) * PROBE_SPACING;
        best = clear_distance > vec_length(best) ? vec_scale(facing.z, -clear_distance) : best;
    }
    tr_begin_segment(pilot, mover->position, vec_add(mover->position, best));
    return success();
}

TreadStatus tread_pilot_wander(TreadPilot *pilot, TreadQuery *query, const TreadMover *mover,
                               TreadLook look, TreadInput *input, double dt) {
    REQUIRE(input);
    TRY(tr_check_pilot(pilot, mover, look, dt));
    TreadPilot next = *pilot;
    const bool is_blocked = next.memory.stalled > BLOCKED_TIME;
    if (!next.memory.has_started || is_blocked ||
        tr_segment_remaining(&next, mover) < PROBE_SPACING) {
        TRY(choose_segment(&next, query, mover));
    }
    tr_press_steering(&next, mover, tr_follow_segment(&next, mover, true), look, input);
    tr_track_progress(&next, mover, dt);
    *pilot = next;
    return success();
}
