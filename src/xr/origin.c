#include "xr/origin.h"
#include "base/motion.h"
#include "xr/rig.h"

TreadPose tr_xr_turned_origin(const TreadXr *rig, double yaw) {
    const TreadPose turned = {rig->origin.position, facing_of(rig->mover.frame, yaw)};
    const Vec3 pivot = horizontal(rig->head.position);
    const Vec3 pivot_displacement =
        vec_sub(tread_rotate(turned.rotation, pivot), tread_rotate(rig->origin.rotation, pivot));
    return (TreadPose){vec_sub(turned.position, pivot_displacement), turned.rotation};
}

void tr_xr_turn_by(TreadXr *rig, double angle) {
    if (angle != 0) {
        rig->yaw = tr_wrap_angle(rig->yaw + angle);
        rig->origin = tr_xr_turned_origin(rig, rig->yaw);
    }
}

void tr_xr_centre_room(TreadXr *rig) {
    const Vec3 head = rig->head.position;
    rig->origin.rotation = facing_of(rig->mover.frame, rig->yaw);
    rig->origin.position = pose_to_parent((TreadPose){rig->mover.position, rig->origin.rotation},
                                          vec(-head.x, rig->lift, -head.z));
    rig->eyes = pose_to_parent(rig->origin, head);
    rig->memory.tick_displacement = vec_all(0);
    rig->memory.tick_turn = 0;
    rig->halts &= ~(uint32_t)TREAD_XR_BLOCKED;
    rig->motion.current.rotation = rig->origin.rotation;
    motion_teleport(&rig->motion, rig->mover.position, rig->mover.frame);
}
