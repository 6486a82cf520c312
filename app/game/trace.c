#include "game/trace.h"
#include "cli/output.h"
#include "levels/hazards.h"

#include <tread/vector.h>

/* Writes the events' names in the order of their bits, joined by bars. `kill` is the program's own
 * event, and comes last. */
static void write_events(FILE *file, uint32_t events, bool is_killed) {
    const char *separator = "";
    for (uint32_t bit = 1; bit != 0; bit <<= 1U) {
        if (events & bit) {
            fprintf(file, "%s%s", separator, tread_event_name((TreadEvent)bit));
            separator = "|";
        }
    }
    if (is_killed) {
        fprintf(file, "%skill", separator);
    }
}

void trace_header(FILE *file, const Game *game) {
    fprintf(file, "tick,time,x,y,z,vx,vy,vz,yaw,grounded,events,%s\n",
            controller_ops(game)->columns);
}

void trace_row(FILE *file, const Game *game) {
    const PlayerState player = player_of(game);
    const double numbers[] = {game_time(game),   player.feet.x,
                              player.feet.y,     player.feet.z,
                              player.velocity.x, player.velocity.y,
                              player.velocity.z, remainder(player.yaw / TREAD_DEGREES, 360)};
    fprintf(file, "%lld", (long long)game->tick);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        fprintf(file, ",%.6f", without_minus_zero(numbers[i]));
    }
    fprintf(file, ",%d,", player.ground.touching);
    write_events(file, player.events, entered_kill_volume(game->level, player.volumes) != NULL);
    fputc(',', file);
    controller_ops(game)->write_columns(file, game);
    fputc('\n', file);
}
