/* Finds a short sequence of runs from the spawn to a finding. */
#ifndef TREAD_APP_CHECK_FINDINGS_RUN_SEQUENCE_H
#define TREAD_APP_CHECK_FINDINGS_RUN_SEQUENCE_H

#include "check/findings/findings.h"

/* Fills in the finding's sequence. The search reached the finding in many short hops, and these are
 * replaced by straight runs wherever the outcome stays the same. */
void find_run_sequence(Finding *finding, const ReachGraph *graph, Worker *worker);

/* Returns how far from a finding's position its sequence may end, in m. */
double replay_tolerance(const SearchSetup *setup);

#endif
