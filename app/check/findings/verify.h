/* Verifies a finding by writing its script and replaying the file as `tread sim` would. */
#ifndef TREAD_APP_CHECK_FINDINGS_VERIFY_H
#define TREAD_APP_CHECK_FINDINGS_VERIFY_H

#include "check/findings/findings.h"

/* Fills in the finding's script name, path and position. If the replay does not show the finding,
 * the file is removed and the name is left empty. Returns false, with a message, if the file cannot
 * be written. */
bool verify_finding(Finding *finding, const SearchSetup *setup, Game *game, const char *folder);

#endif
