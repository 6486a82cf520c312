/* The hover character's step, as a list of phases. */
#include "base/motion.h"
#include "base/undo.h"
#include "collide/body.h"
#include "hover/contacts.h"
#include "hover/gaits.h"
#include "hover/gravity.h"
#include "hover/ground.h"
#include "hover/momentum.h"
#include "hover/movement.h"
#include "hover/report.h"
#include "hover/state.h"
#include "hover/steps.h"
#include "hover/suspension.h"
#include "hover/upright.h"
#include "hover/walls.h"
#include "mover/checks.h"
#include "mover/volumes.h"
#include "moves/command.h"
#include "moves/dynamic.h"
#include "moves/grab.h"
#include "moves/jump.h"
#include "moves/spawn.h"
#include "moves/tuning_check.h"

/* The shoulder is this fraction of the capsule's height above the capsule's centre. */
#define SHOULDER_PER_HEIGHT 0.1

static void read_command(HoverTick *tick) {
    TreadHover *hover = tick->hover;
    const TreadHoverCommand *command = tick->command;
    const Axes look = axes_of(facing_of(hover->motion.frame, command->yaw));
    tick->forward = vec_scale(look.z, -1);
    tick->stick =
        axes_to_parent(&look, vec_clamp_length(vec(command->right, 0, -command->forward), 1));
    /* A character that carries a load faces where it looks, since the load is held there. */
    const bool faces_movement =
        tick->tuning->facing == TREAD_FACE_MOVEMENT && hover->memory.grab.body == TREAD_NO_BODY;
    if (faces_movement && vec_length2(tick->stick) > 0) {
        hover->yaw = tr_wrap_angle(command->yaw + tr_atan2(-command->right, command->forward));
    } else if (!faces_movement && tick->tuning->facing != TREAD_FACE_LOCKED) {
        hover->yaw = tr_wrap_angle(command->yaw);
    }
}

/* The rules for steps and walls ask where the stick points, so a drive's direction stands for it.
 */
static void read_drive(HoverTick *tick) {
    const TreadDrive *drive = &tick->command->drive;
    if (drive_has(tick, TREAD_DRIVE_FACING)) {
        tick->hover->yaw = tr_wrap_angle(drive->yaw);
    }
    if (drive_has(tick, TREAD_DRIVE_HORIZONTAL)) {
        const Vec3 run = horizontal_part(tick, drive->velocity);
        tick->stick = vec_length(run) < MIN_RISE_SPEED ? vec_all(0) : vec_normalize(run);
    }
    tick->drive_speed = drive_has(tick, DRIVES_VELOCITY) ? vec_length(drive->velocity) : 0;
}

/* Grabs, carries or throws a load. `load_force` receives the load's reaction on the body. */
static TreadStatus grab(HoverTick *tick, Vec3 *load_force) {
    TreadHover *hover = tick->hover;
    const TreadHoverTuning *tuning = tick->tuning;
    const Grabber grabber = {tuning->grab_reach,
                             tuning->grab_strength,
                             tuning->throw_speed,
                             tuning->radius,
                             tick->gravity,
                             .shoulder = vec_add_scaled(tick->body->pose.position, tick->axes.y,
                                                        SHOULDER_PER_HEIGHT * tuning->height),
                             .velocity = tick->body->rigid.velocity,
                             .up = tick->axes.y,
                             .forward = tick->forward,
                             .pitch = tick->command->pitch,
                             .filter = {tick->filter.mask, tick->filter.ignore,
                                        tick->filter.kinds & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE)},
                             .ground = hover->ground.body,
                             .grab = tick->command->grab,
                             .throw_load = tick->command->throw_load,
                             .buttons_seen = hover->memory.jump.button_seen,
                             .query = tick->query,
                             .dt = tick->dt};
    const uint32_t load_index = hover->forces.count;
    TRY(tr_grab(&hover->memory.grab, &grabber, &hover->forces, &hover->events));
    *load_force = hover->forces.count > load_index
                      ? vec_scale(hover->forces.items[load_index].force, -1)
                      : vec_all(0);
    /* A load that is thrown or pulled down must not raise the character. */
    *load_force =
        vec_add_scaled(*load_force, tick->axes.y, -max_d(vec_dot(*load_force, tick->axes.y), 0));
    return success();
}

