#include "car/probes.h"
#include "car/chassis.h"

/* A rim bears a ball from this share of its radius beside the chassis. Any farther, and a car would
 * ride up a ramp that it was only passing. */
#define SIDE_REACH 0.25

/* On a slope of 60 degrees, a ball's contact is this many radii above the ground under it. */
#define UPHILL_REACH 1.5

/* The ground's normal at a rest. A rounded shape has no face, and a sliver none to trust. */
static Vec3 face_at(const TriangleCache *cache, const TriangleHit *rest) {
    const Vec3 wound = cache_vector(cache, COLUMN_NORMAL, rest->triangle);
    if (*cache_cell(cache, COLUMN_RADIUS, rest->triangle) > 0) {
        return vec_load(rest->normal);
    }
    return vec_scale(wound, wound.y < 0 ? -1 : 1);
}

/* One ball on its way down. Heights are in the patch. */
typedef struct Feeling {
    Tick *tick;
    const Stance *stance;
    Drop drop;
    double centre;
    double highest; /* of the ground that it can get onto */
} Feeling;

static Vec3 contact_of(const Feeling *feeling, const TriangleHit *rest) {
    const Vec3 centre = vec(feeling->drop.x, rest->value, feeling->drop.z);
    return vec_add_scaled(centre, vec_load(rest->normal), -feeling->drop.radius);
}

/* A slope counts by its height under the ball's centre, since the contact is uphill of that. */
static bool is_in_reach(const Feeling *feeling, const Probe *probe, const TriangleHit *rest) {
    const double radius = feeling->drop.radius;
    if (rest->on_face) {
        return rest->value - radius / rest->normal[1] <= feeling->highest;
    }
    const double across =
        probe->place.x - radius * vec_dot(vec_load(rest->normal), feeling->stance->axes.x);
    return contact_of(feeling, rest).y <= feeling->highest &&
           fabs(across) <= feeling->tick->half.x + SIDE_REACH * radius;
}

/* A ball sticks out of the chassis, so it can reach the bottom rim of a crate or a wall. */
static bool has_headroom(const Feeling *feeling, Vec3 contact) {
    TreadQuery *query = feeling->tick->scene.query;
    Upright above = {.reach = (float)PROBE_CLEARANCE};
    vec_store(above.bottom, vec(contact.x, contact.y + feeling->drop.radius, contact.z));
    return query->kernels->touch(&query->cache, &above) == 0;
}

static void drop_on(const Feeling *feeling, TriangleCache *cache, Probe *probe) {
    const uint32_t count = feeling->tick->scene.query->kernels->drop(cache, &feeling->drop).count;
    Probe on_rim = *probe;
    Vec3 rim = vec_all(0);
    for (const TriangleHit *rest = cache->hits; rest < cache->hits + count; rest++) {
        Probe *best = rest->on_face ? probe : &on_rim;
        const double depth = rest->value - feeling->centre;
        if ((best->has_ground && depth <= best->depth) || !is_in_reach(feeling, probe, rest)) {
            continue;
        }
        const Vec3 face = face_at(cache, rest);
        if (bears(feeling->tick, face)) {
            *best = (Probe){probe->place, true, depth, face, *cache_shape(cache, rest->triangle)};
            rim = rest->on_face ? rim : contact_of(feeling, rest);
        }
    }
    if (on_rim.has_ground && (!probe->has_ground || on_rim.depth > probe->depth) &&
        has_headroom(feeling, rim)) {
        *probe = on_rim;
    }
}

/* A one-way body bears a ball only if its top does: inside one, its underside would. */
static void drop_on_decks(Feeling feeling, Probe *probe) {
    Probe top = {.place = probe->place};
    const double most = feeling.highest - feeling.centre + 2 * feeling.drop.radius;
    feeling.highest += feeling.tick->tuning->height;
    feeling.drop.highest += (float)feeling.tick->tuning->height;
    drop_on(&feeling, &feeling.tick->scene.query->one_way, &top);
    if (top.has_ground && top.depth <= most && (!probe->has_ground || top.depth > probe->depth)) {
        *probe = top;
    }
}

void tr_car_probe(Tick *tick, const Stance *stance, double radius, double above, double below,
                  Probe *probe) {
    const Vec3 centre = vec_add(stance->position, axes_to_parent(&stance->axes, probe->place));
    const double bottom = centre.y - radius;
    const Vec3 low = vec(centre.x - radius, bottom - below, centre.z - radius);
    const Vec3 high =
        vec(centre.x + radius, bottom + above + UPHILL_REACH * radius, centre.z + radius);
    tr_car_cover(tick, (TreadBox){low, high});
    const Vec3 origin = tick->scene.cache_origin;
    const Feeling feeling = {tick,
                             stance,
                             {(float)(centre.x - origin.x), (float)(centre.z - origin.z),
                              (float)radius, (float)(low.y - origin.y), (float)(high.y - origin.y),
                              (float)tick->walkable_y},
                             centre.y - origin.y,
                             bottom + above - origin.y};
    probe->has_ground = false;
    drop_on(&feeling, &tick->scene.query->cache, probe);
    if (tick->scene.query->one_way.count > 0 && (tick->ground.touching || tick->velocity.y <= 0)) {
        drop_on_decks(feeling, probe);
    }
}

void tr_car_feel(Tick *tick, const Stance *stance, double below, Probe *probes) {
    static const double PLACES[PROBE_COUNT][2] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const double radius = tick->tuning->kerb_height;
    for (int i = 0; i < PROBE_COUNT; i++) {
        probes[i].place = vec(PLACES[i][0] * tick->half.x, radius, PLACES[i][1] * tick->half.z);
        tr_car_probe(tick, stance, radius, radius + 2 * UNDERSIDE_ALLOWANCE, below, &probes[i]);
    }
}
