/* Shapes that engines have and Tread does not. Part of each C++ adapter. */
#ifndef TREAD_ADAPTERS_SHAPES_H
#define TREAD_ADAPTERS_SHAPES_H

#include <array>
#include <tread/scene.h>
#include <tread/vector.h>

/* A prism of this many sides lies within 0.5% of a round one's radius. */
constexpr size_t DRUM_SIDES = 32;

/* A cylinder or a cone, along Y. */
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
    /* Turning by sums keeps the C library's trigonometry, and so its last bit, out of it. */
    constexpr TreadQuat SIDE{0, 0.09801714032956060, 0, 0.99518472667219689};
    TreadVec3 way{1, 0, 0};
    for (size_t i = 0; i < 2 * DRUM_SIDES; i += 2, way = tread_rotate(SIDE, way)) {
        for (size_t end = 0; end < 2; end++) {
            points[3 * (i + end)] = radii[end] * static_cast<float>(way.x);
            points[3 * (i + end) + 1] = heights[end];
            points[3 * (i + end) + 2] = radii[end] * static_cast<float>(way.z);
            add_face(end, i + end, i + end + 2);
            add_face(i + end, i + end + 1, i + end + 2);
        }
    }
    const TreadConvex drum{points.data(), faces.data(), 2 * DRUM_SIDES, 4 * DRUM_SIDES, scale, 0};
    return tread_sink_convex(sink, body, &drum);
}

#endif
