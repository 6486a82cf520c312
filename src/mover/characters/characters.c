#include "mover/characters/characters.h"
#include "base/trig.h"
#include "mover/characters/neighbours.h"
#include "mover/move/bounds.h"

/* An overlap between characters decays at this rate, in 1/s. */
#define SEPARATION_RATE 20.0

/* However many neighbours overlap a character, it is eased no faster than by an overlap of this
 * fraction of its radius. */
#define MAX_OVERLAP_PER_RADIUS 0.5

/* A character slides from the top of a head to its side in at most this many seconds. */
#define HEAD_SLIDE_TIME 0.15

/* A head supports a character that can make less than this fraction of both its fall and its slide.
 */
#define MIN_HEAD_PROGRESS 0.25

/* A falling character takes this fraction of the room above a head. The neighbour may rise into the
 * rest. */
#define FALLING_FRACTION 0.75

/* Moves the capsule aside. That changes no velocity, and a wall that it touches meanwhile is not
 * reported. */
static void ease(Move *move, Planes *bounds, Vec3 displacement) {
    const Vec3 velocity = move->velocity;
    const Obstacle obstacle = move->obstacle;
    tr_move_within(move, bounds, displacement);
    move->velocity = velocity;
    move->obstacle = obstacle;
}

/* Eases the capsule out of its neighbours, and out of the way of heavier ones. */
static void separate(Move *move, CharacterContacts *contacts) {
    const double fraction = 1 - tr_decay(SEPARATION_RATE * contacts->context->dt);
    const Vec3 overlap = vec_clamp_length(contacts->overlap, MAX_OVERLAP_PER_RADIUS *
                                                                 contacts->context->capsule.radius);
    ease(move, &contacts->hard_planes, vec_add_scaled(contacts->shove, overlap, fraction));
}

static void stand_on_head(Move *move, TreadBodyId id) {
    const Vec3 up = vec(0, 1, 0);
    move->pose.ground = (TreadContact){true, 0, id, up};
    move->pose.face = up;
    move->velocity.y = 0;
}

/* Slides the capsule round the heads that it would meet in a fall of `fall` metres. `room` receives
 * how far it can then fall. Returns false if it can neither slide nor fall. */
static bool slide_off_heads(Move *move, CharacterContacts *contacts, const Head *head, double fall,
                            double *room) {
    const Vec3 start = move->pose.feet;
    const double max_slide = max_d(fall, head->radius * move->dt / HEAD_SLIDE_TIME);
    const Vec3 slide = tr_slide_round_heads(&contacts->heads, start, fall, max_slide);
    ease(move, &contacts->soft_planes, slide);
    *room = fall;
    tr_find_head(&contacts->heads, move->pose.feet, room);
    /* A slide that only undoes this tick's horizontal move gets nowhere. */
    const double progress = min_d(horizontal_length(vec_sub(move->pose.feet, start)),
                                  horizontal_length(move->pose.feet));
    return is_grounded(move) || *room >= MIN_HEAD_PROGRESS * fall ||
           progress >= MIN_HEAD_PROGRESS * max_slide;
}

/* Makes a trial fall, and returns whether a capsule that stood on a head still does. It then keeps
 * its exact position. */
static bool stays_on_head(Move *move, CharacterContacts *contacts, Head head) {
    const CapsulePose start = move->pose;
    double room = 0;
    const bool stays = !slide_off_heads(move, contacts, &head, TRIAL_FALL, &room);
    move->pose = start;
    return stays;
}

/* The head rule: a fall onto a head goes on round that head, and keeps its speed for the landing.
 * The head is ground only if there is nowhere to slide. */
