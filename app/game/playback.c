#include "game/playback.h"
#include "cli/messages.h"

bool playback_has_ended(const Playback *playback, const Game *game) {
    return game->tick >= tread_script_ticks(playback->script->end, game->settings.hz);
}

bool playback_tick(Playback *playback, Game *game) {
    TreadError error;
    for (; playback->next_cue < playback->script->cue_count; playback->next_cue++) {
        const TreadCue *cue = &playback->script->cues[playback->next_cue];
        if (tread_script_ticks(cue->time, game->settings.hz) > game->tick) {
            break;
        }
        if (!game_apply(game, cue, &error)) {
            return FAIL("%s: line %d: %s", playback->path, cue->line, error.message);
        }
    }
    return game_tick(game, &error) ||
           FAIL("%s: tick %lld: %s", playback->path, (long long)game->tick, error.message);
}
