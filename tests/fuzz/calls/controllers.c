/* Calls the four controllers. Any state that a call produces must encode and decode. */
#include "calls.h"

/* Makes a walker's or a car's step in the world again on its twin. The step has just succeeded, so
 * it needs no limit on its gathers. */
#define EXPECT_SAME_TWIN(name, command, dt)                                                        \
    do {                                                                                           \
        if (game->query == game->queries[WORLD_SCENE]) {                                           \
            EXPECT_OK(tread_##name##_step(&game->twin_##name, &game->name##_tuning, command,       \
                                          game->twin_query, dt));                                  \
            EXPECT(tread_##name##_hash(&game->twin_##name) == tread_##name##_hash(&game->name));   \
        }                                                                                          \
    } while (0)

static void publish(Game *game, TreadCharacter character) {
    is_ok(choose(&game->fuzz, 2) ? tread_engine_publish(game->engine, &character)
                                 : tread_world_publish(game->world, &character));
}

static bool step_walker(Game *game) {
    TreadWalkerCommand command =
        choose(&game->fuzz, 8) < 7 ? any_walker_command(&game->fuzz) : game->command;
    const double dt = any_dt(&game->fuzz);
    ROUND_TRIP(walker_command, command);
    tread_walker_wants_jump(&game->walker, &command);
    game->twin_walker = game->walker;
    for (unsigned ticks = any_ticks(&game->fuzz); ticks > 0; ticks--) {
        TreadReport report;
        if (!ATTEMPT(game->walker,
                     tread_walker_step_and_report(&game->walker, &game->walker_tuning, &command,
                                                  game->query, dt, &report))) {
            return false;
        }
        expect_sound_report(&report);
        EXPECT(tread_gait_name(game->walker.gait) != NULL);
        EXPECT_SAME_TWIN(walker, &command, dt);
    }
    return true;
}

void use_walker(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadWalker *walker = &game->walker;
    const TreadWalkerTuning *tuning = &game->walker_tuning;
    const unsigned choice = choose(fuzz, 16);
    if (choice == 8) {
        ATTEMPT(*walker, tread_walker_teleport(walker, tuning, any_vector(fuzz), game->query));
    } else if (choice == 9) {
        ATTEMPT(*walker, tread_walker_push(walker, any_vector(fuzz)));
    } else if (choice == 10) {
        overwrite_field(fuzz, &walker->mover);
    } else if (choice == 11) {
        walker->up = any_vector(fuzz);
    } else if (choice == 12) {
        walker->yaw = any_number(fuzz);
    } else if (choice == 13) {
        publish(game, tread_walker_character(walker, tuning));
    } else if (choice == 14) {
        ATTEMPT(*walker, tread_walker_resume(walker));
    } else if (choice < 8 ? step_walker(game)
                          : ATTEMPT(*walker, tread_walker_spawn(walker, tuning, any_spawn(fuzz),
                                                                game->query))) {
        EXPECT_STORABLE(walker, *walker);
    }
}

/* Stands for a physics engine's step, without collisions or turning. */
static void integrate(TreadBody *body, const TreadForces *forces, double gravity) {
    TreadRigid *rigid = &body->rigid;
    const TreadVec3 acceleration = tread_add(
        tread_scale(forces->items[0].force, rigid->inverse_mass), tread_vec3(0, -gravity, 0));
    rigid->velocity = tread_add(rigid->velocity, tread_scale(acceleration, forces->dt));
    body->pose.position = tread_add(body->pose.position, tread_scale(rigid->velocity, forces->dt));
    rigid->centre = body->pose.position;
}

static bool step_hover(Game *game) {
    TreadHover *hover = &game->hover;
    const TreadHoverTuning *tuning = &game->hover_tuning;
    TreadBody *body = &game->hover_body;
    const TreadHoverCommand command = any_walker_command(&game->fuzz);
    const double dt = any_dt(&game->fuzz);
    for (unsigned ticks = any_ticks(&game->fuzz); ticks > 0; ticks--) {
        TreadReport report = {0};
        if (!ATTEMPT(*hover, ticks % 2 ? tread_hover_step_and_report(hover, tuning, &command, body,
                                                                     game->query, dt, &report)
                                       : tread_hover_step(hover, tuning, &command, body,
                                                          game->query, dt))) {
            return false;
        }
        expect_sound_report(&report);
        EXPECT_STORABLE(hover, *hover);
        integrate(body, &hover->forces, tuning->gravity);
        ATTEMPT(*hover, tread_hover_follow(hover, tuning, body->pose));
    }
    return true;
}

static void replace_hover_body(Game *game) {
    TreadBody *body = &game->hover_body;
    *body = any_body(&game->fuzz);
    if (choose(&game->fuzz, 8) < 7) {
        body->kind = TREAD_KIND_LOOSE;
        body->rigid.centre = body->pose.position;
        body->rigid.inverse_mass += 1 / game->hover_tuning.mass;
    }
}

