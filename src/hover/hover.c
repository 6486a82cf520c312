/* The hover character's step, as a list of phases. */
#include "base/motion.h"
#include "base/undo.h"
#include "collide/body.h"
#include "hover/contacts.h"
#include "hover/ground.h"
#include "hover/momentum.h"
#include "hover/movement.h"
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
    tick->axes = axes_of(hover->motion.frame);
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

/* Grabs, carries or throws a load. `load_force` receives the load's reaction on the body. */
static TreadStatus grab(HoverTick *tick, Vec3 *load_force) {
    TreadHover *hover = tick->hover;
    const TreadHoverTuning *tuning = tick->tuning;
    const Grabber grabber = {tuning->grab_reach,
                             tuning->grab_strength,
                             tuning->throw_speed,
                             tuning->radius,
                             tuning->gravity,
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
    if (kind == NO_JUMP) {
        *force = hover->ground.touching
                     ? tr_hover_spring(tick)
                     : -tick->mass * vertical_part(tick, tick->unwanted_velocity) / tick->dt;
        return success();
    }
    tr_spend_jump(&hover->memory.jump, kind);
    hover->events |= TREAD_EVENT_JUMP;
    return tr_hover_jump(tick, force);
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

/* Returns the acceleration that a force and gravity give the body. */
static Vec3 acceleration_by(const HoverTick *tick, Vec3 force) {
    return vec_add_scaled(vec_scale(force, 1 / tick->mass), tick->axes.y, -tick->tuning->gravity);
}

static TreadStatus run(HoverTick *tick) {
    TreadHover *hover = tick->hover;
    const bool was_grounded = hover->ground.touching;
    Vec3 load_force;
    Vec3 movement_force;
    double upward = 0;
    hover->events = 0;
    read_command(tick);
    tick->last_acceleration =
        hover->forces.count > 0 ? acceleration_by(tick, hover->forces.items[0].force) : vec_all(0);
    hover->forces = (TreadForces){.dt = tick->dt, .count = 1};
    TRY(tr_hover_crouch(tick));
    TRY(tr_hover_find_contacts(tick, upright_base(tick), &tick->contacts));
    TRY(tr_hover_sense_push(tick));
    TRY(tr_hover_find_ground(tick));
    TRY(tr_hover_update_thrown(tick, was_grounded));
    TRY(tr_hover_find_steps(tick));
    tr_hover_avoid_ceilings(tick);
    TRY(grab(tick, &load_force));
    hover->load = hover->memory.grab.body;
    TRY(sense(tick));
    TRY(tr_hover_move(tick, &movement_force));
    TRY(find_vertical_force(tick, &upward));
    const Vec3 force = vec_add_scaled(vec_add(movement_force, load_force), tick->axes.y, upward);
    hover->forces.items[0] = (TreadForce){tick->body->id, force, tr_hover_upright_torque(tick)};
    tr_hover_apply_weight(tick, upward);
    hover->memory.expected_velocity =
        vec_add_scaled(tick->body->rigid.velocity, acceleration_by(tick, force), tick->dt);
    if (hover->events & TREAD_EVENT_JUMP) {
        hover->ground = (TreadContact){0};
    }
    hover->memory.tick_ground_distance =
        hover->ground.touching
            ? vec_length(horizontal_part(tick, vec_sub(tick->body->rigid.velocity, hover->drift))) *
                  tick->dt
            : 0;
    if (!vec_is_valid(hover->drift) || hover->memory.tick_ground_distance > TREAD_MAX_COORDINATE) {
        return failure(TREAD_LIMIT, "the hover or its ground would pass the limit of 1e9 m/s");
    }
    return success();
}

TreadStatus tread_hover_step(TreadHover *hover, const TreadHoverTuning *tuning,
                             const TreadHoverCommand *command, const TreadBody *body,
                             TreadQuery *query, double dt) {
    REQUIRE(query);
    TRY(tr_hover_check_state(hover));
    CHECK_TUNING(query, tuning, tread_hover_check_tuning);
    TRY(check_command(command));
    TRY(accept_tick(query, &dt));
    TRY(tr_check_body(body));
    if (body->kind != TREAD_KIND_LOOSE || body->id == TREAD_NO_BODY) {
        return bad_value("a hover's body must be a loose one, with an id");
    }
    TRY(tr_check_dynamic_id(query, body->id, body->pose.position,
                            tuning->height + 2 * tuning->ride_height +
                                vec_length(body->rigid.velocity) * dt));
    const TreadHover before = *hover;
    hover->filter.ignore = body->id;
    HoverTick tick = {hover,
                      tuning,
                      command,
                      body,
                      query,
                      dt,
                      1 / body->rigid.inverse_mass,
                      .filter = hover->filter,
                      .walkable_y = hover_walkable_y(tuning)};
    query->own_body = body->id;
    const TreadStatus status = run(&tick);
    query->own_body = TREAD_NO_BODY;
    return UNDO_IF_FAILED(hover, &before, status);
}
