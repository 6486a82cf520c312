#include "mover/crush.h"
#include "collide/body.h"
#include "mover/recover.h"

/* The line to the crusher is searched this far, in metres. */
#define LONGEST_LOOK 32.0

typedef struct Lookup {
    TreadBodyId id;
    double rewind;
    bool found;
    TreadPose pose;
} Lookup;

static void note_pose(void *context, const TreadBody *body, const Cloud *shape) {
    (void)shape;
    Lookup *lookup = context;
    if (body->id == lookup->id) {
        lookup->found = true;
        lookup->pose = body_pose(body, lookup->rewind);
    }
}

/* Finds a body's pose, if it is within the capsule's height of it. */
static Lookup look_up(Nearby *nearby, Vec3 feet, TreadBodyId id) {
    Lookup lookup = {id, nearby->region.rewind, false, {.rotation = quat_identity()}};
    Region region = nearby->region;
    region.origin = nearby->origin;
    region.box = box_grown(capsule_bounds(&nearby->capsule, feet), nearby->capsule.height);
    if (nearby->status.code == TREAD_OK) {
        nearby->status = tr_visit(nearby->query, &region,
                                  &(Visitor){.meet_body = note_pose, .context = &lookup});
    }
    return lookup;
}

static Vec3 centre_of(const Nearby *nearby, Vec3 feet) {
    return vec(feet.x, feet.y + nearby->capsule.height / 2, feet.z);
}

static TreadBodyId deepest_body(Nearby *nearby, Vec3 feet) {
    const Patch *patch = nearby_patch(nearby);
    if (tr_nearby_is_solid(nearby, centre_of(nearby, feet))) {
        return tr_solid_at_origin(patch)->body;
    }
    const uint32_t count = nearby_contacts(nearby, feet);
    const Finding *deepest = patch->findings;
    for (const Finding *contact = patch->findings; contact < patch->findings + count; contact++) {
        deepest = contact->value < deepest->value ? contact : deepest;
    }
    return count > 0 ? patch_piece(patch, deepest->triangle)->body : TREAD_NO_BODY;
}

TreadCrush tr_begin_crush(Nearby *nearby, Vec3 feet) {
    const Lookup crusher = look_up(nearby, feet, deepest_body(nearby, feet));
    return (TreadCrush){true, crusher.id,
                        pose_in(crusher.pose, nearby_to_world(nearby, centre_of(nearby, feet)))};
}

static bool line_meets(Nearby *nearby, Vec3 from, Vec3 to, TreadBodyId body) {
    const Patch *patch = nearby_patch(nearby);
    tr_nearby_gather(nearby, from, box_between(from, to));
    float ends[6];
    vec_store(ends, vec_sub(from, nearby->patch_origin));
    vec_store(ends + 3, vec_sub(to, nearby->patch_origin));
    const Cloud line = {ends, 2, axes_identity(), vec_all(0), NOISE};
    for (uint32_t i = 0; i < patch->count; i++) {
        const Triangle triangle = patch_triangle(patch, i);
        if (patch_piece(patch, i)->body == body && tr_separation(&line, &triangle).distance <= 0) {
            return true;
        }
    }
    return false;
}

/* The crush rule. Being clear is not enough, since the capsule may be behind the crusher or inside
 * it. Nothing of the crusher may lie between it and where it would have been pushed to. */
static bool is_in_front(Nearby *nearby, const TreadCrush *crush, Vec3 feet) {
    const Lookup crusher = look_up(nearby, feet, crush->body);
    if (!crusher.found) {
        return true;
    }
    const Vec3 centre = centre_of(nearby, feet);
    const Vec3 pushed = axes_in(&nearby->region.axes,
                                vec_sub(pose_out(crusher.pose, crush->point), nearby->origin));
    const Vec3 end = vec_add(centre, vec_limit(vec_sub(pushed, centre), LONGEST_LOOK));
    return !line_meets(nearby, centre, end, crush->body);
}

bool tr_crush_is_over(Nearby *nearby, const TreadCrush *crush, Vec3 *feet) {
    Vec3 clear = *feet;
    const double depth = deepest_contact(nearby, nearby_contacts(nearby, *feet));
    const double most = lesser(RELEASE_GAIN * (depth + PLAY), nearby->capsule.stride);
    if (tr_nearby_is_solid(nearby, centre_of(nearby, *feet)) ||
        !tr_push_clear(nearby, &clear, most) || !is_in_front(nearby, crush, clear)) {
        return false;
    }
    *feet = clear;
    return true;
}
