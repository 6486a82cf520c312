#include <tread/controller.h>

TreadSpawn tread_spawn_at(TreadVec3 feet) {
    return (TreadSpawn){feet, {0, 1, 0}, 0, tread_default_filter(), TREAD_NO_BODY};
}
