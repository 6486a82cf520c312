/* Places and moves a mover. It converts the state to local vectors for a move, deals with a start
 * that overlaps something, and writes the result back. */
#include "mover/mover.h"
#include "mover/characters/characters.h"
#include "mover/crush.h"
#include "mover/depenetrate.h"
#include "mover/ground/one_way.h"
#include "mover/move/bounds.h"
#include "mover/move/move.h"
#include "mover/move/settle.h"
#include "mover/move/slide.h"
#include "mover/report.h"
#include "mover/ride.h"

/* The longest move, in metres. */
#define MAX_DISPLACEMENT 1e4

static void begin_move(Move *move, const MoverContext *context) {
    const TreadMover *mover = context->mover;
    const LocalScene *scene = &move->collider.scene;
    tr_collider_open(&move->collider, context);
    /* A controller leaves the ground by clearing its contact, and that ends a wedge too. */
    move->pose = (CapsulePose){.ground = mover->ground,
                               .face = to_local_vector(scene, mover->ground_face),
                               .is_wedged = mover->is_wedged && mover->ground.touching,
                               .ridge_rise = mover->memory.ridge_rise};
    move->pose.ground.normal = to_local_vector(scene, mover->ground.normal);
    move->velocity = to_local_vector(scene, mover->velocity);
    move->dt = context->dt;
    move->platform_rise_speed = vec_dot(mover->ride.drift, scene->region.axes.y);
    move->bounds = NULL;
    move->log = NULL;
    move->head_velocity = vec_all(0);
    move->obstacle.contact.touching = false;
    move->last_walls = (Walls){{mover->memory.walls[0], mover->memory.walls[1]}};
    move->walls = (Walls){0};
    move->step_rise = 0;
    move->has_stepped = false;
    move->is_sliding = move->is_surfing = move->is_brushing = move->is_buried = move->is_verified =
        false;
}

static TreadContact contact_to_world(const LocalScene *scene, const TreadContact *contact) {
    if (!contact->touching) {
        return (TreadContact){0};
    }
    return (TreadContact){true, contact->surface, contact->body,
                          to_world_vector(scene, contact->normal)};
}

/* Returns the cached shape that a contact is with, or NULL. */
static const ShapeInfo *shape_of(const TriangleCache *cache, const TreadContact *contact) {
    const ShapeInfo *shapes = cache->shapes.items;
    for (uint32_t i = 0; i < cache->shape_count && contact->touching; i++) {
        if (shapes[i].body == contact->body && shapes[i].surface == contact->surface) {
            return &shapes[i];
        }
    }
    return NULL;
}

/* Returns the cached shape of the ground, whether solid or one-way, or NULL. */
static const ShapeInfo *ground_shape(const Move *move) {
    const LocalScene *scene = &move->collider.scene;
    const ShapeInfo *solid = shape_of(solid_triangles(scene), &move->pose.ground);
    return solid != NULL ? solid : shape_of(one_way_triangles(scene), &move->pose.ground);
}

static void store_ground(const Move *move, TreadMover *mover) {
    const LocalScene *scene = &move->collider.scene;
    const TreadContact *ground = &move->pose.ground;
    const ShapeInfo *solid = shape_of(solid_triangles(scene), ground);
    const ShapeInfo *shape = solid != NULL ? solid : ground_shape(move);
    mover->ground = contact_to_world(scene, ground);
    mover->ground_face = ground->touching ? to_world_vector(scene, move->pose.face) : vec_all(0);
    mover->ground_flow = shape != NULL && shape->has_surface_velocity
                             ? to_world_vector(scene, vec_load(shape->surface_velocity))
                             : move->head_velocity;
    mover->ground_grip = shape != NULL ? shape->grip : 1;
    mover->memory.on_one_way = shape != solid;
    mover->memory.on_dynamic = shape != NULL && shape->is_dynamic;
    mover->is_wedged = move->pose.is_wedged;
    mover->memory.ridge_rise = move->pose.ridge_rise;
    mover->ride.carrier = mover->ground.body;
}

static TreadStatus store_move(const Move *move, TreadMover *mover) {
    const LocalScene *scene = &move->collider.scene;
    TRY(scene->status);
    mover->position = to_world_point(scene, move->pose.feet);
    if (!vec_is_valid(mover->position)) {
        return out_of_bounds();
    }
    mover->velocity = to_world_vector(scene, move->velocity);
    mover->obstacle = contact_to_world(scene, &move->obstacle.contact);
    mover->memory.walls[0] = move->walls.normals[0];
    mover->memory.walls[1] = move->walls.normals[1];
    mover->step_rise = move->step_rise;
    mover->has_stepped = move->has_stepped;
    mover->memory.against_dynamic = mover->obstacle.touching && move->obstacle.is_dynamic;
    store_ground(move, mover);
    return success();
}