/* Jumps if a jump is due. `force` receives the force along up, in N. */
static TreadStatus find_vertical_force(const HoverTick *tick, double *force) {
    TreadHover *hover = tick->hover;
    const TreadJumpRules rules = {tick->tuning->coyote_time, tick->tuning->jump_buffer_time, 0};
    const JumpKind kind = tr_update_jump(&hover->memory.jump, rules, tick->command->jump,
                                         hover->ground.touching, tick->dt);
    const bool is_driven = drive_has(tick, TREAD_DRIVE_JUMP);
    const bool is_held = tick->propulsion.is_vertical;
    if (is_driven || (kind != NO_JUMP && !is_held && !drive_has(tick, TREAD_DRIVE_NO_JUMP))) {
        tr_spend_jump(&hover->memory.jump, GROUND_JUMP);
        hover->events |= TREAD_EVENT_JUMP;
    }
    if (is_held) {
        *force = tr_hover_hold_rise(tick);
    } else if (is_driven) {
        *force = tr_hover_drive_jump(tick);
    } else if (hover->events & TREAD_EVENT_JUMP) {
        TRY(tr_hover_jump(tick, force));
    } else {
        *force = hover->ground.touching
                     ? tr_hover_spring(tick)
                     : -tick->mass * vertical_part(tick, tick->unwanted_velocity) / tick->dt;
    }
    return success();
}

/* To a volume, the character is an upright capsule from its feet to its top, swept along its last
 * displacement. */
static TreadStatus sense(const HoverTick *tick) {
    TreadHover *hover = tick->hover;
    const TreadMotion *motion = &hover->motion;
    TreadMover mover = {.position = motion->current.position,
                        .frame = motion->frame,
                        .filter = hover->filter,
                        .volumes = hover->volumes};
    const TreadMoverTuning capsule = {.radius = tick->tuning->radius,
                                      .height = max_d(motion->height, 2 * tick->tuning->radius)};
    TRY(tr_mover_sense(&(MoverContext){&mover, capsule, tick->query, tick->dt},
                       motion->previous.position));
    hover->volumes = mover.volumes;
    hover->events |= volume_events(&hover->volumes);
    return success();
}

/* Turns the frame, reads the command, and finds what is around the body. */
static TreadStatus look_around(HoverTick *tick, TreadBody *body) {
    TreadHover *hover = tick->hover;
    const bool was_grounded = hover->ground.touching;
    TRY(sense(tick));
    TRY(tr_hover_turn_to_gravity(tick, body));
    read_command(tick);
    read_drive(tick);
    TRY(tr_hover_crouch(tick));
    TRY(tr_hover_find_contacts(tick, upright_base(tick), &tick->contacts));
    TRY(tr_hover_sense_push(tick));
    TRY(tr_hover_find_ground(tick));
    TRY(tr_hover_update_thrown(tick, was_grounded));
    return tr_hover_find_steps(tick);
}

static TreadStatus find_forces(HoverTick *tick) {
    TreadHover *hover = tick->hover;
    Vec3 load_force;
    Vec3 movement_force;
    double upward = 0;
    TRY(tr_hover_propel(tick));
    if (!tick->propulsion.is_vertical) {
        tr_hover_avoid_ceilings(tick);
    }
    TRY(grab(tick, &load_force));
    TRY(tr_hover_move(tick, &movement_force));
    TRY(find_vertical_force(tick, &upward));
    const Vec3 force = vec_add_scaled(vec_add(movement_force, load_force), tick->axes.y, upward);
    const Vec3 acceleration =
        vec_add_scaled(vec_scale(force, 1 / tick->mass), tick->axes.y, -tick->gravity);
    hover->forces.items[0] =
        (TreadForce){tick->body->id, vec_add(force, tr_hover_gravity_force(tick)),
                     tr_hover_upright_torque(tick)};
    tr_hover_apply_weight(tick, upward);
    hover->memory.expected_velocity =
        vec_add_scaled(tick->body->rigid.velocity, acceleration, tick->dt);
    return success();
}

