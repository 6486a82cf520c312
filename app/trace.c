#include "trace.h"

#include <tread/vector.h>

static const struct {
    TreadEvent event;
    const char *name;
} EVENTS[] = {
    {TREAD_EVENT_JUMP, "jump"},   {TREAD_EVENT_LAND, "land"},   {TREAD_EVENT_STEP, "step"},
    {TREAD_EVENT_HIT, "hit"},     {TREAD_EVENT_CRUSH, "crush"}, {TREAD_EVENT_ENTER, "enter"},
    {TREAD_EVENT_LEAVE, "leave"}, {TREAD_EVENT_DASH, "dash"},   {TREAD_EVENT_MANTLE, "mantle"}};

const char *gait_name(TreadGait gait) {
    static const char *const names[] = {[TREAD_WALKING] = "walking",
                                        [TREAD_CLIMBING] = "climbing",
                                        [TREAD_SWIMMING] = "swimming",
                                        [TREAD_DASHING] = "dashing",
                                        [TREAD_MANTLING] = "mantling"};
    return names[gait];
}

double without_minus_zero(double number) { return fabs(number) <= 5e-7 ? 0 : number; }

void trace_header(FILE *file) {
    fputs("tick,time,x,y,z,vx,vy,vz,yaw,grounded,events,height,gait\n", file);
}

void trace_row(FILE *file, const Game *game) {
    const TreadMover *mover = &game->walker.mover;
    const TreadVec3 velocity = tread_add(mover->velocity, mover->ride.drift);
    const double yaw = game->command.yaw + frame_yaw(mover->frame);
    const double numbers[] = {
        game_time(game), mover->position.x, mover->position.y, mover->position.z,
        velocity.x,      velocity.y,        velocity.z,        remainder(yaw / TREAD_DEGREES, 360)};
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
    fprintf(file, ",%.6f,%s\n", game->walker.height, gait_name(game->walker.gait));
}
