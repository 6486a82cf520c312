/* Two columns of text, for the corner of the window. */
#ifndef TREAD_APP_PLAY_MODES_HUD_TABLE_H
#define TREAD_APP_PLAY_MODES_HUD_TABLE_H

#include <tread/input.h>

#define MAX_HUD_ROWS 24

typedef struct HudRow {
    char left[64], right[64];
    bool is_on;
} HudRow;

typedef struct HudTable {
    HudRow rows[MAX_HUD_ROWS];
    int count;
} HudTable;

/* The format gives its right side. */
__attribute__((format(printf, 3, 4))) HudRow *add_row(HudTable *table, const char *left,
                                                      const char *format, ...);

/* A row for several actions, whose list ends with NULL. */
void add_keys(HudTable *table, const TreadInput *input, const char *const *actions,
              const char *help);

/* The first control that is bound to an action. */
const char *key_of(const TreadInput *input, const char *action);

#endif
