/* The demos: the pairs of a built-in level and a body that one key goes through. */
#ifndef TREAD_APP_PLAY_SESSION_DEMOS_H
#define TREAD_APP_PLAY_SESSION_DEMOS_H

#include "settings/settings.h"

typedef struct Demo {
    const char *level;
    ControllerKind controller;
    const char *name;    /* A word or two, for the hint of what comes next. */
    const char *title;   /* What is played. */
    const char *caption; /* What the autopilot shows there. */
} Demo;

/* Returns the demo that the settings play, or NULL. */
const Demo *demo_of(const Settings *settings);

/* Returns the demo after that one, or the first if the settings play none. */
const Demo *demo_after(const Settings *settings);

#endif
