/* Builds and checks the tables that give each tuning field's name, unit and range. */
#ifndef TREAD_BASE_FIELDS_H
#define TREAD_BASE_FIELDS_H

#include "base/status.h"
#include "base/vec.h"

#include <string.h>
#include <tread/controller.h>

/* Makes one TreadField. `section` is the tuning's section in an INI file, such as "walker". */
#define FIELD(Tuning, section, name, unit, min, max, description)                                  \
    {                                                                                              \
#name, unit, description, offsetof(Tuning, name), min, max,                                \
            section "." #name " must be from " #min " to " #max " " unit                           \
    }

/* Check the value's range first, because converting a huge double to an int is undefined. */
static inline bool is_whole(double value) { return (int)value == value; }

/* Returns an error that names the first field that is out of its range. */
static inline TreadStatus check_fields(const void *tuning, const TreadField *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double value;
        memcpy(&value, (const char *)tuning + fields[i].offset, sizeof value);
        if (!within(value, fields[i].min, fields[i].max)) {
            return bad_value(fields[i].range_error);
        }
    }
    return success();
}

#endif
