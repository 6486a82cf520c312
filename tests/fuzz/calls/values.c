#include "calls.h"

#include <float.h>

/* A byte of this value or more chooses an extreme or invalid value. */
#define FIRST_EXTREME 248

#define MAX_TICKS 16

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

TreadVec3 any_scale(FuzzInput *fuzz) {
    return choose(fuzz, 2) ? any_vector(fuzz) : tread_vec3(1, 1, 1);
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
        body.surface = choose(fuzz, 4);
        body.layers = 3 - choose(fuzz, 4);
    }
    if (extras & 4U) {
        body.gravity = any_vector(fuzz);
        body.pull = any_number(fuzz);
    }
    if (extras & 8U) {
        body.rigid = any_rigid(fuzz);
    } else {
        body.rigid = (TreadRigid){.centre = body.pose.position, .inverse_mass = 0.1};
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
        character.layers = choose(fuzz, 4);
        character.ignored_layers = choose(fuzz, 4);
        character.ignored_id = any_id(fuzz);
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

unsigned any_ticks(FuzzInput *fuzz) { return 1 + choose(fuzz, MAX_TICKS); }

TreadLook any_look(FuzzInput *fuzz) {
    const double yaw = any_number(fuzz);
    return (TreadLook){yaw, any_number(fuzz)};
}

TreadSpawn any_spawn(FuzzInput *fuzz) {
    TreadSpawn spawn = tread_spawn_at(any_vector(fuzz));
    spawn.up = choose(fuzz, 4) == 3 ? any_vector(fuzz) : spawn.up;
    spawn.yaw = any_number(fuzz);
    spawn.filter = any_filter(fuzz);
    spawn.id = any_id(fuzz);
    return spawn;
}

TreadWalkerCommand any_walker_command(FuzzInput *fuzz) {
    const TreadVec3 stick = any_vector(fuzz);
    TreadWalkerCommand command = {.forward = stick.x, .right = stick.y, .yaw = stick.z};
    command.pitch = any_number(fuzz);
    command.jump = any_button(fuzz);
    command.sprint = any_button(fuzz);
    command.crouch = any_button(fuzz);
    command.dash = any_button(fuzz);
    command.grab = any_button(fuzz);
    command.throw_load = any_button(fuzz);
    if (choose(fuzz, 4) == 3) {
        command.drive.flags = choose(fuzz, 256);
        command.drive.flags <<= choose(fuzz, 32) == 31;
        command.drive.velocity = any_vector(fuzz);
        command.drive.yaw = any_number(fuzz);
    }
    if (choose(fuzz, 4) == 3) {
        command.rope.length = any_size(fuzz);
        command.rope.anchor = any_vector(fuzz);
        command.rope.velocity = any_vector(fuzz);
    }
    return command;
}

void overwrite_field(FuzzInput *fuzz, TreadMover *mover) {
    const unsigned choice = choose(fuzz, 6);
    if (choice == 5) {
        mover->mass = any_size(fuzz);
        mover->wanted_speed = any_size(fuzz);
        mover->stands_on_characters = choose(fuzz, 2);
    } else if (choice == 0) {
        mover->velocity = any_vector(fuzz);
    } else if (choice == 1) {
        const TreadPose pose = any_pose(fuzz);
        mover->position = pose.position;
        mover->frame = pose.rotation;
    } else if (choice == 2) {
        mover->filter = any_filter(fuzz);
    } else if (choice == 3) {
        mover->ride.carrier = any_id(fuzz);
    } else {
        mover->heading = any_vector(fuzz);
    }
}