/* Depenetrates the capsule and finds its ground. Returns false if there is no room. */
static bool depenetrate_and_settle(Move *move) {
    if (!tr_depenetrate(&move->collider, &move->pose.feet)) {
        return false;
    }
    move->pose.feet = tr_place_on_one_way(&move->collider, move->pose.feet);
    tr_settle(move);
    return true;
}

TreadStatus tr_mover_place(const MoverContext *context, Vec3 feet) {
    TreadMover *mover = context->mover;
    mover->position = feet;
    mover->ride = (TreadRide){0};
    mover->memory.slide = (TreadSlide){0};
    mover->memory.pushed_rise = mover->memory.inherited_rise = 0;
    tr_end_crush(mover);
    Move move;
    begin_move(&move, context);
    if (!depenetrate_and_settle(&move)) {
        TRY(move.collider.scene.status);
        return failure(TREAD_NO_ROOM, "the capsule does not fit there: it is inside something "
                                      "solid, or the gap is too small");
    }
    return store_move(&move, mover);
}

/* A crushed capsule stays where it is, whatever move was asked for. */
static TreadStatus stay_crushed(const Move *move, TreadMover *mover) {
    mover->velocity = vec_all(0);
    mover->obstacle = (TreadContact){0};
    mover->memory.against_dynamic = false;
    mover->step_rise = 0;
    mover->has_stepped = false;
    return move->collider.scene.status;
}

/* Returns the velocity of a body that the capsule touched at `feet`, where the capsule's base now
 * is. The cache knows that only for its own origin, which makes a difference if the body turns. */
static Vec3 body_velocity(Move *move, TreadBodyId id, Vec3 feet) {
    LocalScene *scene = &move->collider.scene;
    const Capsule *capsule = &move->collider.capsule;
    const TreadBody body = tr_local_scene_find_body(
        scene, id, box_expanded(capsule_bounds(capsule, feet), GATHER_MARGIN));
    const Vec3 base = to_world_point(scene, base_centre(capsule, move->pose.feet));
    const Vec3 back = pose_displacement(body.pose, body.last_pose, base);
    return body.has_moved ? to_local_vector(scene, vec_scale(back, -1 / move->dt)) : vec_all(0);
}

static Vec3 ground_velocity(Move *move) {
    const ShapeInfo *shape = ground_shape(move);
    return shape != NULL && shape_has_moved(shape)
               ? body_velocity(move, shape->body, move->pose.feet)
               : vec_all(0);
}

/* The receding wall rule: a wall that moves away takes only the speed that would overtake it.
 * Otherwise a body that walks behind such a wall would stop and start. */
static void follow_receding_wall(Move *move, const MoverContext *context) {
    LocalScene *scene = &move->collider.scene;
    const Vec3 inward = vec_scale(vec_normalize(horizontal(move->obstacle.contact.normal)), -1);
    const Vec3 wall_velocity =
        vec_sub(body_velocity(move, move->obstacle.contact.body, move->obstacle.feet),
                to_local_vector(scene, context->mover->ride.drift));
    const double allowed = min_d(vec_dot(wall_velocity, inward),
                                 vec_dot(to_local_vector(scene, context->mover->velocity), inward));
    const double kept = vec_dot(move->velocity, inward);
    move->velocity = vec_add_scaled(move->velocity, inward, max_d(allowed - max_d(kept, 0), 0));
}

/* Collides and slides by a displacement in world space, and updates the remembered slide. */
static void make_move(Move *move, const MoverContext *context, Vec3 displacement,
                      const Planes *fence) {
    TreadMoverMemory *memory = &context->mover->memory;
    Vec3 local = to_local_vector(&move->collider.scene, displacement);
    /* A tick may have several moves. Only a move with a vertical part resumes the slide, and
     * deducts the height by which the ride has already pushed the capsule. */
    const bool is_horizontal = fabs(local.y) <= MIN_MOVE;
    const double vertical_speed = move->velocity.y;
    const double wanted_rise = local.y;
    const bool was_deflected = memory->slide.height > 0;
    if (!is_horizontal) {
        local.y -= memory->pushed_rise;
        memory->pushed_rise = 0;
    }
    if (was_deflected && !is_horizontal) {
        tr_resume_slide(move, &memory->slide, &local);
    }
    if (context->mover->id != TREAD_NO_BODY &&
        (context->mover->filter.kinds & TREAD_KIND_CHARACTER)) {
        tr_move_among_characters(move, context, local, fence);
    } else if (fence != NULL) {
        tr_move_behind_fence(move, fence, local);
    } else {
        tr_collide_and_slide(move, local);
    }
    if (move->obstacle.contact.touching && move->obstacle.has_moved) {
        follow_receding_wall(move, context);
    }
    if (move->is_brushing) {
        tr_limit_hindered_fall(move, vertical_speed, wanted_rise);
    }
    if ((was_deflected || move->is_brushing) && (!is_horizontal || is_grounded(move))) {
        memory->slide = tr_find_slide(move, &memory->slide);
    }
}

