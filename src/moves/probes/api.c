/* The public probes. Each checks its input, and converts between the world and the mover's axes. */
#include "mover/checks.h"
#include "moves/mantle.h"
#include "moves/probes/ground.h"
#include "moves/probes/wall.h"

#include <tread/probes.h>

/* The limits of a probe, in m. */
#define MAX_REACH 10
#define MAX_DEPTH 1000
#define MAX_LEDGE_HEIGHT 50

/* A probe changes no mover, but works on a copy, since a context may be written through. */
typedef struct Prober {
    TreadMover mover;
    MoveContext move;
} Prober;

static TreadStatus open_prober(Prober *prober, const TreadMover *mover,
                               const TreadMoverTuning *capsule, TreadQuery *query) {
    TRY(tr_mover_check_call(mover, capsule, query));
    prober->mover = *mover;
    prober->move = (MoveContext){.context = {&prober->mover, *capsule, query, UNUSED_DT},
                                 .axes = axes_of(mover->frame)};
    return success();
}

static Vec3 local_direction(const Prober *prober, Vec3 direction) {
    const Vec3 local = horizontal(axes_to_local(&prober->move.axes, vec_normalize(direction)));
    const double vertical = 1e-6; /* Less than this is left of a vertical direction by rounding. */
    return vec_length(local) > vertical ? vec_normalize(local) : vec_all(0);
}

static Vec3 world_point(const Prober *prober, Vec3 local) {
    return vec_add(prober->mover.position, axes_to_parent(&prober->move.axes, local));
}

static TreadHit world_hit(const Prober *prober, TreadHit hit) {
    if (hit.found) {
        hit.point = world_point(prober, hit.point);
        hit.normal = axes_to_parent(&prober->move.axes, hit.normal);
    }
    return hit;
}

TreadStatus tread_probe_wall(const TreadMover *mover, const TreadMoverTuning *capsule,
                             TreadVec3 direction, double reach, TreadQuery *query, TreadHit *hit) {
    REQUIRE(hit);
    Prober prober;
    TRY(open_prober(&prober, mover, capsule, query));
    if (!vec_is_valid(direction)) {
        return bad_value("a wall probe's direction" MUST_BE_FINITE);
    }
    if (!(reach > 0 && reach <= MAX_REACH)) {
        return bad_value("a wall probe's reach must be above 0 and at most 10 m");
    }
    TreadHit wall;
    TRY(tr_probe_wall(&prober.move.context, local_direction(&prober, direction), reach, &wall));
    *hit = world_hit(&prober, wall);
    return success();
}

TreadStatus tread_probe_ground(const TreadMover *mover, const TreadMoverTuning *capsule,
                               TreadVec3 point, double depth, TreadQuery *query, TreadHit *hit) {
    REQUIRE(hit);
    Prober prober;
    TRY(open_prober(&prober, mover, capsule, query));
    if (!vec_is_valid(point)) {
        return bad_value("a ground probe's point" MUST_BE_FINITE);
    }
    if (!within(depth, 0, MAX_DEPTH)) {
        return bad_value("a ground probe's depth must be from 0 to 1,000 m");
    }
    const Vec3 place = axes_to_local(&prober.move.axes, vec_sub(point, mover->position));
    TreadHit ground;
    TRY(tr_probe_ground(&prober.move.context, place, place.y - depth, place.y, &ground));
    *hit = world_hit(&prober, ground);
    return success();
}

static TreadStatus check_search(const Prober *prober, const TreadLedgeSearch *search) {
    if (!vec_is_valid(search->direction) ||
        vec_is_zero(local_direction(prober, search->direction))) {
        return bad_value("a ledge probe's direction must be finite, and neither zero nor vertical");
    }
    if (!within(search->reach, 0, MAX_REACH)) {
        return bad_value("a ledge probe's reach must be from 0 to 10 m");
    }
    if (!within(search->lowest, -MAX_LEDGE_HEIGHT, search->highest) ||
        search->highest > MAX_LEDGE_HEIGHT) {
        return bad_value(
            "a ledge probe's lowest and highest must be from -50 to 50 m, in that order");
    }
    return success();
}

TreadStatus tread_probe_ledge(const TreadMover *mover, const TreadMoverTuning *capsule,
                              TreadLedgeSearch search, TreadQuery *query, TreadLedge *ledge) {
    REQUIRE(ledge);
    Prober prober;
    TRY(open_prober(&prober, mover, capsule, query));
    TRY(check_search(&prober, &search));
    Ledge found;
    TRY(tr_probe_ledge(&prober.move.context,
                       (LedgeSearch){local_direction(&prober, search.direction), search.lowest,
                                     search.highest, capsule->radius + search.reach},
                       &found));
    if (!found.found) {
        *ledge = (TreadLedge){0};
        return success();
    }
    TreadMantle mantle = {0};
    TRY(tr_mantle_onto(&mantle, &prober.move, &found));
    *ledge = (TreadLedge){true,
                          is_mantling(&mantle),
                          world_point(&prober, found.point),
                          axes_to_parent(&prober.move.axes, vec_scale(found.toward, -1)),
                          found.body,
                          found.surface};
    return success();
}
