#include "play/hud.h"
#include "levels/load.h"
#include "play/modes/modes.h"

#include <string.h>

#define PANEL_COLOR 0x141C2AC0U
#define ERROR_COLOR 0x8E1B1BE8U
#define TEXT_COLOR 0xFFFFFFFFU
#define DIM_COLOR 0xA9B8CCFFU
#define ON_COLOR 0x7CF0A0FFU

/* These sizes are in lines of text. */
#define MARGIN 0.8
#define PADDING 0.6
#define LEADING 1.2

#define MAX_NOTICE_LINES 8
#define MAX_NAME_BYTES 60

/* The panel names a collider that is up to this far from the camera, in m. */
#define VIEW_RAY_LENGTH 200.0

static double table_height(const HudTable *table) {
    return table->count * LEADING + 2 * PADDING - (LEADING - 1);
}

static void draw_table(const Canvas *canvas, const HudTable *table, double y,
                       double min_right_width) {
    double left = 0;
    double right = min_right_width;
    for (const HudRow *row = table->rows; row < table->rows + table->count; row++) {
        left = fmax(left, text_width(canvas->font, row->left) + 1);
        right = fmax(right, text_width(canvas->font, row->right));
    }
    canvas_panel(canvas, MARGIN, y, left + right + 2 * PADDING, table_height(table), PANEL_COLOR);
    for (int i = 0; i < table->count; i++) {
        const HudRow *row = &table->rows[i];
        canvas_text(canvas, MARGIN + PADDING, y + PADDING + i * LEADING, row->left, DIM_COLOR);
        canvas_text(canvas, MARGIN + PADDING + left, y + PADDING + i * LEADING, row->right,
                    row->is_on ? ON_COLOR : TEXT_COLOR);
    }
}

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

static void draw_readings(const Canvas *canvas, const Session *session) {
    const PlayerState player = player_of(&session->game);
    const TreadVec3 up = tread_rotate(player.motion->frame, tread_vec3(0, 1, 0));
    HudTable table = {.count = 0};
    add_row(&table, "Speed", "%.2f m/s", tread_length(tread_cross(player.velocity, up)));
    play_mode_of(session)->list_readings(&table, session);
    if (is_level_file(&session->game.settings)) {
        list_objects(&table, session);
    }
    add_row(&table, "Step cost", "%.1f us", session->step_seconds * 1e6);
    draw_table(canvas, &table, MARGIN, 4.4);
}

static void draw_help(const Canvas *canvas, double height, const Session *session) {
    const Controls *controls = &session->controls;
    HudTable table = {.count = 0};
    play_mode_of(session)->list_help(&table, session);
    for (Hotkey which = 0; which < HOTKEY_COUNT; which++) {
        add_row(&table, key_of(&controls->input, hotkey_action(which)), "%s",
                hotkey_help(which, is_car(&session->game)))
            ->is_on = which != SHOW_HELP && which < SHOW_COUNT && controls->shows[which];
    }
    draw_table(canvas, &table, height - MARGIN - table_height(&table), 0);
}

/* Copies as much of the text as fits into `line`, breaking at a space if possible. Returns the
 * remaining text. */
static const char *wrap(Font *font, const char *text, double width, char *line, size_t size) {
    size_t length = (size_t)snprintf(line, size, "%s", text);
    length = length < size ? length : size - 1;
    while (length > 1 && text_width(font, line) > width) {
        const char *space = strrchr(line, ' ');
        length = space != NULL && space > line ? (size_t)(space - line) : length - 1;
        line[length] = '\0';
    }
    return text + length + (text[length] == ' ');
}

/* Draws wrapped text in the top right corner. */
static void draw_notice(const Canvas *canvas, double canvas_width, const char *text,
                        uint32_t color) {
    const double width = fmin(text_width(canvas->font, text), fmax(canvas_width - 16, 8));
    const double x = canvas_width - MARGIN - PADDING - width;
    char lines[MAX_NOTICE_LINES][256];
    int count = 0;
    for (; *text != '\0' && count < MAX_NOTICE_LINES; count++) {
        text = wrap(canvas->font, text, width, lines[count], sizeof lines[count]);
    }
    canvas_panel(canvas, x - PADDING, MARGIN, width + 2 * PADDING,
                 count * LEADING + 2 * PADDING - (LEADING - 1), color);
    for (int i = 0; i < count; i++) {
        canvas_text(canvas, x, MARGIN + PADDING + i * LEADING, lines[i], TEXT_COLOR);
    }
}

void draw_hud(const Canvas *canvas, double width, double height, const Session *session) {
    draw_readings(canvas, session);
    if (session->controls.shows[SHOW_HELP]) {
        draw_help(canvas, height, session);
    }
    if (session->notice_seconds > 0) {
        draw_notice(canvas, width, session->notice,
                    session->notice_is_error ? ERROR_COLOR : PANEL_COLOR);
    } else if (session->autopilot.is_active) {
        draw_notice(canvas, width, "Autopilot. Press any key or button to take over", PANEL_COLOR);
    }
}