static void fall_among_heads(Move *move, CharacterContacts *contacts, double fall,
                             bool was_on_head) {
    double room = was_on_head ? max_d(fall, TRIAL_FALL) : fall;
    const Head *found = tr_find_head(&contacts->heads, move->pose.feet, &room);
    const Head head = found != NULL ? *found : (Head){0};
    bool is_supported = false;
    if (found != NULL && room > FALLING_FRACTION * (room + head.softness)) {
        room = FALLING_FRACTION * (room + head.softness);
    } else if (found != NULL) {
        contacts->is_sliding = true;
        /* The slide may go a whole head's radius farther, so more neighbours matter. */
        const Vec3 reach = vec(horizontal_length(move->pose.feet) + head.radius, -fall, 0);
        local_scene_note(&move->collider.scene, tr_visit_neighbours(contacts, reach));
        if (was_on_head && stays_on_head(move, contacts, head)) {
            stand_on_head(move, head.id);
            return;
        }
        is_supported = !slide_off_heads(move, contacts, &head, fall, &room);
    }
    room = min_d(room, fall);
    if (!is_grounded(move)) {
        /* Gravity adds speed only for the height that is really lost. The fall's mean speed is
         * midway between its first and last speeds, which gives the speed gained in this tick. */
        const double gained = max_d(2 * (-move->velocity.y - fall / move->dt), 0);
        move->velocity.y += min_d(gained, max_d(-move->velocity.y, 0)) * (1 - room / fall);
        tr_move_within(move, &contacts->soft_planes, vec(0, -room, 0));
    }
    if (is_supported && !is_grounded(move)) {
        stand_on_head(move, head.id);
    }
}

/* Stands the capsule on its perch, if that is within a fall of `fall` metres. Returns whether it
 * is. A perch that has risen takes the capsule up. */
static bool land_on_perch(Move *move, CharacterContacts *contacts, double fall) {
    const double room = tr_room_above(&contacts->perch, move->pose.feet);
    if (room > fall) {
        return false;
    }
    if (fabs(room) > SLOP) {
        ease(move, &contacts->soft_planes, vec(0, -room, 0));
    }
    if (!is_grounded(move)) {
        stand_on_head(move, contacts->perch.id);
        move->head_velocity = to_world_vector(&move->collider.scene, contacts->perch_velocity);
    }
    return true;
}

/* Makes the vertical part of a move that is over a head. `last_head` is the id of the head that the
 * capsule stood on, or TREAD_NO_BODY. */
static void fall_over_heads(Move *move, CharacterContacts *contacts, double fall,
                            TreadBodyId last_head) {
    const bool was_on_head = last_head != TREAD_NO_BODY;
    const double snap = was_on_head ? move->collider.capsule.max_step : 0;
    if (contacts->perch.id != TREAD_NO_BODY && land_on_perch(move, contacts, max_d(fall, snap))) {
        return;
    }
    if (fall > MIN_MOVE) {
        fall_among_heads(move, contacts, fall, was_on_head);
    } else if (was_on_head) {
        /* Only a move that has a fall can tell whether the head still supports the capsule. */
        stand_on_head(move, last_head);
    }
}

void tr_move_among_characters(Move *move, const MoverContext *context, Vec3 displacement,
                              const Planes *fence) {
    CharacterContacts contacts;
    contacts.fence = fence;
    contacts.context = context;
    contacts.axes = &move->collider.scene.region.axes;
    local_scene_note(&move->collider.scene, tr_find_neighbours(&contacts, displacement));
    context->mover->memory.shove_speed = contacts.shove_speed;
    const bool has_perch = contacts.perch.id != TREAD_NO_BODY;
    if (contacts.hard_planes.count == 0 && vec_is_zero(contacts.overlap) && !has_perch) {
        tr_collide_and_slide(move, displacement);
        return;
    }
    const TreadBodyId ground = move->pose.ground.body;
    const bool was_on_head = is_grounded(move) && (tr_has_head(&contacts.heads, ground) ||
                                                   (has_perch && contacts.perch.id == ground));
    if (was_on_head) {
        move->pose = pose_in_air(move->pose.feet);
    }
    if (vec_length(contacts.overlap) > SLOP || !vec_is_zero(contacts.shove)) {
        separate(move, &contacts);
    }
    const double rate = 1 / context->dt;
    const Vec3 sideways = tr_clip_to_bounds(move, &contacts.soft_planes, move->velocity, rate);
    const double rise = clamp(displacement.y, contacts.min_rise, contacts.max_rise);
    const bool nears_head =
        displacement.y < -MIN_MOVE && !is_grounded(move) && (contacts.heads.count > 0 || has_perch);
    move->velocity = at_height(sideways, rise < displacement.y ? rise * rate : move->velocity.y);
    tr_move_within(move, &contacts.soft_planes, at_height(displacement, nears_head ? 0 : rise));
    if ((nears_head || was_on_head) && !is_grounded(move) && displacement.y <= MIN_MOVE) {
        fall_over_heads(move, &contacts, -displacement.y, was_on_head ? ground : TREAD_NO_BODY);
    }
}
