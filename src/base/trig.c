#include "base/trig.h"
#include "base/vec.h"

/* Evaluates the Taylor series, for |x| <= pi/4. The terms are paired so that the processor can work
 * on several at once. */
static SinCos taylor_sin_cos(double x) {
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
        radians = fmod(radians, 2 * TREAD_PI); /* The result of fmod is exact on every platform. */
    }
    /* Adding a whole turn first makes the conversion round down for negative angles too. */
    const int quarters = (int)(radians * (2 / TREAD_PI) + 4.5);
    const SinCos reduced = taylor_sin_cos(radians - (quarters - 4) * (TREAD_PI / 2));
    const double by_quadrant[5] = {reduced.sin, reduced.cos, -reduced.sin, -reduced.cos,
                                   reduced.sin};
    return (SinCos){by_quadrant[quarters % 4], by_quadrant[quarters % 4 + 1]};
}

/* The result of `remainder` is exact on every platform. */
double tr_wrap_angle(double radians) { return remainder(radians, 2 * TREAD_PI); }

/* Takes x from 0 to 1. Halving the angle twice makes it small enough for a short series. */
static double arctangent(double x) {
    x /= 1 + sqrt(1 + x * x);
    x /= 1 + sqrt(1 + x * x);
    double sum = 0;
    for (int n = 19; n > 0; n -= 2) {
        sum = 1.0 / n - x * x * sum;
    }
    return 4 * x * sum;
}

double tr_atan2(double y, double x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    const double acute =
        fabs(y) <= fabs(x) ? arctangent(fabs(y / x)) : TREAD_PI / 2 - arctangent(fabs(x / y));
    const double angle = x < 0 ? TREAD_PI - acute : acute;
    return y < 0 ? -angle : angle;
}

double tr_decay(double x) {
    const double ln2 = 0.69314718055994530942;
    if (!(x < 40)) {
        return 0; /* The true result is too small to change a sum with 1. */
    }
    const int halvings = (int)(x / ln2);
    const double reduced = x - halvings * ln2;
    double sum = 1;
    for (int n = 16; n > 0; n--) {
        sum = 1 - reduced / n * sum;
    }
    return ldexp(sum, -halvings);
}
