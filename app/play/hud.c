#include "play/hud.h"
#include "levels/load.h"
#include "play/modes/modes.h"
#include "play/readings.h"
#include "play/session/demos.h"

#include <string.h>

#define PANEL_COLOR 0x141C2AC0U
#define ERROR_COLOR 0x8E1B1BE8U
#define TEXT_COLOR 0xFFFFFFFFU
#define DIM_COLOR 0xA9B8CCFFU
#define KEY_COLOR 0xFFD56AFFU
#define ON_COLOR 0x7CF0A0FFU

/* These sizes are in lines of text. */
#define MARGIN 0.8
#define PADDING 0.6
#define LEADING 1.2
#define KEY_GAP 0.4
#define HINT_GAP 1.4
#define STRIP_HEIGHT 1.6
#define CAPTION_SIZE 1.7

#define MAX_NOTICE_LINES 8

/* The hints take this many rows from the top of a play mode's help. */
#define MAIN_KEY_COUNT 3

/* A canvas with its size, in lines of text. */
typedef struct Screen {
    Canvas canvas;
    double width, height;
} Screen;

static Canvas scaled(const Canvas *canvas, double size) {
    return (Canvas){canvas->batch, canvas->font, canvas->origin, tread_scale(canvas->right, size),
                    tread_scale(canvas->down, size)};
}

/* Returns the same screen, with text that is small enough for `width` by `height` lines of it to
 * fit inside the margins. */
static Screen fitted(const Screen *screen, double width, double height) {
    const double size =
        fmin(1, fmin(screen->width / (width + 2 * MARGIN), screen->height / (height + 2 * MARGIN)));
    return (Screen){scaled(&screen->canvas, size), screen->width / size, screen->height / size};
}

typedef struct TableSize {
    double left_column, width, height;
} TableSize;

static TableSize table_size(Font *font, const HudTable *table, double min_right_width) {
    double left = 0;
    double right = min_right_width;
    for (const HudRow *row = table->rows; row < table->rows + table->count; row++) {
        left = fmax(left, text_width(font, row->left) + 1);
        right = fmax(right, text_width(font, row->right));
    }
    return (TableSize){left, left + right + 2 * PADDING,
                       table->count * LEADING + 2 * PADDING - (LEADING - 1)};
}

static void draw_table(const Canvas *canvas, const HudTable *table, TableSize size, double x,
                       double y, uint32_t left_color) {
    canvas_panel(canvas, x, y, size.width, size.height, PANEL_COLOR);
    for (int i = 0; i < table->count; i++) {
        const HudRow *row = &table->rows[i];
        canvas_text(canvas, x + PADDING, y + PADDING + i * LEADING, row->left, left_color);
        canvas_text(canvas, x + PADDING + size.left_column, y + PADDING + i * LEADING, row->right,
                    row->is_on ? ON_COLOR : TEXT_COLOR);
    }
}

static void draw_readings(const Canvas *canvas, const Session *session, double y) {
    HudTable table = {.count = 0};
    list_all_readings(&table, session);
    draw_table(canvas, &table, table_size(canvas->font, &table, 4.4), MARGIN, y, DIM_COLOR);
}

static HudRow *add_hotkey(HudTable *table, const Session *session, Hotkey which, const char *help) {
    return add_row(table, key_of(&session->controls.input, hotkey_action(which)), "%s", help);
}

/* Draws the body's keys and the playground's side by side, at the bottom of the screen. */
static void draw_help(const Screen *screen, const Session *session) {
    HudTable tables[2] = {{.count = 0}, {.count = 0}};
    play_mode_of(session)->list_help(&tables[0], session);
    for (Hotkey which = 0; which < HOTKEY_COUNT; which++) {
        add_hotkey(&tables[1], session, which, hotkey_help(which, is_car(&session->game)))->is_on =
            which != SHOW_HELP && which < SHOW_COUNT && session->controls.shows[which];
    }
    TableSize left = table_size(screen->canvas.font, &tables[0], 0);
    TableSize right = table_size(screen->canvas.font, &tables[1], 0);
    left.height = right.height = fmax(left.height, right.height);
    const Screen sheet = fitted(screen, left.width + right.width, left.height);
    const double x = (sheet.width - left.width - right.width) / 2;
    const double y = sheet.height - MARGIN - left.height;
    draw_table(&sheet.canvas, &tables[0], left, x, y, KEY_COLOR);
    draw_table(&sheet.canvas, &tables[1], right, x + left.width, y, KEY_COLOR);
}

