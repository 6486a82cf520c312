/* Checks on a walker and its tuning. */
#ifndef TREAD_WALKER_CHECK_H
#define TREAD_WALKER_CHECK_H

#include <tread/walker.h>

/* Checks the state alone, as after decoding. */
TreadStatus tr_walker_check_state(const TreadWalker *walker);

TreadStatus tr_walker_check(const TreadWalker *walker, const TreadWalkerTuning *tuning,
                            TreadQuery *query);

#endif
