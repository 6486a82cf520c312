/* A sign that stands in a built-in level. */
#ifndef TREAD_APP_LEVELS_LABEL_H
#define TREAD_APP_LEVELS_LABEL_H

#include <tread/base.h>

typedef struct Label {
    const char *text;
    TreadVec3 position;
} Label;

#endif
