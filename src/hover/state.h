/* The check on a hover character's state. */
#ifndef TREAD_HOVER_STATE_H
#define TREAD_HOVER_STATE_H

#include <tread/hover.h>

TreadStatus tr_hover_check_state(const TreadHover *hover);

#endif
