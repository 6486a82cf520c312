#ifndef TREAD_WALKER_CHECK_H
#define TREAD_WALKER_CHECK_H

#include <tread/walker.h>

/* What a step asks of the state alone. */
TreadStatus tr_walker_check_state(const TreadWalker *walker);

#endif
