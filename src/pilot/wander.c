/* An autopilot with no route. It tries a few headings, and takes the one with the most room. */
#include "base/motion.h"
#include "base/status.h"
#include "pilot/steering.h"

#define HEADINGS_TRIED 6
#define MOST_PACES 24

/* In metres. A heading is paced out at eye height, looking for walls ahead and for ground below. */
#define PACE 0.5
#define PROBE_HEIGHT 1.0
#define DEEPEST_DROP 0.7

/* It turns away this many paces before a wall or an edge. */
#define SPARE_PACES 2

double tr_random_angle(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8U) * (2 * TREAD_PI / (1U << 24U));
}

static TreadStatus count_paces(TreadQuery *query, const TreadMover *mover, const Axes *facing,
                               int *paces) {
    const Vec3 pace = vec_scale(facing->z, -PACE);
    TreadFilter filter = mover->filter;
    filter.kinds &= ~(uint32_t)TREAD_KIND_CHARACTER; /* they move on, and one is itself */
    Vec3 ground = mover->position;
    for (*paces = 0; *paces < MOST_PACES; ++*paces) {
        const Vec3 eye = vec_add_scaled(ground, facing->y, PROBE_HEIGHT);
        TreadHit wall;
        TreadHit below;
        TRY(tread_cast_ray(query, eye, pace, filter, &wall));
        TRY(tread_cast_ray(query, vec_add(eye, pace),
                           vec_scale(facing->y, -PROBE_HEIGHT - DEEPEST_DROP), filter, &below));
        if (wall.found || !below.found || vec_dot(vec_sub(below.point, ground), facing->y) > PACE) {
            break;
        }
        ground = below.point;
    }
    return success();
}

static TreadStatus choose_line(TreadPilot *pilot, TreadQuery *query, const TreadMover *mover) {
    Vec3 best = vec_all(0);
    for (int i = 0; i < HEADINGS_TRIED; i++) {
        const Axes facing = axes_of(facing_of(mover->frame, tr_random_angle(&pilot->seed)));
        int paces = 0;
        TRY(count_paces(query, mover, &facing, &paces));
        const double room = (paces - SPARE_PACES) * PACE;
        best = room > vec_length(best) ? vec_scale(facing.z, -room) : best;
    }
    tr_begin_line(pilot, mover->position, vec_add(mover->position, best));
    return success();
}

TreadStatus tread_pilot_wander(TreadPilot *pilot, TreadQuery *query, const TreadMover *mover,
                               TreadLook look, TreadInput *input, double dt) {
    TRY(tr_check_pilot(pilot, mover, look, input, dt));
    TreadPilot next = *pilot;
    const bool is_blocked = next.memory.stalled > BLOCKED_TIME;
    if (!next.memory.has_started || is_blocked || tr_line_left(&next, mover) < PACE) {
        TRY(choose_line(&next, query, mover));
    }
    tr_hold_line(&next, mover, look, (Manner){.stops = true}, input, dt);
    *pilot = next;
    return success();
}
