#include "game/trace.h"
#include "game/controller.h"

#include <tread/vector.h>

static const struct {
    TreadEvent event;
    const char *name;
} EVENTS[] = {{TREAD_EVENT_JUMP, "jump"},         {TREAD_EVENT_LAND, "land"},
              {TREAD_EVENT_STEP, "step"},         {TREAD_EVENT_HIT, "hit"},
              {TREAD_EVENT_CRUSH, "crush"},       {TREAD_EVENT_ENTER, "enter"},
              {TREAD_EVENT_LEAVE, "leave"},       {TREAD_EVENT_DASH, "dash"},
              {TREAD_EVENT_MANTLE, "mantle"},     {TREAD_EVENT_GRAB, "grab"},
              {TREAD_EVENT_DROP, "drop"},         {TREAD_EVENT_THROW, "throw"},
              {TREAD_EVENT_TELEPORT, "teleport"}, {TREAD_EVENT_SNAP_TURN, "snap_turn"}};

const char *gait_name(TreadGait gait) {
    static const char *const names[] = {[TREAD_WALKING] = "walking",
                                        [TREAD_CLIMBING] = "climbing",
                                        [TREAD_SWIMMING] = "swimming",
                                        [TREAD_DASHING] = "dashing",
                                        [TREAD_MANTLING] = "mantling"};
    return names[gait];
}

double without_minus_zero(double number) { return fabs(number) <= 5e-7 ? 0 : number; }

void trace_header(FILE *file, const Game *game) {
    fprintf(file, "tick,time,x,y,z,vx,vy,vz,yaw,grounded,events,%s\n", rules_of(game)->columns);
}

void trace_row(FILE *file, const Game *game) {
    const Player player = player_of(game);
    const double numbers[] = {game_time(game),   player.feet.x,
                              player.feet.y,     player.feet.z,
                              player.velocity.x, player.velocity.y,
                              player.velocity.z, remainder(player.yaw / TREAD_DEGREES, 360)};
    fprintf(file, "%lld", (long long)game->tick);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        fprintf(file, ",%.6f", without_minus_zero(numbers[i]));
    }
    fprintf(file, ",%d,", player.ground.touching);
    const char *joint = "";
    for (size_t i = 0; i < sizeof EVENTS / sizeof *EVENTS; i++) {
        if (player.events & EVENTS[i].event) {
            fprintf(file, "%s%s", joint, EVENTS[i].name);
            joint = "|";
        }
    }
    fputc(',', file);
    rules_of(game)->write_columns(file, game);
    fputc('\n', file);
}
