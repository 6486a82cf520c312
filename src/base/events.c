#include "base/events.h"

#define NAME_CASE(event, name)                                                                     \
    case event:                                                                                    \
        return name;

/* The switch has no default, so the compiler reports an event that is missing from the list. */
const char *tread_event_name(TreadEvent event) {
    switch (event) { EVENTS(NAME_CASE) }
    return NULL;
}
