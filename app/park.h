/* The built-in level: a lap of stations that each test one thing. */
#ifndef TREAD_APP_PARK_H
#define TREAD_APP_PARK_H

#include <tread/level.h>

bool park_create(TreadLevel **level, TreadError *error);

#endif
