/* Tread has its own trigonometry, because the C library's differs between platforms in the last
 * bit. */
#ifndef TREAD_BASE_TRIG_H
#define TREAD_BASE_TRIG_H

typedef struct SinCos {
    double sin, cos;
} SinCos;

/* Takes any finite angle. The error is under 1e-14 for angles of up to a few turns. */
SinCos tr_sin_cos(double radians);

/* Wraps an angle to between -pi and pi. */
double tr_wrap_angle(double radians);

double tr_atan2(double y, double x);

/* Returns exp(-x), for x >= 0: the fraction of a difference that exponential smoothing leaves. */
double tr_decay(double x);

#endif
