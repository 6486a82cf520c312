/* Checks the API of release 0.1.0's tread/box3d.h. */
#include "types.h"

#include <tread/box3d.h>

TYPE(TreadCompoundOf);
FUNCTION(tread_box3d_wrap,
         TreadStatus (*)(b3WorldId world, TreadCompoundOf *compound_of, TreadEngine **engine));
FUNCTION(tread_box3d_id, TreadBodyId (*)(b3BodyId body));
