#include "base/trig.h"
#include "base/vec.h"

/* Taylor series, for |x| <= pi/4. The terms are paired so that they need not wait on each other. */
static SinCos near_zero(double x) {
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double x8 = x4 * x4;
    const double sin_low = (1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040));
    const double sin_high = (1.0 / 362880 - x2 * (1.0 / 39916800)) +
                            x4 * (1.0 / 6227020800 - x2 * (1.0 / 1307674368000));
    const double cos_low = (1 - x2 * 0.5) + x4 * (1.0 / 24 - x2 * (1.0 / 720));
    const double cos_high =
        (1.0 / 40320 - x2 * (1.0 / 3628800)) + x4 * (1.0 / 479001600 - x2 * (1.0 / 87178291200));
    return (SinCos){x * (sin_low + x8 * sin_high), cos_low + x8 * cos_high};
}

SinCos tr_sin_cos(double radians) {
    if (fabs(radians) > 2 * TREAD_PI) {
        radians = fmod(radians, 2 * TREAD_PI); /* exact, so the same everywhere */
    }
    /* Adding a whole turn first makes the conversion round down for negative angles too. */
    const int quarters = (int)(radians * (2 / TREAD_PI) + 4.5);
    const SinCos rest = near_zero(radians - (quarters - 4) * (TREAD_PI / 2));
    const double wheel[5] = {rest.sin, rest.cos, -rest.sin, -rest.cos, rest.sin};
    return (SinCos){wheel[quarters % 4], wheel[quarters % 4 + 1]};
}
