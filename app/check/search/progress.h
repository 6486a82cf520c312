/* The search's progress bar, and its handling of Ctrl-C. */
#ifndef TREAD_APP_CHECK_SEARCH_PROGRESS_H
#define TREAD_APP_CHECK_SEARCH_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

/* After this call, SIGINT and SIGTERM only make is_interrupted return true. */
void catch_interrupts(void);
bool is_interrupted(void);

/* The bar is drawn on standard error, and only if standard error is a terminal. */
void progress_show(double fraction, size_t places);
void progress_clear(void);

#endif
