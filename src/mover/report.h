/* Writes the report of a move that is over. */
#ifndef TREAD_MOVER_REPORT_H
#define TREAD_MOVER_REPORT_H

#include "mover/context.h"
#include "mover/move/hit_log.h"

/* `before` is the mover as it was after its ride, and `displacement` is what the move asked for. */
TreadStatus tr_write_report(const MoverContext *context, const TreadMover *before,
                            Vec3 displacement, const HitLog *log, TreadReport *report);

#endif
