#include "props.h"

#define BOX_FACES 12

static TreadVec3 size_of(const PropPlan *plan) { return tread_sub(plan->max, plan->min); }

static TreadVec3 box_corner(const PropPlan *plan, size_t index) {
    const TreadConvex box = tread_box(size_of(plan));
    const float *p = box.points + 3 * (size_t)box.faces[index];
    return xyz(p[0] * box.scale.x, p[1] * box.scale.y, p[2] * box.scale.z);
}

static Facet box_face(const PropPlan *plan, size_t face) {
    return (Facet){box_corner(plan, 3 * face), box_corner(plan, 3 * face + 1),
                   box_corner(plan, 3 * face + 2), 0};
}

void prop_add_faces(const Prop *prop, Checker *checker) {
    for (size_t i = 0; i < BOX_FACES; i++) {
        checker_add(checker, box_face(&prop->plan, i));
    }
}

static double seconds_travelled(const PropPlan *plan, double time) {
    if (plan->leg == 0) {
        return time;
    }
    return plan->is_smooth ? plan->leg * (1 - cos(TREAD_PI * time / plan->leg)) / 2
                           : fabs(remainder(time, 2 * plan->leg));
}

TreadPose prop_pose(const Prop *prop, double time) {
    const PropPlan *plan = &prop->plan;
    const TreadVec3 centre = tread_scale(tread_add(plan->min, plan->max), 0.5);
    const double rate = tread_length(plan->spin);
    TreadPose pose =
        pose_at(tread_add(centre, tread_scale(plan->velocity, seconds_travelled(plan, time))));
    if (rate > 0) {
        pose.rotation = turn_about(tread_scale(plan->spin, 1 / rate), rate * time / TREAD_DEGREES);
    }
    return pose;
}

static TreadPose world_pose(const Prop *prop, double time) {
    const TreadPose own = prop_pose(prop, time);
    return (TreadPose){
        tread_add(prop->place.position, tread_rotate(prop->place.rotation, own.position)),
        then_turn(own.rotation, prop->place.rotation)};
}

void prop_describe(const PropPlan *plan, TreadBody *body) {
    body->flow = plan->flow;
    body->drag = plan->drag;
    body->gravity = plan->gravity;
    body->grip = plan->grip != 0 ? plan->grip : body->grip;
    body->layers = plan->layers != 0 ? plan->layers : body->layers;
}

Prop prop_add_to_engine(Physics *physics, PropPlan plan, TreadPose place, double time) {
    plan.kind = TREAD_KIND_SOLID;
    Prop prop = {.plan = plan, .place = place, .physics = physics};
    float corners[3 * BOX_FACES][3];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const TreadVec3 p = box_corner(&plan, i);
        memcpy(corners[i], (float[]){(float)p.x, (float)p.y, (float)p.z}, sizeof *corners);
    }
    prop.id = physics_add(physics, &(Solid){FORM_MESH, *corners, COUNT_OF(corners),
                                            .pose = world_pose(&prop, time), .is_driven = true});
    assert_that(prop.id != TREAD_NO_BODY);
    return prop;
}

Prop prop_add(TreadWorld *world, PropPlan plan, TreadPose place, bool as_mesh, double time) {
    plan.kind = plan.kind != 0 ? plan.kind : TREAD_KIND_SOLID;
    Prop prop = {.plan = plan, .place = place};
    TreadBody body = tread_default_body();
    body.pose = world_pose(&prop, time);
    body.kind = plan.kind;
    prop_describe(&plan, &body);
    const TreadConvex box = tread_box(size_of(&plan));
    if (as_mesh && !(plan.kind & TREAD_VOLUME_KINDS)) {
        const TreadTriangles triangles = {box.points, box.point_count, .indices32 = box.faces,
                                          .index_count = 3 * box.face_count};
        assert_ok(tread_mesh_create(&triangles, NULL, &prop.mesh));
        assert_ok(tread_world_add_mesh(world, &body, prop.mesh, box.scale, &prop.id));
    } else {
        assert_ok(tread_world_add_convex(world, &body, &box, &prop.id));
    }
    return prop;
}

void prop_move(const Prop *prop, TreadWorld *world, double time) {
    if (prop->physics != NULL) {
        physics_put(prop->physics, prop->id, world_pose(prop, time), xyz(0, 0, 0));
    } else {
        assert_ok(tread_world_move(world, prop->id, world_pose(prop, time)));
    }
}

TreadVec3 prop_local(const Prop *prop, double time, TreadVec3 point) {
    const TreadPose pose = prop_pose(prop, time);
    return tread_rotate(turned_back(pose.rotation), tread_sub(point, pose.position));
}

double prop_overlap(const Prop *prop, double time, TreadVec3 feet, double radius, double height) {
    const TreadVec3 half = tread_scale(size_of(&prop->plan), 0.5);
    const TreadVec3 from = prop_local(prop, time, xyz(feet.x, feet.y + radius, feet.z));
    if (prop->plan.kind != TREAD_KIND_SOLID || tread_length(from) > tread_length(half) + height) {
        return 0;
    }
    const TreadVec3 to = prop_local(prop, time, xyz(feet.x, feet.y + height - radius, feet.z));
    double distance =
        fabs(from.x) < half.x && fabs(from.y) < half.y && fabs(from.z) < half.z ? 0 : radius;
    for (size_t i = 0; i < BOX_FACES; i++) {
        const Facet facet = box_face(&prop->plan, i);
        distance = fmin(distance, facet_distance(&facet, from, to));
    }
    return radius - distance;
}
