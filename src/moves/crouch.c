#include "moves/crouch.h"

TreadStatus tr_change_height(MoverContext *context, double wanted) {
    bool has_headroom = true;
    if (wanted > context->capsule.height) {
        MoverContext taller = *context;
        taller.capsule.height = wanted;
        TRY(tr_mover_fits(&taller, &has_headroom));
    }
    if (has_headroom) {
        context->capsule.height = wanted;
    }
    return success();
}
