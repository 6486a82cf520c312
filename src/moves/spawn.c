#include "moves/spawn.h"
#include "base/pose.h"
#include "collide/body.h"
#include "collide/gather.h"
#include "mover/mover.h"
#include "moves/gravity.h"

TreadSpawn tread_spawn_at(TreadVec3 feet) {
    return (TreadSpawn){feet, {0, 1, 0}, 0, tread_default_filter(), TREAD_NO_BODY};
}

TreadStatus tr_stand_at(const MoverContext *context, Vec3 feet, Vec3 home_up) {
    TreadMover *mover = context->mover;
    Gravity gravity;
    mover->position = vec_add_scaled(feet, axes_of(mover->frame).y, -context->capsule.radius);
    TRY(tr_find_gravity(context, home_up, &gravity));
    if (!stands_along(mover, gravity.up)) {
        mover->frame = frame_with_up(mover->frame, gravity.up);
    }
    return tr_mover_place(context, feet);
}

TreadStatus tr_check_dynamic_id(TreadQuery *query, TreadBodyId id, TreadVec3 point, double reach) {
    REQUIRE(query);
    const Region region = {
        .origin = point,
        .axes = axes_identity(),
        .box = box_around(vec_all(0), vec_all(reach)),
        .filter = {TREAD_ALL_LAYERS, TREAD_NO_BODY, SOLID_KINDS & ~(uint32_t)TREAD_KIND_LOOSE}};
    TreadBody other;
    TRY(tr_find_body_in(query, id, &region, &other));
    return other.id == TREAD_NO_BODY
               ? success()
               : failure(TREAD_BAD_BODY_ID, "a part of the level has the hover's own id, so the "
                                            "hover would fall through it: ids must be unique");
}
