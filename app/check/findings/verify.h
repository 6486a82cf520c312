/* A finding's script, written and then played back as `tread sim` would. */
#ifndef TREAD_APP_CHECK_FINDINGS_VERIFY_H
#define TREAD_APP_CHECK_FINDINGS_VERIFY_H

#include "check/findings/findings.h"

/* Fills in the finding's script, path and position. If the script does not show the fault, it is
 * removed and the name left empty. Returns false, with a message, if it cannot be written. */
bool verify_finding(Finding *finding, const SearchSetup *setup, Game *game, const char *folder);

#endif