/* Returns whether a move is stuck in an overlap that it began in. A move that has found a clear
 * pose needs no test. A contact no deeper than the wall skin is outside the capsule itself. */
static bool began_in_overlap(Move *move) {
    return !move->is_verified && move->collider.scene.status.code == TREAD_OK &&
           (move->is_buried || penetration_at(&move->collider, vec_all(0)) > WALL_SKIN);
}

static TreadStatus move_capsule(const MoverContext *context, Vec3 displacement, const Planes *fence,
                                HitLog *log) {
    if (!(vec_length2(displacement) <= MAX_DISPLACEMENT * MAX_DISPLACEMENT)) {
        return bad_value("a move's displacement must be finite and within the limit of 10 km");
    }
    TreadMover *mover = context->mover;
    TreadCrush *crush = &mover->memory.crush;
    Move move;
    begin_move(&move, context);
    if (mover->is_crushed) {
        if (!tr_try_release(&move.collider, crush, &move.pose.feet)) {
            return stay_crushed(&move, mover);
        }
        /* The release takes the place of this move's displacement. */
        tr_end_crush(mover);
        tr_settle(&move);
        return store_move(&move, mover);
    }
    const double pushed_rise = mover->memory.pushed_rise;
    const TreadSlide slide = mover->memory.slide;
    move.log = log;
    make_move(&move, context, displacement, fence);
    if (began_in_overlap(&move)) {
        /* Start again from a clear pose, ignoring dynamic bodies if there is no other room. */
        mover->memory.pushed_rise = pushed_rise;
        mover->memory.slide = slide;
        begin_move(&move, context);
        if (!depenetrate_and_settle(&move) &&
            !(tr_ignore_dynamic_overlaps(&move.collider, crush, vec_all(0)) &&
              depenetrate_and_settle(&move))) {
            tr_begin_crush(&move.collider, mover, vec_all(0));
            return stay_crushed(&move, mover);
        }
        move.log = log;
        make_move(&move, context, displacement, fence);
    }
    TRY(store_move(&move, mover));
    if (mover->memory.was_airborne && is_grounded(&move)) {
        tr_land_on_platform(context, &move.collider, ground_velocity(&move));
    }
    if (crush->ignored[0] != TREAD_NO_BODY) {
        begin_move(&move, context);
        tr_refresh_ignored(&move.collider, mover);
    }
    return move.collider.scene.status;
}

TreadStatus tr_mover_move(const MoverContext *context, Vec3 displacement) {
    return move_capsule(context, displacement, NULL, NULL);
}

TreadStatus tr_mover_move_with(const MoverContext *context, Vec3 displacement,
                               MoveOptions options) {
    if (options.report == NULL) {
        return move_capsule(context, displacement, options.fence, NULL);
    }
    const TreadMover before = *context->mover;
    HitLog log;
    log.count = 0;
    TRY(move_capsule(context, displacement, options.fence, &log));
    return tr_write_report(context, &before, displacement, &log, options.report);
}

TreadStatus tr_mover_pass_through(TreadMover *mover, Vec3 displacement) {
    mover->position = vec_add(mover->position, displacement);
    mover->ground = mover->obstacle = (TreadContact){0};
    mover->ground_face = mover->ground_flow = vec_all(0);
    mover->ground_grip = 1;
    mover->step_rise = 0;
    mover->is_wedged = mover->has_stepped = false;
    mover->ride = (TreadRide){0};
    mover->memory = (TreadMoverMemory){.was_airborne = true};
    tr_end_crush(mover);
    return vec_is_valid(mover->position) ? success() : out_of_bounds();
}

TreadStatus tr_mover_drop_through(const MoverContext *context) {
    TreadMover *mover = context->mover;
    const uint32_t kinds = mover->filter.kinds;
    mover->filter.kinds &= TREAD_KIND_SOLID | RIGID_KINDS;
    mover->ground = (TreadContact){0};
    const TreadStatus status =
        tr_mover_move(context, vec_scale(axes_of(mover->frame).y, -DROP_THROUGH_DEPTH));
    mover->filter.kinds = kinds;
    return status;
}

TreadStatus tr_mover_fits(const MoverContext *context, bool *fits) {
    Collider collider;
    tr_collider_open(&collider, context);
    const bool is_clear = penetration_at(&collider, vec_all(0)) <= SLOP + FLOAT_ERROR &&
                          solid_around(&collider, vec_all(0)) == NULL;
    TRY(collider.scene.status);
    *fits = is_clear;
    return success();
}
