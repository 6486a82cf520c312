#include "play/hud.h"
#include "play/modes/modes.h"

#include <string.h>

#define PANEL_COLOR 0x141C2AC0U
#define ERROR_COLOR 0x8E1B1BE8U
#define TEXT_COLOR 0xFFFFFFFFU
#define QUIET_COLOR 0xA9B8CCFFU
#define ON_COLOR 0x7CF0A0FFU

/* In lines of text. */
#define MARGIN 0.8
#define PADDING 0.6
#define LEADING 1.2

#define MAX_NOTICE_LINES 8

static double table_height(const Table *table) {
    return table->count * LEADING + 2 * PADDING - (LEADING - 1);
}

static void draw_table(const Page *page, const Table *table, double y, double least_right) {
    double left = 0;
    double right = least_right;
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        left = fmax(left, text_width(page->font, row->left) + 1);
        right = fmax(right, text_width(page->font, row->right));
    }
    page_panel(page, MARGIN, y, left + right + 2 * PADDING, table_height(table), PANEL_COLOR);
    for (int i = 0; i < table->count; i++) {
        const Row *row = &table->rows[i];
        page_text(page, MARGIN + PADDING, y + PADDING + i * LEADING, row->left, QUIET_COLOR);
        page_text(page, MARGIN + PADDING + left, y + PADDING + i * LEADING, row->right,
                  row->is_on ? ON_COLOR : TEXT_COLOR);
    }
}

static void draw_readings(const Page *page, const Session *session) {
    const TreadVec3 velocity = player_of(&session->game).velocity;
    Table table = {.count = 0};
    add_row(&table, "Speed", "%.2f m/s", hypot(velocity.x, velocity.z));
    manner_of(session)->describe(&table, session);
    add_row(&table, "Step cost", "%.1f us", session->step_seconds * 1e6);
    draw_table(page, &table, MARGIN, 4.4);
}

static void draw_help(const Page *page, double height, const Session *session) {
    const Controls *controls = &session->controls;
    Table table = {.count = 0};
    manner_of(session)->list_keys(&table, session);
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        add_row(&table, key_of(&controls->input, switch_action(which)), "%s",
                switch_help(which, is_car(&session->game)))
            ->is_on = which != SHOW_HELP && which < SHOW_COUNT && controls->shows[which];
    }
    draw_table(page, &table, height - MARGIN - table_height(&table), 0);
}

/* Copies as much of the text as fits into `line`, up to a space if it can, and returns the rest. */
static const char *wrap(const Font *font, const char *text, double width, char *line, size_t size) {
    size_t length = (size_t)snprintf(line, size, "%s", text);
    length = length < size ? length : size - 1;
    while (length > 1 && text_width(font, line) > width) {
        const char *space = strrchr(line, ' ');
        length = space != NULL && space > line ? (size_t)(space - line) : length - 1;
        line[length] = '\0';
    }
    return text + length + (text[length] == ' ');
}

/* In the top right corner. */
static void draw_notice(const Page *page, double page_width, const char *text, uint32_t color) {
    const double width = fmin(text_width(page->font, text), fmax(page_width - 16, 8));
    const double x = page_width - MARGIN - PADDING - width;
    char lines[MAX_NOTICE_LINES][256];
    int count = 0;
    for (; *text != '\0' && count < MAX_NOTICE_LINES; count++) {
        text = wrap(page->font, text, width, lines[count], sizeof lines[count]);
    }
    page_panel(page, x - PADDING, MARGIN, width + 2 * PADDING,
               count * LEADING + 2 * PADDING - (LEADING - 1), color);
    for (int i = 0; i < count; i++) {
        page_text(page, x, MARGIN + PADDING + i * LEADING, lines[i], TEXT_COLOR);
    }
}

void hud_write(const Page *page, double width, double height, const Session *session) {
    draw_readings(page, session);
    if (session->controls.shows[SHOW_HELP]) {
        draw_help(page, height, session);
    }
    if (session->notice_seconds > 0) {
        draw_notice(page, width, session->notice,
                    session->notice_is_error ? ERROR_COLOR : PANEL_COLOR);
    } else if (session->driver.is_driving) {
        draw_notice(page, width, "Autopilot. Press any key or button to take over", PANEL_COLOR);
    }
}
