#include "play/hud.h"
#include "player.h"
#include "trace.h"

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

#define MAX_ROWS 20
#define MAX_NOTICE_LINES 8

typedef struct Row {
    char left[64], right[64];
    bool is_on;
} Row;

typedef struct Table {
    Row rows[MAX_ROWS];
    int count;
} Table;

static Row *add_row(Table *table, const char *left, const char *right) {
    Row *row = &table->rows[table->count++];
    snprintf(row->left, sizeof row->left, "%s", left);
    snprintf(row->right, sizeof row->right, "%s", right);
    return row;
}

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

static void describe_ground(const Game *game, char *text, size_t size) {
    const TreadWalker *walker = &game->walker;
    const TreadMover *mover = &walker->mover;
    const TreadContact ground = player_of(game).ground;
    if (mover->crush.is_crushed || walker->gait != TREAD_WALKING) {
        snprintf(text, size, "%s", mover->crush.is_crushed ? "crushed" : gait_name(walker->gait));
    } else if (!ground.touching || mover->wedged) {
        snprintf(text, size, "%s", mover->wedged ? "wedged" : "in the air");
    } else {
        snprintf(text, size, "slope %.0f",
                 acos(fmin(is_hover(game) ? ground.normal.y : mover->ground_face.y, 1)) /
                     TREAD_DEGREES);
    }
}

static void draw_readings(const Page *page, const Session *session) {
    const TreadVec3 velocity = player_of(&session->game).velocity;
    Table table = {.count = 0};
    Row *row = add_row(&table, "Speed", "");
    snprintf(row->right, sizeof row->right, "%.2f m/s", hypot(velocity.x, velocity.z));
    row = add_row(&table, "Ground", "");
    describe_ground(&session->game, row->right, sizeof row->right);
    row = add_row(&table, "Step cost", "");
    snprintf(row->right, sizeof row->right, "%.1f us", session->step_seconds * 1e6);
    draw_table(page, &table, MARGIN, 4.4);
}

static const char *key_of(const TreadInput *input, const char *name) {
    const TreadAction *action = tread_input_action(input, name);
    return action->control_count > 0 ? tread_control_name(action->controls[0]) : "-";
}

static void draw_help(const Page *page, double height, const Session *session) {
    const Controls *controls = &session->controls;
    const TreadInput *input = &controls->input;
    Table table = {.count = 0};
    Row *row = add_row(&table, "", "Move");
    snprintf(row->left, sizeof row->left, "%s %s %s %s", key_of(input, "forward"),
             key_of(input, "left"), key_of(input, "back"), key_of(input, "right"));
    add_row(&table, input->mouse_captured ? "Escape" : "Click",
            input->mouse_captured ? "Free the mouse" : "Look with the mouse");
    add_row(&table, key_of(input, "jump"), "Jump");
    add_row(&table, key_of(input, "sprint"), "Sprint");
    add_row(&table, key_of(input, "crouch"), "Crouch");
    if (session->game.props.physics != NULL) {
        add_row(&table, key_of(input, "grab"), "Grab or drop");
        add_row(&table, key_of(input, "throw"), "Throw");
    }
    if (!is_hover(&session->game) && session->game.settings.tunings.walker.dash_distance > 0) {
        add_row(&table, key_of(input, "dash"), "Dash");
    }
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        add_row(&table, key_of(input, switch_action(which)), switch_help(which))->is_on =
            which != SHOW_HELP && which < SHOW_COUNT && controls->shows[which];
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
