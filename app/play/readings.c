#include "play/readings.h"
#include "levels/load.h"
#include "play/modes/modes.h"

#define MAX_NAME_BYTES 60

/* The panel names a collider that is up to this far from the camera, in m. */
#define VIEW_RAY_LENGTH 200.0

static void add_object(HudTable *table, const char *label, const TreadPart *part) {
    add_row(table, label, "%.*s", MAX_NAME_BYTES, part != NULL ? part->name : "-");
}

/* Returns the first collider in the middle of the view, whether it is drawn or not. */
static const TreadPart *part_in_view(const Session *session) {
    const TreadPose *eye = &session->view.pose;
    const TreadFilter filter = {TREAD_ALL_LAYERS, session->game.hover_body.id,
                                TREAD_KIND_SOLID | TREAD_KIND_LOOSE | TREAD_KIND_ONE_WAY};
    TreadHit hit = {0};
    tread_cast_ray(session->view_query, eye->position,
                   tread_rotate(eye->rotation, tread_vec3(0, 0, -VIEW_RAY_LENGTH)), filter, &hit);
    return game_part_of(&session->game, hit.body);
}

/* Names the objects round the player, so that a designer can find a stray collider. */
static void list_objects(HudTable *table, const Session *session) {
    const Game *game = &session->game;
    const PlayerState player = player_of(game);
    const TreadVolumes *volumes = player.volumes;
    add_object(table, "Standing on", game_part_of(game, player.ground.body));
    if (!is_hover(game)) {
        add_object(table, "Blocked by", game_part_of(game, player.obstacle.body));
    }
    add_object(table, "Looking at", part_in_view(session));
    if (volumes->count > 0) {
        add_object(table, "Inside", game_part_of(game, volumes->visits[volumes->count - 1].body));
    }
}

void list_all_readings(HudTable *table, const Session *session) {
    const PlayerState player = player_of(&session->game);
    const TreadVec3 up = tread_rotate(player.motion->frame, tread_vec3(0, 1, 0));
    add_row(table, "Speed", "%.2f m/s", tread_length(tread_cross(player.velocity, up)));
    play_mode_of(session)->list_readings(table, session);
    if (is_level_file(&session->game.settings)) {
        list_objects(table, session);
    }
    add_row(table, "Step cost", "%.1f us", session->step_seconds * 1e6);
}
