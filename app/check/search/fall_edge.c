#include "check/search/fall_edge.h"
#include "check/util/distances.h"

/* In metres: under the most that a cast may travel. */
#define LONGEST_CAST 9e5

/* Of the walker's radius: a ball that has room wherever the walker has. */
#define BALL_SHARE 0.9

/* In radii. A footing may be one past a rim, and a flight's points are under one apart. */
#define DIRECT_REACH 2.5

static TreadHit ground_under(Scout *scout, TreadVec3 feet) {
    const Site *site = scout->site;
    const TreadVec3 start = raised(feet, site->tuning.radius);
    const double depth = fmin(start.y - site->bounds.min.y + site->tuning.radius, LONGEST_CAST);
    TreadHit hit = {0};
    if (depth > 0) {
        scout_accepts(scout, tread_cast_ray(scout->query, start, tread_vec3(0, -depth, 0),
                                            tread_default_filter(), &hit));
    }
    return hit;
}

/* The share of its travel that a ball at the walker's waist has room for. */
static double room_along(Scout *scout, TreadVec3 feet, TreadVec3 travel) {
    const TreadWalkerTuning *tuning = &scout->site->tuning;
    const TreadConvex ball = tread_sphere(BALL_SHARE * tuning->radius);
    const TreadPose start = {raised(feet, tuning->crouch_height - tuning->radius), {0, 0, 0, 1}};
    TreadHit hit = {0};
    scout_accepts(
        scout, tread_cast_convex(scout->query, &ball, start, travel, tread_default_filter(), &hit));
    return hit.fraction;
}

Brink brink_of(Scout *scout, const State *fallen) {
    const Site *site = scout->site;
    Brink brink = {.footing = fallen->footing, .rim = fallen->footing};
    TreadVec3 above = fallen->footing; /* where the walker was over the rim */
    scout_set_time(scout, fallen->tick);
    for (size_t i = scout->flight.count; i-- > 0;) {
        const TreadHit hit = ground_under(scout, scout->flight.items[i]);
        if (hit.found) {
            brink.rim = hit.point;
            above = scout->flight.items[i];
            break;
        }
    }
    const double sky =
        fmin(fmax(site->bounds.max.y - above.y, 0) + site->tuning.height, LONGEST_CAST);
    brink.ceiling = above.y + sky * room_along(scout, above, tread_vec3(0, sky, 0));
    brink.is_direct = distance(brink.footing, brink.rim) < DIRECT_REACH * site->tuning.radius;
    return brink;
}

bool brinks_face(Scout *scout, const Brink *a, const Brink *b) {
    const TreadVec3 way = tread_sub(b->footing, a->footing);
    const int steps = (int)(tread_length(way) / scout->site->grid.finest) + 2;
    for (int i = 1; i < steps; i++) {
        if (ground_under(scout, tread_add(a->footing, tread_scale(way, (double)i / steps))).found) {
            return false;
        }
    }
    return room_along(scout, a->footing, way) == 1;
}

static bool is_void_along(Scout *scout, TreadVec3 from, TreadVec3 way) {
    const Site *site = scout->site;
    TreadVec3 point = tread_add(from, tread_scale(way, site->grid.finest));
    while (outside(point.x, site->bounds.min.x, site->bounds.max.x) == 0 &&
           outside(point.z, site->bounds.min.z, site->bounds.max.z) == 0) {
        if (ground_under(scout, point).found) {
            return false;
        }
        point = tread_add(point, tread_scale(way, grid_square(&site->grid, point).size));
    }
    return true;
}

bool brink_faces_out(Scout *scout, const Brink *brink) {
    const TreadVec3 from = {brink->rim.x, scout->site->bounds.max.y, brink->rim.z};
    return is_void_along(scout, from, tread_vec3(1, 0, 0)) ||
           is_void_along(scout, from, tread_vec3(-1, 0, 0)) ||
           is_void_along(scout, from, tread_vec3(0, 0, 1)) ||
           is_void_along(scout, from, tread_vec3(0, 0, -1));
}
