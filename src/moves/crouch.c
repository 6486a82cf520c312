#include "moves/crouch.h"

TreadStatus tr_change_height(Moving *moving, double wanted) {
    bool has_headroom = true;
    if (wanted > moving->capsule.height) {
        Moving taller = *moving;
        taller.capsule.height = wanted;
        TRY(tr_mover_fits(&taller, &has_headroom));
    }
    if (has_headroom) {
        moving->capsule.height = wanted;
    }
    return success();
}
