/* The person who waits for a search: a bar for them to watch, and their Ctrl-C. */
#ifndef TREAD_APP_CHECK_SEARCH_PROGRESS_H
#define TREAD_APP_CHECK_SEARCH_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

/* From now on Ctrl-C, or a request to terminate, only sets what `is_interrupted` returns. */
void catch_interrupts(void);
bool is_interrupted(void);

/* These draw on standard error, and only if it is a terminal. */
void progress_show(double fraction, size_t places);
void progress_clear(void);

#endif
