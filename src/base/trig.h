/* Trigonometry of our own, because the C library's differs between platforms in the last bit. */
#ifndef TREAD_BASE_TRIG_H
#define TREAD_BASE_TRIG_H

typedef struct SinCos {
    double sin, cos;
} SinCos;

/* For any finite angle. Within 1e-14 of the true values up to a few turns. */
SinCos tr_sin_cos(double radians);

/* To between -pi and pi. */
double tr_wrap_angle(double radians);

double tr_atan2(double y, double x);

/* e to the power of -x, for x >= 0: the share of a gap that an exponential approach leaves. */
double tr_decay(double x);

#endif
