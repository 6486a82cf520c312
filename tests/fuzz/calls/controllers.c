/* Calls the four controllers and the mover. Any state that a call produces must encode and
 * decode. */
#include "calls.h"

#define MAX_TICKS 16

#define EXPECT_STORABLE(name, state)                                                               \
    do {                                                                                           \
        uint8_t bytes[TREAD_MAX_ENCODED];                                                          \
        size_t size = 0;                                                                           \
        __typeof__(state) again;                                                                   \
        expect_ok(tread_##name##_encode(&(state), bytes, sizeof bytes, &size));                    \
        expect_ok(tread_##name##_decode(&again, bytes, size, NULL));                               \
        EXPECT(tread_##name##_hash(&again) == tread_##name##_hash(&(state)));                      \
    } while (0)

static void expect_ok(TreadStatus status) {
    if (status.code != TREAD_OK) {
        fuzz_fail(status.message, __FILE__, __LINE__);
    }
}

static void change_field(FuzzInput *fuzz, void *tuning, const TreadField *(*fields_of)(size_t *)) {
    size_t count = 0;
    const TreadField *fields = fields_of(&count);
    const TreadField *field = &fields[choose(fuzz, (unsigned)count)];
    const unsigned choice = choose(fuzz, 4);
    const double value = choice < 2 ? any_size(fuzz) : choice == 2 ? field->min : field->max;
    memcpy((char *)tuning + field->offset, &value, sizeof value);
}

void change_tuning(Game *game) {
    void *const tunings[] = {&game->walker_tuning, &game->hover_tuning, &game->xr_tuning,
                             &game->car_tuning, &game->camera_tuning};
    const TreadField *(*const tables[])(size_t *) = {tread_walker_fields, tread_hover_fields,
                                                     tread_xr_fields, tread_car_fields,
                                                     tread_camera_fields};
    const unsigned which = choose(&game->fuzz, COUNT_OF(tunings));
    change_field(&game->fuzz, tunings[which], tables[which]);
}

static TreadSpawn any_spawn(FuzzInput *fuzz) {
    TreadSpawn spawn = tread_spawn_at(any_vector(fuzz));
    spawn.up = choose(fuzz, 4) == 3 ? any_vector(fuzz) : spawn.up;
    spawn.yaw = any_number(fuzz);
    spawn.filter = any_filter(fuzz);
    spawn.id = any_id(fuzz);
    return spawn;
}

static TreadWalkerCommand any_walker_command(FuzzInput *fuzz) {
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

/* Overwrites one of the mover's fields that a game may set. */
static void overwrite_field(FuzzInput *fuzz, TreadMover *mover) {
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

void use_mover(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadMover *mover = &game->walker.mover;
    const TreadWalkerTuning *walker = &game->walker_tuning;
    const TreadMoverTuning capsule = {walker->radius, walker->height, walker->step_height,
                                      walker->max_slope_degrees, walker->flat_foot != 0};
    const TreadVec3 vector = any_vector(fuzz);
    const double dt = any_dt(fuzz);
    bool fits = false;
    switch (choose(fuzz, 6)) {
    case 0:
        ATTEMPT(*mover, tread_mover_place(mover, &capsule, vector, game->query));
        break;
    case 1:
        ATTEMPT(*mover, tread_mover_ride(mover, &capsule, game->query, dt));
        break;
    case 2:
        ATTEMPT(*mover, tread_mover_move(mover, &capsule, vector, game->query, dt));
        break;
    case 3:
        ATTEMPT(*mover, tread_mover_sense(mover, &capsule, vector, game->query));
        break;
    case 4:
        ATTEMPT(*mover, tread_mover_set_up(mover, vector));
        break;
    default:
        ATTEMPT(fits, tread_mover_fits(mover, &capsule, game->query, &fits));
    }
}

static bool step_walker(Game *game) {
    const TreadWalkerCommand command = any_walker_command(&game->fuzz);
    const double dt = any_dt(&game->fuzz);
    bool has_succeeded = true;
    for (unsigned ticks = 1 + choose(&game->fuzz, MAX_TICKS); has_succeeded && ticks > 0; ticks--) {
        TreadWalker reported = game->walker;
        TreadReport report;
        const bool has_reported =
            ATTEMPT(reported, tread_walker_step_and_report(&reported, &game->walker_tuning,
                                                           &command, game->query, dt, &report));
        EXPECT(!has_reported || (report.count <= TREAD_MAX_COLLISIONS && report.land_speed >= 0));
        has_succeeded = ATTEMPT(game->walker, tread_walker_step(&game->walker, &game->walker_tuning,
                                                                &command, game->query, dt));
    }
    return has_succeeded;
}

void use_walker(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadWalker *walker = &game->walker;
    const TreadWalkerTuning *tuning = &game->walker_tuning;
    const unsigned choice = choose(fuzz, 10);
    if (choice == 4) {
        ATTEMPT(*walker, tread_walker_teleport(walker, tuning, any_vector(fuzz), game->query));
    } else if (choice == 5) {
        ATTEMPT(*walker, tread_walker_push(walker, any_vector(fuzz)));
    } else if (choice == 6) {
        overwrite_field(fuzz, &walker->mover);
    } else if (choice == 7) {
        walker->up = any_vector(fuzz);
    } else if (choice == 8) {
        const TreadCharacter character = tread_walker_character(walker, tuning);
        is_ok(tread_world_publish(game->world, &character));
    } else if (choice < 4 ? step_walker(game)
                          : ATTEMPT(*walker, tread_walker_spawn(walker, tuning, any_spawn(fuzz),
                                                                game->query))) {
        EXPECT_STORABLE(walker, *walker);
    }
}

static bool step_hover(Game *game) {
    const TreadHoverCommand command = any_walker_command(&game->fuzz);
    TreadBody body = any_body(&game->fuzz);
    if (choose(&game->fuzz, 8) < 7) {
        body.kind = TREAD_KIND_LOOSE;
        body.rigid.centre = body.pose.position;
        body.rigid.inverse_mass += 1 / game->hover_tuning.mass;
    }
    TreadReport report;
    return ATTEMPT(game->hover,
                   tread_hover_step_and_report(&game->hover, &game->hover_tuning, &command, &body,
                                               game->query, any_dt(&game->fuzz), &report));
}

void use_hover(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadHover *hover = &game->hover;
    const TreadHoverTuning *tuning = &game->hover_tuning;
    TreadPose pose;
    const unsigned choice = choose(fuzz, 6);
    if (choice == 3) {
        ATTEMPT(*hover, tread_hover_follow(hover, tuning, any_pose(fuzz)));
    } else if (choice == 4) {
        ATTEMPT(*hover, tread_hover_teleported(hover, tuning, any_pose(fuzz)));
    } else if (choice < 3 ? step_hover(game)
                          : ATTEMPT(*hover, tread_hover_spawn(hover, tuning, any_spawn(fuzz),
                                                              game->query, &pose))) {
        EXPECT_STORABLE(hover, *hover);
    }
}

static TreadXrCommand any_xr_command(FuzzInput *fuzz) {
    const TreadWalkerCommand keys = any_walker_command(fuzz);
    TreadXrCommand command = {.forward = keys.forward,
                              .right = keys.right,
                              .turn = keys.yaw,
                              .jump = keys.jump,
                              .teleport = keys.dash,
                              .recentre = keys.grab,
                              .calibrate = keys.crouch,
                              .grips = {keys.sprint, keys.throw_load}};
    command.has_focus = choose(fuzz, 8) < 7;
    for (size_t part = 0; part < TREAD_XR_PARTS; part++) {
        const unsigned tracking = choose(fuzz, 32);
        command.parts[part].tracking =
            tracking < 28 ? TREAD_XR_TRACKED : (TreadXrTracking)(tracking - 28);
        command.parts[part].pose = any_pose(fuzz);
    }
    return command;
}

static void set_origin(Game *game) {
    double matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const unsigned changed = choose(&game->fuzz, COUNT_OF(matrix));
    matrix[changed] = any_number(&game->fuzz);
    ATTEMPT(game->rig, tread_xr_set_origin(&game->rig, &game->xr_tuning, matrix, game->query));
}

void use_rig(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadXr *rig = &game->rig;
    const TreadXrTuning *tuning = &game->xr_tuning;
    const unsigned choice = choose(fuzz, 10);
    const TreadXrCommand command = any_xr_command(fuzz);
    TreadXrArc arc = {0};
    if (choice == 3) {
        ATTEMPT(*rig, tread_xr_teleport(rig, tuning, any_vector(fuzz), command.turn, game->query));
    } else if (choice == 4) {
        set_origin(game);
    } else if (choice == 5) {
        ATTEMPT(arc, tread_xr_aim(rig, tuning, &command, game->query, &arc));
    } else if (choice == 6) {
        ATTEMPT(game->xr_view,
                tread_xr_view(rig, tuning, &command, &game->clock, game->query, &game->xr_view));
    } else if (choice == 7) {
        overwrite_field(fuzz, &rig->mover);
    } else if (choice == 8) {
        rig->lift = any_number(fuzz);
    } else if (choice < 3
                   ? ATTEMPT(*rig, tread_xr_step(rig, tuning, &command, game->query, any_dt(fuzz)))
                   : ATTEMPT(*rig, tread_xr_spawn(rig, tuning, any_spawn(fuzz), command.parts[0],
                                                  game->query))) {
        EXPECT_STORABLE(xr, *rig);
    }
}

static bool step_car(Game *game) {
    const TreadVec3 pedals = any_vector(&game->fuzz);
    const TreadCarCommand command = {pedals.x, pedals.y, pedals.z, any_button(&game->fuzz)};
    const double dt = any_dt(&game->fuzz);
    bool has_succeeded = true;
    for (unsigned ticks = 1 + choose(&game->fuzz, MAX_TICKS); has_succeeded && ticks > 0; ticks--) {
        has_succeeded = ATTEMPT(
            game->car, tread_car_step(&game->car, &game->car_tuning, &command, game->query, dt));
    }
    return has_succeeded;
}

void use_car(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadCar *car = &game->car;
    const TreadCarTuning *tuning = &game->car_tuning;
    const unsigned choice = choose(fuzz, 10);
    TreadCarView view = {0};
    if (choice == 3) {
        const double yaw = any_number(fuzz);
        ATTEMPT(*car, tread_car_teleport(car, tuning, any_vector(fuzz), yaw, game->query));
    } else if (choice == 4) {
        ATTEMPT(*car, tread_car_push(car, any_vector(fuzz)));
    } else if (choice == 5) {
        ATTEMPT(view, tread_car_view(car, tuning, &game->clock, game->query, &view));
    } else if (choice == 6) {
        const TreadBody body = tread_car_body(car, tuning);
        const TreadConvex shape = tread_car_shape(tuning);
        is_ok(tread_world_add_convex(game->world, &body, &shape, NULL));
    } else if (choice == 8) {
        ATTEMPT(*car, tread_car_turn(car, any_vector(fuzz)));
    } else if (choice == 9) {
        ATTEMPT(*car, tread_car_set_up(car, any_vector(fuzz)));
    } else if (choice < 3
                   ? step_car(game)
                   : ATTEMPT(*car, tread_car_spawn(car, tuning, any_spawn(fuzz), game->query))) {
        EXPECT_STORABLE(car, *car);
    }
}
