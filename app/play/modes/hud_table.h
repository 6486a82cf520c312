/* A two-column table of text for the HUD. */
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

/* Adds a row. The format and its arguments give the right column. */
__attribute__((format(printf, 3, 4))) HudRow *add_row(HudTable *table, const char *left,
                                                      const char *format, ...);

/* Adds one row that shows the keys of several actions. The list of actions ends with NULL. */
void add_keys(HudTable *table, const TreadInput *input, const char *const *actions,
              const char *help);

/* Returns the name of the first control that is bound to an action, or "-". */
const char *key_of(const TreadInput *input, const char *action);

#endif
