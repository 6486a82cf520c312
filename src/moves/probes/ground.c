#include "moves/probes/ground.h"
#include "mover/capsule.h"
#include "mover/mover.h"

TreadStatus tr_probe_ground(const MoverContext *context, Vec3 place, double lowest, double highest,
                            TreadHit *ground) {
    const TreadMover *mover = context->mover;
    const Axes axes = axes_of(mover->frame);
    const Vec3 start = vec_add(mover->position, axes_to_parent(&axes, at_height(place, highest)));
    const double span = max_d(highest - lowest, 0);
    TRY(tread_cast_ray(context->query, start, vec_scale(axes.y, -span), solid_filter(mover),
                       ground));
    ground->point = at_height(place, highest - ground->fraction * span);
    ground->normal = axes_to_local(&axes, ground->normal);
    if (!ground->found || ground->fraction == 0 ||
        ground->normal.y < walkable_y_of(&context->capsule)) {
        *ground = (TreadHit){.fraction = 1};
    }
    return success();
}

TreadStatus tr_probe_landing(const MoverContext *context, double distance, bool *lands) {
    TreadMover copy = *context->mover;
    MoverContext trial = *context;
    trial.mover = &copy;
    TRY(tr_mover_move(&trial, vec_scale(axes_of(copy.frame).y, -distance)));
    *lands = copy.ground.touching;
    return success();
}
