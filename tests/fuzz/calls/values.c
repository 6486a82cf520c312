#include "calls.h"

#include <float.h>

/* Of 256 values of a byte, those from here on stand for an unsound value. */
#define WILD 248

unsigned roll(Dice *dice, unsigned sides) {
    return dice->next < dice->end ? *dice->next++ % sides : 0;
}

static double wild_number(Dice *dice) {
    static const double odd[] = {NAN,  INFINITY, DBL_MAX, DBL_MIN, 5e-324, 1e-160, 1e-30, 1e-9,
                                 1e-4, 0,        130,     1e3,     1e5,    1e9,    2e9,   1e160};
    const double size = odd[roll(dice, COUNT_OF(odd))];
    return roll(dice, 2) ? -size : size;
}

double any_number(Dice *dice) {
    const unsigned choice = roll(dice, 256);
    if (choice >= WILD) {
        return wild_number(dice);
    }
    /* Eighths meet exactly, and the rest do not. */
    const double coarse = (double)(choice % 32) / 8 * (choice & 32U ? -1 : 1);
    return choice < 128 ? coarse : coarse + roll(dice, 256) / 2047.0;
}

double any_size(Dice *dice) {
    return roll(dice, 16) < 15 ? fabs(any_number(dice)) : any_number(dice);
}

double any_dt(Dice *dice) {
    static const double usual[] = {1.0 / 60, 1.0 / 30, 1.0 / 500, 0.25};
    const unsigned choice = roll(dice, 256);
    return choice < WILD ? usual[choice % COUNT_OF(usual)] : any_number(dice);
}

TreadVec3 any_vector(Dice *dice) {
    TreadVec3 vector;
    vector.x = any_number(dice);
    vector.y = any_number(dice);
    vector.z = any_number(dice);
    return vector;
}

static TreadQuat any_rotation(Dice *dice) {
    const unsigned choice = roll(dice, 256);
    if (choice < 128) {
        return (TreadQuat){0, 0, 0, 1};
    }
    const TreadVec3 axis = any_vector(dice);
    const double w = any_number(dice);
    const double length = choice < WILD ? sqrt(tread_dot(axis, axis) + w * w) : 1;
    return (TreadQuat){axis.x / length, axis.y / length, axis.z / length, w / length};
}

TreadPose any_pose(Dice *dice) {
    const TreadVec3 position = any_vector(dice);
    return (TreadPose){position, any_rotation(dice)};
}

TreadButton any_button(Dice *dice) {
    const unsigned choice = roll(dice, 8);
    return (TreadButton){choice % 2, (uint8_t)(choice / 2)};
}

TreadBodyId any_id(Dice *dice) { return roll(dice, 8); }

TreadFilter any_filter(Dice *dice) {
    TreadFilter filter = tread_default_filter();
    if (roll(dice, 4) == 3) {
        filter.mask = roll(dice, 4);
        filter.ignore = any_id(dice);
        filter.kinds = roll(dice, 256) << 1U | 1U;
    }
    return filter;
}

static TreadRigid any_rigid(Dice *dice) {
    TreadRigid rigid = {.centre = any_vector(dice)};
    rigid.velocity = any_vector(dice);
    rigid.spin = any_vector(dice);
    rigid.inverse_mass = any_size(dice);
    rigid.inverse_inertia[0].x = rigid.inverse_inertia[1].y = any_size(dice);
    rigid.inverse_inertia[2] = any_vector(dice);
    return rigid;
}

TreadBody any_body(Dice *dice) {
    TreadBody body = tread_default_body();
    body.id = any_id(dice);
    body.pose = any_pose(dice);
    const unsigned kind = roll(dice, 16);
    body.kind = kind < 10 ? (TreadKind)(1U << kind) : TREAD_KIND_SOLID;
    const unsigned extras = roll(dice, 16);
    if (extras & 1U) {
        body.has_moved = true;
        body.last_pose = any_pose(dice);
    }
    if (extras & 2U) {
        body.grip = any_size(dice);
        body.drag = any_size(dice);
        body.flow = any_vector(dice);
    }
    if (extras & 4U) {
        body.gravity = any_vector(dice);
        body.pull = any_number(dice);
    }
    if (extras & 8U) {
        body.rigid = any_rigid(dice);
    }
    return body;
}

TreadCharacter any_character(Dice *dice) {
    TreadCharacter character = {.id = any_id(dice), .layers = 1, .up = {0, 1, 0}};
    character.feet = any_vector(dice);
    character.radius = any_size(dice) / 4;
    character.height = any_size(dice);
    if (roll(dice, 4) == 3) {
        character.up = tread_rotate(any_rotation(dice), character.up);
        character.heading = tread_rotate(any_rotation(dice), character.up);
    }
    return character;
}

static float to_float(double number) { return fabs(number) > FLT_MAX ? INFINITY : (float)number; }

void any_points(Dice *dice, Points *points) {
    const size_t given = 3 * (size_t)roll(dice, MOST_POINTS + 1);
    for (size_t i = 0; i < COUNT_OF(points->numbers); i++) {
        points->numbers[i] = i < given ? to_float(any_number(dice)) : 0;
        points->indices[i] = i < given ? roll(dice, MOST_POINTS + 1) : 0;
    }
}

static TreadConvex any_hull(Dice *dice, Points *points) {
    any_points(dice, points);
    TreadConvex hull = tread_hull(points->numbers, roll(dice, MOST_POINTS + 1));
    if (roll(dice, 4) == 3) {
        hull.face_count = roll(dice, MOST_POINTS + 1);
        hull.faces = roll(dice, 8) < 7 ? points->indices : NULL;
        hull.scale = any_vector(dice);
        hull.radius = any_size(dice);
    }
    return hull;
}

TreadConvex any_convex(Dice *dice, Points *points) {
    const unsigned shape = roll(dice, 4);
    const double size = any_size(dice);
    if (shape == 0) {
        const double height = any_size(dice);
        return tread_box(tread_vec3(size, height, any_size(dice)));
    }
    if (shape == 1) {
        return tread_sphere(size);
    }
    return shape == 2 ? tread_capsule(size / 2, any_size(dice)) : any_hull(dice, points);
}
