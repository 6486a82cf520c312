/* Reads the command line of `tread check`. */
#ifndef TREAD_APP_CHECK_REQUEST_H
#define TREAD_APP_CHECK_REQUEST_H

#include "check/report/report.h"

/* Fills in the settings, and the report's folder, search options and ignored kinds. A failure is
 * printed. */
bool read_request(const Options *options, Settings *settings, Report *report);

#endif
