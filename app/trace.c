#include "trace.h"

#include <tread/vector.h>

static const struct {
    TreadEvent event;
    const char *name;
} EVENTS[] = {{TREAD_EVENT_JUMP, "jump"},
              {TREAD_EVENT_LAND, "land"},
              {TREAD_EVENT_STEP, "step"},
              {TREAD_EVENT_HIT, "hit"}};

double without_minus_zero(double number) { return fabs(number) <= 5e-7 ? 0 : number; }

void trace_header(FILE *file) {
    fputs("tick,time,x,y,z,vx,vy,vz,yaw,grounded,events,height\n", file);
}

void trace_row(FILE *file, const Game *game) {
    const TreadMover *mover = &game->walker.mover;
    const double numbers[] = {(double)game->tick / game->settings.hz,
                              mover->position.x,
                              mover->position.y,
                              mover->position.z,
                              mover->velocity.x,
                              mover->velocity.y,
                              mover->velocity.z,
                              remainder(game->command.yaw / TREAD_DEGREES, 360)};
    fprintf(file, "%lld", (long long)game->tick);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        fprintf(file, ",%.6f", without_minus_zero(numbers[i]));
    }
    fprintf(file, ",%d,", mover->ground.touching);
    const char *joint = "";
    for (size_t i = 0; i < sizeof EVENTS / sizeof *EVENTS; i++) {
        if (game->walker.events & EVENTS[i].event) {
            fprintf(file, "%s%s", joint, EVENTS[i].name);
            joint = "|";
        }
    }
    fprintf(file, ",%.6f\n", game->walker.height);
}
