/* Shapes that physics engines have and Tread does not. Each C++ adapter includes this header. */
#ifndef TREAD_ADAPTERS_SHAPES_H
#define TREAD_ADAPTERS_SHAPES_H

#include <array>
#include <tread/scene.h>
#include <tread/vector.h>

/* A prism with this many sides stays within 0.5% of a cylinder's radius. */
constexpr size_t DRUM_SIDES = 32;

/* Gives the sink a cylinder or a cone along Y, from the heights and radii of its two ends. */
inline bool give_drum(TreadSink *sink, const TreadBody *body, TreadVec3 scale,
                      const std::array<float, 2> &heights, const std::array<float, 2> &radii) {
    std::array<float, 6 * DRUM_SIDES> points{};
    std::array<uint32_t, 12 * DRUM_SIDES> faces{};
    size_t face = 0;
    const auto add_face = [&](size_t a, size_t b, size_t c) {
        for (const size_t corner : {a, b, c}) {
            faces[face++] = static_cast<uint32_t>(corner % (2 * DRUM_SIDES));
        }
    };
    /* Repeated rotation avoids the C library's trigonometry, whose last bit differs between
     * platforms. */
    constexpr TreadQuat SIDE_ROTATION{0, 0.09801714032956060, 0, 0.99518472667219689};
    TreadVec3 radial{1, 0, 0};
    for (size_t i = 0; i < 2 * DRUM_SIDES; i += 2, radial = tread_rotate(SIDE_ROTATION, radial)) {
        for (size_t end = 0; end < 2; end++) {
            points[3 * (i + end)] = radii[end] * static_cast<float>(radial.x);
            points[3 * (i + end) + 1] = heights[end];
            points[3 * (i + end) + 2] = radii[end] * static_cast<float>(radial.z);
            add_face(end, i + end, i + end + 2);
            add_face(i + end, i + end + 1, i + end + 2);
        }
    }
    const TreadConvex drum{points.data(), faces.data(), 2 * DRUM_SIDES, 4 * DRUM_SIDES, scale, 0};
    return tread_sink_convex(sink, body, &drum);
}

#endif