/* A strip is some rows of a table, written one after another on a single line. */
static double strip_width(Font *font, const HudRow *rows, int count) {
    double width = 2 * PADDING - HINT_GAP;
    for (const HudRow *row = rows; row < rows + count; row++) {
        width += text_width(font, row->left) + KEY_GAP + text_width(font, row->right) + HINT_GAP;
    }
    return width;
}

static void draw_strip(const Screen *screen, const HudRow *rows, int count, double y) {
    const Canvas *canvas = &screen->canvas;
    const double width = strip_width(canvas->font, rows, count);
    double x = (screen->width - width) / 2;
    canvas_panel(canvas, x, y, width, STRIP_HEIGHT, PANEL_COLOR);
    x += PADDING;
    y += (STRIP_HEIGHT - 1) / 2;
    for (const HudRow *row = rows; row < rows + count; row++) {
        canvas_text(canvas, x, y, row->left, KEY_COLOR);
        x += text_width(canvas->font, row->left) + KEY_GAP;
        canvas_text(canvas, x, y, row->right, TEXT_COLOR);
        x += text_width(canvas->font, row->right) + HINT_GAP;
    }
}

static void list_hints(HudTable *table, const Session *session) {
    const Settings *settings = &session->game.settings;
    if (session->autopilot.is_active) {
        add_row(table, "Any key", "Take over");
    } else if (session->playback.script == NULL) {
        play_mode_of(session)->list_help(table, session);
        table->count = MAIN_KEY_COUNT;
    }
    if (session_can_change_demo(session)) {
        char help[sizeof table->rows->right];
        snprintf(help, sizeof help, "Next: %s", demo_after(settings)->name);
        add_hotkey(table, session, DO_NEXT, is_level_file(settings) ? "Next body" : help);
    }
    add_hotkey(table, session, SHOW_HELP, "All keys");
}

/* Draws the few keys that a newcomer needs on one line, or on two in a narrow window. */
static void draw_hints(const Screen *screen, const Session *session) {
    HudTable table = {.count = 0};
    list_hints(&table, session);
    Font *font = screen->canvas.font;
    const bool wraps = table.count > MAIN_KEY_COUNT &&
                       strip_width(font, table.rows, table.count) + 2 * MARGIN > screen->width;
    const int first = wraps ? MAIN_KEY_COUNT : 0;
    const double width = fmax(strip_width(font, table.rows, first),
                              strip_width(font, table.rows + first, table.count - first));
    const Screen strip = fitted(screen, width, 0);
    const double y = strip.height - MARGIN - STRIP_HEIGHT;
    draw_strip(&strip, table.rows + first, table.count - first, y);
    if (wraps) {
        draw_strip(&strip, table.rows, first, y - STRIP_HEIGHT);
    }
}

/* Says what the autopilot is showing, in the top left corner. Returns the y of the space below. */
static double draw_caption(const Canvas *canvas, const Demo *demo, const Shot *shot) {
    const char *caption = shot != NULL ? shot->caption : demo->caption;
    const double width = fmax(text_width(canvas->font, demo->title),
                              CAPTION_SIZE * text_width(canvas->font, caption));
    const double height = LEADING + CAPTION_SIZE + 2 * PADDING;
    const double inset = MARGIN + PADDING;
    const Canvas large = scaled(canvas, CAPTION_SIZE);
    canvas_panel(canvas, MARGIN, MARGIN, width + 2 * PADDING, height, PANEL_COLOR);
    canvas_text(canvas, inset, inset, demo->title, KEY_COLOR);
    canvas_text(&large, inset / CAPTION_SIZE, (inset + LEADING) / CAPTION_SIZE, caption,
                TEXT_COLOR);
    return MARGIN + height + PADDING;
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
    const Screen screen = {*canvas, width, height};
    const Autopilot *autopilot = &session->autopilot;
    const Demo *demo = autopilot->is_active ? demo_of(&session->game.settings) : NULL;
    const double y = demo != NULL
                         ? draw_caption(canvas, demo, autopilot_shot(autopilot, &session->game))
                         : MARGIN;
    /* A demo needs no readings, except for a race's lap times and places. */
    if (demo == NULL || is_car(&session->game)) {
        draw_readings(canvas, session, y);
    }
    if (session->controls.shows[SHOW_HELP]) {
        draw_help(&screen, session);
    } else if (session->controls.shows_hints) {
        draw_hints(&screen, session);
    }
    if (session->notice_seconds > 0) {
        draw_notice(canvas, width, session->notice,
                    session->notice_is_error ? ERROR_COLOR : PANEL_COLOR);
    }
}
