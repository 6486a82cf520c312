/* Exports memory allocation, statuses and the small calls that belong to no object. */
#include "glue.h"

#include <stdlib.h>

Io io;

TreadCode js_report(TreadStatus status) {
    io.status = status;
    return status.code;
}

EXPORT(Io *, exchange, (void)) { return &io; }
EXPORT(void *, allocate, (size_t size)) { return calloc(size, 1); }
EXPORT(void, release, (void *memory)) { free(memory); }
EXPORT(void, button_set, (TreadButton * button, bool held)) { tread_button_set(button, held); }
EXPORT(void, default_body, (void)) { io.body = tread_default_body(); }
EXPORT(void, default_filter, (void)) { io.filter = tread_default_filter(); }
EXPORT(void, default_spawn, (void)) { io.spawn = tread_spawn_at(tread_vec3(0, 0, 0)); }