void use_hover(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadHover *hover = &game->hover;
    const TreadHoverTuning *tuning = &game->hover_tuning;
    const unsigned choice = choose(fuzz, 12);
    if (choice == 4) {
        ATTEMPT(*hover, tread_hover_follow(hover, tuning, any_pose(fuzz)));
    } else if (choice == 5) {
        ATTEMPT(*hover, tread_hover_teleported(hover, tuning, any_pose(fuzz)));
    } else if (choice == 6) {
        ATTEMPT(*hover, tread_hover_resume(hover));
    } else if (choice == 7) {
        hover->up = any_vector(fuzz);
        hover->filter = any_filter(fuzz);
    } else if (choice == 8 || choice == 9) {
        replace_hover_body(game);
    } else if (choice < 4
                   ? step_hover(game)
                   : ATTEMPT(*hover, tread_hover_spawn(hover, tuning, any_spawn(fuzz), game->query,
                                                       &game->hover_body.pose))) {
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
        command.parts[part].pose.position.y += 1.5;
    }
    return command;
}

static void set_origin(Game *game) {
    double matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const unsigned changed = choose(&game->fuzz, COUNT_OF(matrix));
    matrix[changed] = any_number(&game->fuzz);
    ATTEMPT(game->rig, tread_xr_set_origin(&game->rig, &game->xr_tuning, matrix, game->query));
}

/* The hands move down in the room from tick to tick, as a climber's do. */
static bool step_rig(Game *game, TreadXrCommand command) {
    const double dt = any_dt(&game->fuzz);
    const double pull = choose(&game->fuzz, 4) / 16.0;
    ROUND_TRIP(xr_command, command);
    for (unsigned ticks = any_ticks(&game->fuzz); ticks > 0; ticks--) {
        if (!ATTEMPT(game->rig,
                     tread_xr_step(&game->rig, &game->xr_tuning, &command, game->query, dt))) {
            return false;
        }
        command.parts[TREAD_XR_LEFT_HAND].pose.position.y -= pull;
        command.parts[TREAD_XR_RIGHT_HAND].pose.position.y -= pull;
    }
    return true;
}

void use_rig(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadXr *rig = &game->rig;
    const TreadXrTuning *tuning = &game->xr_tuning;
    const unsigned choice = choose(fuzz, 12);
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
        expect_finite(game->xr_view.origin);
    } else if (choice == 7) {
        overwrite_field(fuzz, &rig->mover);
    } else if (choice == 8) {
        rig->lift = any_number(fuzz);
    } else if (choice == 9) {
        ATTEMPT(*rig, tread_xr_resume(rig));
    } else if (choice == 10) {
        publish(game, tread_xr_character(rig, tuning));
    } else if (choice < 3 ? step_rig(game, command)
                          : ATTEMPT(*rig, tread_xr_spawn(rig, tuning, any_spawn(fuzz),
                                                         command.parts[0], game->query))) {
        EXPECT_STORABLE(xr, *rig);
    }
}

static bool step_car(Game *game) {
    const TreadVec3 pedals = any_vector(&game->fuzz);
    TreadCarCommand command = {pedals.x, pedals.y, pedals.z, any_button(&game->fuzz)};
    const double dt = any_dt(&game->fuzz);
    ROUND_TRIP(car_command, command);
    game->twin_car = game->car;
    for (unsigned ticks = any_ticks(&game->fuzz); ticks > 0; ticks--) {
        if (!ATTEMPT(game->car,
                     tread_car_step(&game->car, &game->car_tuning, &command, game->query, dt))) {
            return false;
        }
        EXPECT_SAME_TWIN(car, &command, dt);
    }
    return true;
}

void use_car(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadCar *car = &game->car;
    const TreadCarTuning *tuning = &game->car_tuning;
    const unsigned choice = choose(fuzz, 11);
    TreadCarView view = {0};
    if (choice == 3) {
        const double yaw = any_number(fuzz);
        ATTEMPT(*car, tread_car_teleport(car, tuning, any_vector(fuzz), yaw, game->query));
    } else if (choice == 4) {
        ATTEMPT(*car, tread_car_push(car, any_vector(fuzz)));
    } else if (choice == 5) {
        ATTEMPT(view, tread_car_view(car, tuning, &game->clock, game->query, &view));
        expect_finite(view.pose);
    } else if (choice == 6) {
        const TreadBody body = tread_car_body(car, tuning);
        const TreadConvex shape = tread_car_shape(tuning);
        is_ok(tread_world_add_convex(game->world, &body, &shape, NULL));
    } else if (choice == 8) {
        ATTEMPT(*car, tread_car_turn(car, any_vector(fuzz)));
    } else if (choice == 9) {
        ATTEMPT(*car, tread_car_set_up(car, any_vector(fuzz)));
    } else if (choice == 10) {
        car->filter = any_filter(fuzz);
        car->id = any_id(fuzz);
    } else if (choice < 3
                   ? step_car(game)
                   : ATTEMPT(*car, tread_car_spawn(car, tuning, any_spawn(fuzz), game->query))) {
        EXPECT_STORABLE(car, *car);
    }
}
