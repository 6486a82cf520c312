/* Eight vectors or boxes at once. Include the header of one instruction set first. */
#ifndef TREAD_BASE_LANES_VECTORS_H
#define TREAD_BASE_LANES_VECTORS_H

/* Marks the small parts of a kernel, which are forced inline so that their operands stay in
 * registers. */
#ifndef LANE_FUNCTION
#if defined(__GNUC__)
#define LANE_FUNCTION static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define LANE_FUNCTION static __forceinline
#else
#define LANE_FUNCTION static inline
#endif
#endif

typedef struct V8 {
    F8 x, y, z;
} V8;

LANE_FUNCTION F8 f8_abs(F8 a) { return f8_max(a, f8_sub(f8(0), a)); }
LANE_FUNCTION F8 f8_clamp(F8 a, F8 low, F8 high) { return f8_min(f8_max(a, low), high); }

/* Gives -1 in the lanes where `a` is negative, and 1 in the others. */
LANE_FUNCTION F8 f8_sign(F8 a) { return f8_select(f8_less(a, f8(0)), f8(-1), f8(1)); }

LANE_FUNCTION V8 v8(const float *p) { return (V8){f8(p[0]), f8(p[1]), f8(p[2])}; }
LANE_FUNCTION V8 v8_all(F8 a) { return (V8){a, a, a}; }

/* Loads eight x, eight y and eight z, from three arrays that start `spacing` floats apart. */
LANE_FUNCTION V8 v8_load(const float *p, size_t spacing) {
    return (V8){f8_load(p), f8_load(p + spacing), f8_load(p + 2 * spacing)};
}

LANE_FUNCTION void v8_store(float *p, size_t spacing, V8 a) {
    f8_store(p, a.x);
    f8_store(p + spacing, a.y);
    f8_store(p + 2 * spacing, a.z);
}

LANE_FUNCTION V8 v8_add(V8 a, V8 b) {
    return (V8){f8_add(a.x, b.x), f8_add(a.y, b.y), f8_add(a.z, b.z)};
}
LANE_FUNCTION V8 v8_sub(V8 a, V8 b) {
    return (V8){f8_sub(a.x, b.x), f8_sub(a.y, b.y), f8_sub(a.z, b.z)};
}
LANE_FUNCTION V8 v8_min(V8 a, V8 b) {
    return (V8){f8_min(a.x, b.x), f8_min(a.y, b.y), f8_min(a.z, b.z)};
}
LANE_FUNCTION V8 v8_max(V8 a, V8 b) {
    return (V8){f8_max(a.x, b.x), f8_max(a.y, b.y), f8_max(a.z, b.z)};
}
LANE_FUNCTION V8 v8_scale(V8 a, F8 s) {
    return (V8){f8_mul(a.x, s), f8_mul(a.y, s), f8_mul(a.z, s)};
}
LANE_FUNCTION V8 v8_add_scaled(V8 a, V8 b, F8 s) { return v8_add(a, v8_scale(b, s)); }

LANE_FUNCTION V8 v8_select(M8 m, V8 yes, V8 no) {
    return (V8){f8_select(m, yes.x, no.x), f8_select(m, yes.y, no.y), f8_select(m, yes.z, no.z)};
}

/* The dot and cross products of the horizontal parts, where Y is up. */
LANE_FUNCTION F8 v8_horizontal_dot(V8 a, V8 b) {
    return f8_add(f8_mul(a.x, b.x), f8_mul(a.z, b.z));
}
LANE_FUNCTION F8 v8_horizontal_cross(V8 a, V8 b) {
    return f8_sub(f8_mul(a.z, b.x), f8_mul(a.x, b.z));
}

LANE_FUNCTION F8 v8_dot(V8 a, V8 b) { return f8_add(v8_horizontal_dot(a, b), f8_mul(a.y, b.y)); }

LANE_FUNCTION V8 v8_cross(V8 a, V8 b) {
    return (V8){f8_sub(f8_mul(a.y, b.z), f8_mul(a.z, b.y)), v8_horizontal_cross(a, b),
                f8_sub(f8_mul(a.x, b.y), f8_mul(a.y, b.x))};
}

LANE_FUNCTION M8 v8_less_equal(V8 a, V8 b) {
    return m8_and(m8_and(f8_less_equal(a.x, b.x), f8_less_equal(a.y, b.y)),
                  f8_less_equal(a.z, b.z));
}

typedef struct Box8 {
    V8 min, max;
} Box8;

LANE_FUNCTION M8 box8_overlaps(Box8 a, Box8 b) {
    return m8_and(v8_less_equal(a.min, b.max), v8_less_equal(b.min, a.max));
}

/* Returns the distance between two intervals, or 0 if they overlap. */
LANE_FUNCTION F8 interval_gap(F8 min, F8 max, F8 other_min, F8 other_max) {
    return f8_max(f8_max(f8_sub(min, other_max), f8_sub(other_min, max)), f8(0));
}

LANE_FUNCTION V8 box8_gap(Box8 a, Box8 b) {
    return (V8){interval_gap(a.min.x, a.max.x, b.min.x, b.max.x),
                interval_gap(a.min.y, a.max.y, b.min.y, b.max.y),
                interval_gap(a.min.z, a.max.z, b.min.z, b.max.z)};
}

#endif
