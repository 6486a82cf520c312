#include "box_body.h"

#define BOX_FACES 12

static TreadVec3 size_of(const BoxBodyDef *def) { return tread_sub(def->max, def->min); }

static TreadVec3 box_corner(const BoxBodyDef *def, size_t index) {
    const TreadConvex box = tread_box(size_of(def));
    const float *p = box.points + 3 * (size_t)box.faces[index];
    return xyz(p[0] * box.scale.x, p[1] * box.scale.y, p[2] * box.scale.z);
}

static CheckerTriangle box_face(const BoxBodyDef *def, size_t face) {
    return (CheckerTriangle){box_corner(def, 3 * face), box_corner(def, 3 * face + 1),
                             box_corner(def, 3 * face + 2), 0};
}

void box_body_add_faces(const BoxBody *box_body, Checker *checker) {
    for (size_t i = 0; i < BOX_FACES; i++) {
        checker_add(checker, box_face(&box_body->def, i));
    }
}

static double outbound_time(const BoxBodyDef *def, double time) {
    if (def->reverse_after == 0) {
        return time;
    }
    return def->is_smooth ? def->reverse_after * (1 - cos(TREAD_PI * time / def->reverse_after)) / 2
                          : fabs(remainder(time, 2 * def->reverse_after));
}

TreadPose box_body_pose(const BoxBody *box_body, double time) {
    const BoxBodyDef *def = &box_body->def;
    const TreadVec3 centre = tread_scale(tread_add(def->min, def->max), 0.5);
    const double rate = tread_length(def->angular_velocity);
    TreadPose pose =
        pose_at(tread_add(centre, tread_scale(def->velocity, outbound_time(def, time))));
    if (rate > 0) {
        pose.rotation = rotation_about(tread_scale(def->angular_velocity, 1 / rate),
                                       rate * time / TREAD_DEGREES);
    }
    return pose;
}

static TreadPose world_pose(const BoxBody *box_body, double time) {
    const TreadPose local = box_body_pose(box_body, time);
    return (TreadPose){tread_add(box_body->level_pose.position,
                                 tread_rotate(box_body->level_pose.rotation, local.position)),
                       then_rotate(local.rotation, box_body->level_pose.rotation)};
}

void box_body_describe(const BoxBodyDef *def, TreadBody *body) {
    body->flow = def->surface_velocity;
    body->drag = def->drag;
    body->gravity = def->gravity;
    body->grip = def->grip != 0 ? def->grip : body->grip;
    body->layers = def->layers != 0 ? def->layers : body->layers;
}

BoxBody box_body_add_to_engine(Physics *physics, BoxBodyDef def, TreadPose level_pose,
                               double time) {
    def.kind = TREAD_KIND_SOLID;
    BoxBody box_body = {.def = def, .level_pose = level_pose, .physics = physics};
    float corners[3 * BOX_FACES][3];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const TreadVec3 p = box_corner(&def, i);
        memcpy(corners[i], (float[]){(float)p.x, (float)p.y, (float)p.z}, sizeof *corners);
    }
    box_body.id = physics_add(physics, &(Solid){FORM_MESH, *corners, COUNT_OF(corners),
                                                .pose = world_pose(&box_body, time),
                                                .is_driven = true, .is_one_sided = true});
    assert_that(box_body.id != TREAD_NO_BODY);
    return box_body;
}

BoxBody box_body_add(TreadWorld *world, BoxBodyDef def, TreadPose level_pose, bool as_mesh,
                     double time) {
    def.kind = def.kind != 0 ? def.kind : TREAD_KIND_SOLID;
    BoxBody box_body = {.def = def, .level_pose = level_pose};
    TreadBody body = tread_default_body();
    body.pose = world_pose(&box_body, time);
    body.kind = def.kind;
    if (def.kind == TREAD_KIND_LOOSE) {
        body.rigid.inverse_mass = 1;
    }

    box_body_describe(&def, &body);
    const TreadConvex box = tread_box(size_of(&def));
    if (as_mesh && !(def.kind & TREAD_VOLUME_KINDS)) {
        const TreadTriangles triangles = {box.points, box.point_count, .indices32 = box.faces,
                                          .index_count = 3 * box.face_count};
        assert_ok(tread_mesh_create(&triangles, NULL, &box_body.mesh));
        assert_ok(tread_world_add_mesh(world, &body, box_body.mesh, box.scale, &box_body.id));
    } else {
        assert_ok(tread_world_add_convex(world, &body, &box, &box_body.id));
    }
    return box_body;
}

void box_body_move(const BoxBody *box_body, TreadWorld *world, double time) {
    if (box_body->physics != NULL) {
        physics_put(box_body->physics, box_body->id, world_pose(box_body, time), xyz(0, 0, 0));
    } else {
        assert_ok(tread_world_move(world, box_body->id, world_pose(box_body, time)));
    }
}

TreadVec3 box_body_local_point(const BoxBody *box_body, double time, TreadVec3 point) {
    const TreadPose pose = box_body_pose(box_body, time);
    return tread_rotate(inverse_rotation(pose.rotation), tread_sub(point, pose.position));
}

double box_body_overlap(const BoxBody *box_body, double time, TreadVec3 feet, double radius,
                        double height) {
    const TreadVec3 half = tread_scale(size_of(&box_body->def), 0.5);
    const TreadVec3 from =
        box_body_local_point(box_body, time, xyz(feet.x, feet.y + radius, feet.z));
    if (box_body->def.kind != TREAD_KIND_SOLID ||
        tread_length(from) > tread_length(half) + height) {
        return 0;
    }
    const TreadVec3 to =
        box_body_local_point(box_body, time, xyz(feet.x, feet.y + height - radius, feet.z));
    double distance =
        fabs(from.x) < half.x && fabs(from.y) < half.y && fabs(from.z) < half.z ? 0 : radius;
    for (size_t i = 0; i < BOX_FACES; i++) {
        const CheckerTriangle triangle = box_face(&box_body->def, i);
        distance = fmin(distance, triangle_distance(&triangle, from, to));
    }
    return radius - distance;
}
