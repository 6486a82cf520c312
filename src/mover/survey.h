/* What moves near a body in this tick. */
#ifndef TREAD_MOVER_SURVEY_H
#define TREAD_MOVER_SURVEY_H

#include "collide/query.h"

typedef struct Survey {
    double fastest; /* m in this tick: no part of any body in the region goes farther */
    bool has_carrier;
    TreadBody carrier;
} Survey;

/* The rider is within `extent` of the centre of the region. */
TreadStatus tr_survey(TreadQuery *query, const Region *region, double extent, TreadBodyId carrier,
                      Survey *survey);

#endif
