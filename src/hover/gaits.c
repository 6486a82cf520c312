#include "hover/gaits.h"
#include "moves/jump.h"
#include "moves/mantle.h"
#include "moves/swim.h"

/* The character climbs onto a bank at this speed, in m/s. */
#define MANTLE_SPEED 2.5

/* These drives end a mantle, and let none begin. */
#define ENDS_MANTLE (DRIVES_VELOCITY | TREAD_DRIVE_NO_MOVES)

/* Returns the wall that the capsule touches and the stick pushes at most squarely. */
static TreadContact pushed_contact(const HoverTick *tick) {
    TreadContact wall = {0};
    for (unsigned i = 0; i < tick->contacts.count; i++) {
        const HoverContact *contact = &tick->contacts.items[i];
        if (contact->gap <= TOUCHING_GAP && !can_walk_on(tick, contact->normal) &&
            vec_dot(tick->stick, contact->normal) < vec_dot(tick->stick, wall.normal)) {
            wall = (TreadContact){true, .body = contact->body, .normal = contact->normal};
        }
    }
    return wall;
}

static TreadStatus swim(HoverTick *tick, MoveContext *move, bool was_swimming) {
    TreadHover *hover = tick->hover;
    TreadHoverMemory *memory = &hover->memory;
    const TreadHoverTuning *tuning = tick->tuning;
    const SwimRules rules = {tuning->height + tuning->ride_height, tuning->swim_speed,
                             tuning->bank_height,
                             (double)tick->command->jump.held - tick->command->crouch.held};
    bool swims = was_swimming;
    TRY(tr_swim(&memory->is_diving, &memory->mantle, &rules, move, &swims));
    hover->gait = swims ? TREAD_SWIMMING : TREAD_WALKING;
    hover->events |= is_mantling(&memory->mantle) ? TREAD_EVENT_MANTLE : 0U;
    return success();
}

/* A bank that moves, such as a boat's side, carries the character that climbs it. */
static void mantle(HoverTick *tick, MoveContext *move) {
    TreadHover *hover = tick->hover;
    for (unsigned i = tick->contacts.count; i-- > 0;) {
        if (tick->contacts.items[i].body == hover->memory.mantle.ledge) {
            hover->drift = tick->contacts.items[i].velocity;
        }
    }
    tr_mantle(&hover->memory.mantle, MANTLE_SPEED, move);
    move->velocity = vec_scale(move->displacement, 1 / tick->dt);
    hover->gait = TREAD_MANTLING;
}

/* To the walker's moves, the character is a capsule from its feet to its top. `velocity` is
 * relative to the platform velocity, and receives the move's. */
static TreadStatus swim_or_mantle(HoverTick *tick, bool was_swimming, Vec3 *velocity) {
    TreadHover *hover = tick->hover;
    TreadMover mover = stand_in(tick, tick->tuning->height / 2 + hover->ride_height);
    mover.obstacle = drive_has(tick, ENDS_MANTLE) ? mover.obstacle : pushed_contact(tick);
    MoveContext move = {stand_in_context(tick, &mover, tick->tuning->height + hover->ride_height),
                        tick->axes,
                        axes_to_local(&tick->axes, tick->forward),
                        horizontal(axes_to_local(&tick->axes, tick->stick)),
                        drive_has(tick, TREAD_DRIVE_HORIZONTAL) ? 0 : tick->command->pitch,
                        .velocity = axes_to_local(&tick->axes, *velocity)};
    TRY(is_mantling(&hover->memory.mantle) ? success() : swim(tick, &move, was_swimming));
    if (is_mantling(&hover->memory.mantle)) {
        mantle(tick, &move);
    }
    *velocity = axes_to_parent(&tick->axes, move.velocity);
    return success();
}

/* The drive replaces parts of what walking or swimming has asked for. */
static void drive(HoverTick *tick) {
    Propulsion *propulsion = &tick->propulsion;
    const Vec3 velocity = tick->command->drive.velocity;
    const Vec3 across = drive_has(tick, TREAD_DRIVE_HORIZONTAL) ? velocity : propulsion->velocity;
    const Vec3 upward = drive_has(tick, TREAD_DRIVE_VERTICAL) ? velocity : propulsion->velocity;
    propulsion->velocity =
        vec_add_scaled(horizontal_part(tick, across), tick->axes.y, vertical_part(tick, upward));
    propulsion->is_horizontal |= drive_has(tick, TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_JUMP);
    propulsion->is_vertical |= drive_has(tick, TREAD_DRIVE_VERTICAL);
    if (drive_has(tick, TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_VERTICAL) &&
        tick->hover->gait == TREAD_WALKING) {
        tick->hover->gait = TREAD_DRIVEN;
    }
}

TreadStatus tr_hover_propel(HoverTick *tick) {
    TreadHover *hover = tick->hover;
    TreadHoverMemory *memory = &hover->memory;
    Propulsion *propulsion = &tick->propulsion;
    const bool was_swimming = swims_now(tick);
    hover->gait = TREAD_WALKING;
    if (was_swimming && !hover->ground.touching) {
        hover->drift = vec_all(0); /* The water takes the velocity that a platform gave. */
    }
    if (drive_has(tick, ENDS_MANTLE)) {
        memory->mantle = (TreadMantle){0};
    }
    propulsion->velocity = drive_has(tick, TREAD_DRIVE_JUMP)
                               ? tick->command->drive.velocity
                               : vec_sub(own_velocity(tick), tick->unwanted_velocity);
    if (is_mantling(&memory->mantle) ||
        ((hover->volumes.kinds & TREAD_KIND_WATER) && !drive_has(tick, TREAD_DRIVE_NO_MOVES))) {
        TRY(swim_or_mantle(tick, was_swimming, &propulsion->velocity));
    }
    memory->is_diving &= swims_now(tick);
    propulsion->is_horizontal = propulsion->is_vertical = hover->gait != TREAD_WALKING;
    memory->is_thrown &= hover->gait == TREAD_WALKING;
    if (drive_has(tick, DRIVES_VELOCITY)) {
        drive(tick);
    }
    if (propulsion->is_vertical) {
        memory->is_jumping =
            !swims_now(tick) && vertical_part(tick, propulsion->velocity) >= MIN_RISE_SPEED;
        memory->slide_height = memory->uphill_boost = 0;
    }
    return success();
}
