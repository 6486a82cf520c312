#include "play/modes/hud_table.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

HudRow *add_row(HudTable *table, const char *left, const char *format, ...) {
    HudRow *row = &table->rows[table->count++];
    va_list arguments;
    va_start(arguments, format);
    *row = (HudRow){.is_on = false};
    snprintf(row->left, sizeof row->left, "%s", left);
    vsnprintf(row->right, sizeof row->right, format, arguments);
    va_end(arguments);
    return row;
}

const char *key_of(const TreadInput *input, const char *action) {
    const TreadAction *found = tread_input_action(input, action);
    return found->control_count > 0 ? tread_control_name(found->controls[0]) : "-";
}

void add_keys(HudTable *table, const TreadInput *input, const char *const *actions,
              const char *help) {
    HudRow *row = add_row(table, "", "%s", help);
    for (const char *const *action = actions; *action != NULL; action++) {
        const size_t used = strlen(row->left);
        snprintf(row->left + used, sizeof row->left - used, "%s%s", used > 0 ? " " : "",
                 key_of(input, *action));
    }
}
