#include "moves/crouch.h"
#include "base/status.h"

TreadStatus tr_change_height(const TreadMover *mover, TreadMoverTuning *capsule, double wanted,
                             TreadQuery *query) {
    TreadMoverTuning changed = *capsule;
    changed.height = wanted;
    bool has_headroom = true;
    if (wanted > capsule->height) {
        TRY(tread_mover_fits(mover, &changed, query, &has_headroom));
    }
    if (has_headroom) {
        *capsule = changed;
    }
    return success();
}
