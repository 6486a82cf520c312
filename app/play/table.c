#include "play/table.h"

#include <stdarg.h>
#include <stdio.h>

Row *add_row(Table *table, const char *left, const char *format, ...) {
    Row *row = &table->rows[table->count++];
    va_list arguments;
    va_start(arguments, format);
    *row = (Row){.is_on = false};
    snprintf(row->left, sizeof row->left, "%s", left);
    vsnprintf(row->right, sizeof row->right, format, arguments);
    va_end(arguments);
    return row;
}

const char *key_of(const TreadInput *input, const char *action) {
    const TreadAction *found = tread_input_action(input, action);
    return found->control_count > 0 ? tread_control_name(found->controls[0]) : "-";
}
