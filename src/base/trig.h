/* Trigonometry of our own, because the C library's differs between platforms in the last bit. */
#ifndef TREAD_BASE_TRIG_H
#define TREAD_BASE_TRIG_H

typedef struct SinCos {
    double sin, cos;
} SinCos;

/* For any finite angle. Within 1e-14 of the true values up to a few turns. */
SinCos tr_sin_cos(double radians);

#endif
