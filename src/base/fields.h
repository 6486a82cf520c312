/* Tables that describe a tuning's fields. */
#ifndef TREAD_BASE_FIELDS_H
#define TREAD_BASE_FIELDS_H

#include "base/status.h"
#include "base/vec.h"

#include <string.h>
#include <tread/controller.h>

/* The npm package keeps these words in its JavaScript, which refuses a value before the core can.
 */
#ifdef TREAD_FIELDS_WITHOUT_WORDS
#define FIELD(Tuning, section, name, unit, min, max, description)                                  \
    { NULL, NULL, NULL, offsetof(Tuning, name), min, max, "a field of " section " is out of range" }
#else
#define FIELD(Tuning, section, name, unit, min, max, description)                                  \
    {                                                                                              \
#name, unit, description, offsetof(Tuning, name), min, max,                                \
            section "." #name " must be from " #min " to " #max " " unit                           \
    }
#endif

static inline bool is_whole(double in_range) { return (int)in_range == in_range; }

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