static TreadStatus record(const HoverTick *tick) {
    TreadHover *hover = tick->hover;
    hover->load = hover->memory.grab.body;
    if (hover->events & TREAD_EVENT_JUMP) {
        hover->ground = (TreadContact){0};
    }
    hover->memory.tick_ground_distance =
        hover->ground.touching ? vec_length(horizontal_part(tick, own_velocity(tick))) * tick->dt
                               : 0;
    if (!vec_is_valid(hover->drift) || hover->memory.tick_ground_distance > TREAD_MAX_COORDINATE) {
        return failure(TREAD_LIMIT, "the hover or its ground would pass the limit of 1e9 m/s");
    }
    return success();
}

static TreadStatus run(HoverTick *tick, TreadBody *body, const TreadHover *before,
                       TreadReport *report) {
    TreadHover *hover = tick->hover;
    hover->events = 0;
    hover->up = vec_is_zero(vec_normalize(hover->up)) ? tick->axes.y : hover->up;
    if (hover->forces.count > 0) {
        tick->last_acceleration =
            vec_add_scaled(engine_gravity(tick), hover->forces.items[0].force, 1 / tick->mass);
    }
    hover->forces = (TreadForces){.dt = tick->dt, .count = 1};
    TRY(look_around(tick, body));
    TRY(find_forces(tick));
    TRY(record(tick));
    return report != NULL ? tr_hover_report(tick, before, report) : success();
}

static TreadStatus check_hover_command(const TreadHoverCommand *command) {
    TRY(check_command(command));
    if (command->drive.flags & TREAD_DRIVE_NO_COLLISION) {
        return bad_value(
            "a hover cannot take TREAD_DRIVE_NO_COLLISION: change its body's collision "
            "filter in the physics engine, and its own `filter`");
    }
    return command->rope.length > 0
               ? bad_value("a hover cannot take a rope: use a joint of the physics engine")
               : success();
}

static TreadStatus step(TreadHover *hover, const TreadHoverTuning *tuning,
                        const TreadHoverCommand *command, const TreadBody *body, TreadQuery *query,
                        double dt, TreadReport *report) {
    REQUIRE(query);
    TRY(tr_hover_check_state(hover));
    CHECK_TUNING(query, tuning, tread_hover_check_tuning);
    TRY(check_hover_command(command));
    TRY(accept_tick(query, &dt));
    TRY(tr_check_body(body));
    if (body->kind != TREAD_KIND_LOOSE || body->id == TREAD_NO_BODY) {
        return bad_value("a hover's body must be a loose one, with an id");
    }
    TRY(tr_check_dynamic_id(query, body->id, body->pose.position,
                            tuning->height + 2 * tuning->ride_height +
                                vec_length(body->rigid.velocity) * dt));
    const TreadHover before = *hover;
    TreadBody copy = *body;
    hover->filter.ignore = body->id;
    HoverTick tick = {hover,
                      tuning,
                      command,
                      &copy,
                      query,
                      dt,
                      1 / body->rigid.inverse_mass,
                      .filter = hover->filter,
                      .axes = axes_of(hover->motion.frame),
                      .walkable_y = hover_walkable_y(tuning),
                      .gravity = tuning->gravity};
    query->own_body = body->id;
    const TreadStatus status = run(&tick, &copy, &before, report);
    query->own_body = TREAD_NO_BODY;
    return UNDO_IF_FAILED(hover, &before, status);
}

TreadStatus tread_hover_step(TreadHover *hover, const TreadHoverTuning *tuning,
                             const TreadHoverCommand *command, const TreadBody *body,
                             TreadQuery *query, double dt) {
    return step(hover, tuning, command, body, query, dt, NULL);
}

TreadStatus tread_hover_step_and_report(TreadHover *hover, const TreadHoverTuning *tuning,
                                        const TreadHoverCommand *command, const TreadBody *body,
                                        TreadQuery *query, double dt, TreadReport *report) {
    REQUIRE(report);
    TreadReport made;
    TRY(step(hover, tuning, command, body, query, dt, &made));
    *report = made;
    return success();
}
