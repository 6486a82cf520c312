#include "moves/probes/ledge.h"
#include "mover/seams.h"
#include "moves/probes/ground.h"
#include "moves/probes/wall.h"

/* The search looks from this fraction of the radius above the middle of each slice of its heights.
 * A slice is at most SLICE_PER_RADIUS high, so every edge in it is below that viewpoint. */
#define VIEWPOINT_PER_RADIUS 0.5
#define SLICE_PER_RADIUS 0.75

/* Only this many of the nearest surfaces are tried. */
#define MAX_CANDIDATES 6

/* A bevel may take up this many metres between a wall and its top. */
#define MAX_BEVEL 0.1

static bool is_hidden(Collider *collider, Vec3 from, Vec3 to) {
    return tr_local_scene_ray(&collider->scene, solid_triangles(&collider->scene), from, to).found;
}

/* Casts a ray down at the offset `inward` from an edge, and completes the ledge if it finds a top.
 */
static TreadStatus try_top(const MoverContext *context, Collider *collider, Vec3 viewpoint,
                           Vec3 inward, Ledge *ledge) {
    const Vec3 behind = at_height(vec_add(ledge->point, inward), viewpoint.y);
    if (is_hidden(collider, viewpoint, behind)) {
        return success();
    }
    const double lowest =
        ledge->point.y - vec_length(inward) * collider->capsule.max_gradient - MIN_STEP_HEIGHT;
    TreadHit top;
    TRY(tr_probe_ground(context, behind, lowest, viewpoint.y, &top));
    local_scene_rewind(&collider->scene, 0); /* The probe has replaced the cached triangles. */
    if (top.found) {
        /* On a sloping edge the nearest point lies uphill, and not straight ahead. */
        const Vec3 along = vec_cross(top.normal, vec_sub(viewpoint, ledge->point));
        const Vec3 across = vec_normalize(vec(-along.z, 0, along.x));
        ledge->found = true;
        ledge->point.y = top.point.y + horizontal_dot(top.normal, inward) / top.normal.y;
        ledge->toward = vec_dot(across, ledge->toward) < 0 ? vec_scale(across, -1) : across;
    }
    return success();
}

/* A fence or a rail is too thin for a top. It is level across both hands, with air above it. */
static bool is_ridge(Collider *collider, const Ledge *ledge) {
    const double below = 0.01; /* These are distances from the edge, in m. */
    const double above = 0.06;
    const Vec3 through = vec_scale(ledge->toward, MIN_TREAD_DEPTH + MAX_BEVEL);
    bool holds = true;
    for (int side = -1; side <= 1 && holds; side += 2) {
        const Vec3 hand = vec_add_scaled(ledge->point, vec_cross(through, vec(0, 1, 0)), side);
        const Vec3 low = vec_sub(hand, vec(0, below, 0));
        const Vec3 high = vec_add(hand, vec(0, above, 0));
        holds = is_hidden(collider, vec_sub(low, through), vec_add(low, through)) &&
                !is_hidden(collider, vec_sub(high, through), vec_add(high, through));
    }
    return holds;
}

/* The top lies straight behind the edge, or past a bevel, or at a corner to one side. */
static TreadStatus find_top(const MoverContext *context, Collider *collider, Vec3 viewpoint,
                            Ledge *ledge) {
    const Vec3 ahead = ledge->toward;
    const Vec3 aside = vec_cross(ahead, vec(0, 1, 0));
    const Vec3 directions[] = {ahead, vec_add(ahead, aside), vec_sub(ahead, aside)};
    for (int i = 0; i < 6 && !ledge->found; i++) {
        const double depth = MIN_TREAD_DEPTH + (i < 3 ? 0 : MAX_BEVEL);
        TRY(try_top(context, collider, viewpoint, vec_scale(directions[i % 3], depth), ledge));
    }
    ledge->found = ledge->found || is_ridge(collider, ledge);
    return success();
}

/* Lists the nearest points that may be edges, and returns how many there are. */
static unsigned list_candidates(Collider *collider, const LedgeSearch *search, Vec3 viewpoint,
                                Ledge *candidates) {
    const double radius = collider->capsule.radius;
    uint32_t count =
        tr_collider_touch(collider, viewpoint, 0, vec_length(vec(search->farthest, radius, 0)));
    unsigned listed = 0;
    for (int i = 0; i < MAX_CANDIDATES && count > 0; i++) {
        const TriangleHit contact = take_nearest(collider, 0, &count);
        const Vec3 normal = vec_load(contact.normal);
        const Vec3 point = vec_add_scaled(viewpoint, normal, -contact.value);
        const Vec3 toward = vec_normalize(horizontal(point));
        const ShapeInfo *shape = contact_shape(collider, &contact);
        if (normal.y > MIN_SLIDE_Y &&
            !(contact.on_face && is_walkable(&collider->capsule, normal)) &&
            within(horizontal_length(point), radius / 2, search->farthest) &&
            vec_dot(toward, search->direction) >= PROBE_COSINE) {
            candidates[listed++] =
                (Ledge){false,       point,          toward,           shape->displacement[1],
                        shape->body, shape->surface, shape->is_dynamic};
        }
    }
    return listed;
}

static TreadStatus probe_slice(const MoverContext *context, const LedgeSearch *search,
                               double middle, Ledge *ledge) {
    Collider collider;
    tr_collider_open(&collider, context);
    const Vec3 viewpoint = vec(0, middle + VIEWPOINT_PER_RADIUS * collider.capsule.radius, 0);
    Ledge candidates[MAX_CANDIDATES];
    const unsigned count = list_candidates(&collider, search, viewpoint, candidates);
    const Vec3 centre = capsule_centre(&collider.capsule, vec_all(0));
    const bool is_reachable = count > 0 && !is_hidden(&collider, centre, viewpoint);
    for (unsigned i = 0; is_reachable && i < count && !ledge->found; i++) {
        Ledge *candidate = &candidates[i];
        TRY(find_top(context, &collider, viewpoint, candidate));
        if (candidate->found && within(candidate->point.y, search->lowest, search->highest)) {
            *ledge = *candidate;
        }
    }
    return collider.scene.status;
}

TreadStatus tr_probe_ledge(const MoverContext *context, LedgeSearch search, Ledge *ledge) {
    const double span = search.highest - search.lowest;
    const int count = 1 + (int)(span / (SLICE_PER_RADIUS * context->capsule.radius));
    *ledge = (Ledge){0};
    for (int i = 0; i < count && !ledge->found; i++) {
        TRY(probe_slice(context, &search, search.lowest + span * (i + 0.5) / count, ledge));
    }
    return success();
}
