/* The character that a figure or a follow camera shows. */
#ifndef TREAD_VIEW_SUBJECT_H
#define TREAD_VIEW_SUBJECT_H

#include "base/vec.h"

#include <tread/figure.h>

/* Validates all of a subject but its motion, which tr_update_eye validates. */
TreadStatus tr_check_subject(const TreadSubject *subject);

/* Returns how far the collider of the platform under the subject is ahead of where this frame draws
 * it. A query sees a platform as it is after the last tick. */
Vec3 tr_platform_lead(const TreadSubject *subject, const TreadClock *clock);

#endif
