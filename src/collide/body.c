#include "collide/body.h"

#define NON_VOLUME_KINDS (SOLID_KINDS | TREAD_KIND_CHARACTER)

/* The limit on a body's surface velocity, in m/s. */
#define MAX_SURFACE_SPEED 1000.0

/* The limit on a gravity volume's strength, as a multiple of the controller's own gravity. */
#define MAX_GRAVITY 1000.0

/* The limit on inverse inertia, in 1/(kg m²): about that of a microgram a micron across. A product
 * of three such values must stay finite. */
#define MAX_INVERSE_INERTIA 1e22

TreadFilter tread_default_filter(void) {
    return (TreadFilter){TREAD_ALL_LAYERS, TREAD_NO_BODY, NON_VOLUME_KINDS};
}

TreadBody tread_default_body(void) {
    return (TreadBody){.id = TREAD_NO_BODY,
                       .pose.rotation = quat_identity(),
                       .layers = 1,
                       .kind = TREAD_KIND_SOLID,
                       .grip = 1,
                       .last_pose.rotation = quat_identity()};
}

static bool is_body_kind(uint32_t kind) {
    const uint32_t kinds = SOLID_KINDS | TREAD_VOLUME_KINDS;
    return (kind & kinds) != 0 && (kind & (kind - 1)) == 0;
}

static bool rigid_is_valid(const TreadRigid *rigid) {
    return vec_is_valid(rigid->centre) && vec_is_valid(rigid->velocity) &&
           vec_is_valid(rigid->spin) &&
           within(rigid->inverse_mass, 1 / TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE) &&
           vec_length2(rigid->inverse_inertia[0]) + vec_length2(rigid->inverse_inertia[1]) +
                   vec_length2(rigid->inverse_inertia[2]) <=
               MAX_INVERSE_INERTIA * MAX_INVERSE_INERTIA;
}

TreadStatus tr_check_body(const TreadBody *body) {
    REQUIRE(body);
    if (!pose_is_valid(body->pose)) {
        return bad_value("a body's pose" MUST_BE_A_POSE);
    }
    if (body->has_moved && !pose_is_valid(body->last_pose)) {
        return bad_value("a body's last_pose" MUST_BE_A_POSE);
    }
    if (!is_body_kind(body->kind)) {
        return bad_value("a body's kind must be one TreadKind, and not TREAD_KIND_CHARACTER; "
                         "start from tread_default_body");
    }
    if (!within(body->grip, 0, 100) || !within(body->drag, 0, 100)) {
        return bad_value("a body's grip and drag must each be from 0 to 100");
    }
    if (!(vec_length2(body->flow) <= MAX_SURFACE_SPEED * MAX_SURFACE_SPEED)) {
        return bad_value("a body's flow must be finite and within the limit of 1,000 m/s");
    }
    if ((body->kind & RIGID_KINDS) && !rigid_is_valid(&body->rigid)) {
        return bad_value(
            "a loose body or a car needs a mass, and its motion and inertia" MUST_BE_FINITE);
    }
    if (body->kind == TREAD_KIND_GRAVITY &&
        !(vec_length(body->gravity) <= MAX_GRAVITY && fabs(body->pull) <= MAX_GRAVITY)) {
        return bad_value("a body's gravity and pull must be finite and within the limit of 1,000");
    }
    return success();
}

TreadStatus tr_check_mesh_body(const TreadBody *body) {
    TRY(tr_check_body(body));
    return (body->kind & TREAD_VOLUME_KINDS) == 0
               ? success()
               : bad_value("a volume must be convex, not a mesh: use tread_hull");
}

static bool is_unit(Vec3 v) { return fabs(vec_length2(v) - 1) <= QUAT_LENGTH2_TOLERANCE; }

TreadStatus tr_check_character(const TreadCharacter *character) {
    REQUIRE(character);
    if (character->id == TREAD_NO_BODY) {
        return failure(TREAD_BAD_BODY_ID, "a character needs an id: give its spawn one");
    }
    if (!vec_is_valid(character->feet)) {
        return bad_value("a character's feet" MUST_BE_FINITE);
    }
    if (!is_unit(character->up) ||
        !(vec_length2(character->heading) <= 1 + QUAT_LENGTH2_TOLERANCE)) {
        return bad_value("a character's up must have length 1, and its heading at most 1");
    }
    if (!within(character->radius, 0.05, 10) ||
        !within(character->height, 2 * character->radius, 50)) {
        return bad_value("a character's radius must be from 0.05 to 10 m, and its height from "
                         "twice that to 50 m");
    }
    if (!(vec_length2(character->velocity) <= DBL_MAX) ||
        !within(character->wanted_speed, 0, TREAD_MAX_COORDINATE) ||
        !within(character->mass, 0, TREAD_MAX_COORDINATE)) {
        return bad_value(
            "a character's velocity must be finite, and its wanted_speed and mass from "
            "0 to 1e9");
    }
    return success();
}

TreadBody tr_character_body(const TreadCharacter *character) {
    /* A capsule is symmetric end to end, so the rotation need never exceed a right angle. */
    const Vec3 up = vec_normalize(vec_scale(character->up, character->up.y < 0 ? -1 : 1));
    TreadBody body = tread_default_body();
    body.id = character->id;
    body.layers = character->layers;
    body.kind = TREAD_KIND_CHARACTER;
    body.pose = (TreadPose){vec_add_scaled(character->feet, character->up, character->height / 2),
                            quat_normalize((TreadQuat){up.z, 0, -up.x, 1 + up.y})};
    return body;
}
