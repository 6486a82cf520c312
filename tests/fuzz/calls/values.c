#include "calls.h"

#include <float.h>

/* A byte of this value or more chooses an extreme or invalid value. */
#define FIRST_EXTREME 248

unsigned choose(FuzzInput *fuzz, unsigned count) {
    return fuzz->next < fuzz->end ? *fuzz->next++ % count : 0;
}

static double extreme_number(FuzzInput *fuzz) {
    static const double odd[] = {NAN,  INFINITY, DBL_MAX, DBL_MIN, 5e-324, 1e-160, 1e-30, 1e-9,
                                 1e-4, 0,        130,     1e3,     1e5,    1e9,    2e9,   1e160};
    const double size = odd[choose(fuzz, COUNT_OF(odd))];
    return choose(fuzz, 2) ? -size : size;
}

double any_number(FuzzInput *fuzz) {
    const unsigned choice = choose(fuzz, 256);
    if (choice >= FIRST_EXTREME) {
        return extreme_number(fuzz);
    }
    /* Multiples of an eighth often coincide exactly. The other numbers get an offset, and do
     * not. */
    const double coarse = (double)(choice % 32) / 8 * (choice & 32U ? -1 : 1);
    return choice < 128 ? coarse : coarse + choose(fuzz, 256) / 2047.0;
}

double any_size(FuzzInput *fuzz) {
    return choose(fuzz, 16) < 15 ? fabs(any_number(fuzz)) : any_number(fuzz);
}

double any_dt(FuzzInput *fuzz) {
    static const double usual[] = {1.0 / 60, 1.0 / 30, 1.0 / 500, 0.25};
    const unsigned choice = choose(fuzz, 256);
    return choice < FIRST_EXTREME ? usual[choice % COUNT_OF(usual)] : any_number(fuzz);
}

TreadVec3 any_vector(FuzzInput *fuzz) {
    TreadVec3 vector;
    vector.x = any_number(fuzz);
    vector.y = any_number(fuzz);
    vector.z = any_number(fuzz);
    return vector;
}

static TreadQuat any_rotation(FuzzInput *fuzz) {
    const unsigned choice = choose(fuzz, 256);
    if (choice < 128) {
        return (TreadQuat){0, 0, 0, 1};
    }
    const TreadVec3 axis = any_vector(fuzz);
    const double w = any_number(fuzz);
    const double length = choice < FIRST_EXTREME ? sqrt(tread_dot(axis, axis) + w * w) : 1;
    return (TreadQuat){axis.x / length, axis.y / length, axis.z / length, w / length};
}

TreadPose any_pose(FuzzInput *fuzz) {
    const TreadVec3 position = any_vector(fuzz);
    return (TreadPose){position, any_rotation(fuzz)};
}

TreadButton any_button(FuzzInput *fuzz) {
    const unsigned choice = choose(fuzz, 8);
    return (TreadButton){choice % 2, (uint8_t)(choice / 2)};
}

TreadBodyId any_id(FuzzInput *fuzz) { return choose(fuzz, 8); }

TreadFilter any_filter(FuzzInput *fuzz) {
    TreadFilter filter = tread_default_filter();
    if (choose(fuzz, 4) == 3) {
        filter.mask = choose(fuzz, 4);
        filter.ignore = any_id(fuzz);
        filter.kinds = choose(fuzz, 256) << 1U | 1U;
    }
    return filter;
}

static TreadRigid any_rigid(FuzzInput *fuzz) {
    TreadRigid rigid = {.centre = any_vector(fuzz)};
    rigid.velocity = any_vector(fuzz);
    rigid.spin = any_vector(fuzz);
    rigid.inverse_mass = any_size(fuzz);
    rigid.inverse_inertia[0].x = rigid.inverse_inertia[1].y = any_size(fuzz);
    rigid.inverse_inertia[2] = any_vector(fuzz);
    return rigid;
}

TreadBody any_body(FuzzInput *fuzz) {
    TreadBody body = tread_default_body();
    body.id = any_id(fuzz);
    body.pose = any_pose(fuzz);
    const unsigned kind = choose(fuzz, 16);
    body.kind = kind < 10 ? (TreadKind)(1U << kind) : TREAD_KIND_SOLID;
    const unsigned extras = choose(fuzz, 32);
    body.is_climbable = (extras & 16U) != 0;
    if (extras & 1U) {
        body.has_moved = true;
        body.last_pose = any_pose(fuzz);
    }
    if (extras & 2U) {
        body.grip = any_size(fuzz);
        body.drag = any_size(fuzz);
        body.flow = any_vector(fuzz);
    }
    if (extras & 4U) {
        body.gravity = any_vector(fuzz);
        body.pull = any_number(fuzz);
    }
    if (extras & 8U) {
        body.rigid = any_rigid(fuzz);
    }
    return body;
}

TreadCharacter any_character(FuzzInput *fuzz) {
    TreadCharacter character = {.id = any_id(fuzz), .layers = 1, .up = {0, 1, 0}};
    character.feet = any_vector(fuzz);
    character.radius = any_size(fuzz) / 4;
    character.height = any_size(fuzz);
    if (choose(fuzz, 4) == 3) {
        character.up = tread_rotate(any_rotation(fuzz), character.up);
        character.heading = tread_rotate(any_rotation(fuzz), character.up);
        character.velocity = any_vector(fuzz);
        character.wanted_speed = any_size(fuzz);
        character.mass = any_size(fuzz);
        character.standing_on = any_id(fuzz);
    }
    return character;
}

static float to_float(double number) { return fabs(number) > FLT_MAX ? INFINITY : (float)number; }

void any_points(FuzzInput *fuzz, Points *points) {
    const size_t given = 3 * (size_t)choose(fuzz, MAX_POINTS + 1);
    for (size_t i = 0; i < COUNT_OF(points->numbers); i++) {
        points->numbers[i] = i < given ? to_float(any_number(fuzz)) : 0;
        points->indices[i] = i < given ? choose(fuzz, MAX_POINTS + 1) : 0;
    }
}

static TreadConvex any_hull(FuzzInput *fuzz, Points *points) {
    any_points(fuzz, points);
    TreadConvex hull = tread_hull(points->numbers, choose(fuzz, MAX_POINTS + 1));
    if (choose(fuzz, 4) == 3) {
        hull.face_count = choose(fuzz, MAX_POINTS + 1);
        hull.faces = choose(fuzz, 8) < 7 ? points->indices : NULL;
        hull.scale = any_vector(fuzz);
        hull.radius = any_size(fuzz);
    }
    return hull;
}

TreadConvex any_convex(FuzzInput *fuzz, Points *points) {
    const unsigned shape = choose(fuzz, 4);
    const double size = any_size(fuzz);
    if (shape == 0) {
        const double height = any_size(fuzz);
        return tread_box(tread_vec3(size, height, any_size(fuzz)));
    }
    if (shape == 1) {
        return tread_sphere(size);
    }
    return shape == 2 ? tread_capsule(size / 2, any_size(fuzz)) : any_hull(fuzz, points);
}
