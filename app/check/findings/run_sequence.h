/* The way from the spawn to a finding. */
#ifndef TREAD_APP_CHECK_FINDINGS_RUN_SEQUENCE_H
#define TREAD_APP_CHECK_FINDINGS_RUN_SEQUENCE_H

#include "check/findings/findings.h"

/* The search got there in many short hops. This straightens them as far as the same thing still
 * happens, and fills in the finding's route. */
void find_run_sequence(Finding *finding, const ReachGraph *graph, Worker *worker);

/* How far from a finding's position its route may end, in metres. */
double replay_tolerance(const SearchSetup *setup);

#endif
