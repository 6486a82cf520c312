/* Making, validating and measuring convex shapes. */
#include "collide/convex.h"
#include "collide/hull.h"

TreadConvex tread_box(TreadVec3 size) {
    static const float corners[] = {-0.5F, -0.5F, -0.5F, 0.5F,  -0.5F, -0.5F, -0.5F, 0.5F,
                                    -0.5F, 0.5F,  0.5F,  -0.5F, -0.5F, -0.5F, 0.5F,  0.5F,
                                    -0.5F, 0.5F,  -0.5F, 0.5F,  0.5F,  0.5F,  0.5F,  0.5F};
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    return (TreadConvex){corners, faces, 8, 12, size, 0};
}

TreadConvex tread_sphere(double radius) {
    static const float centre[] = {0, 0, 0};
    static const uint32_t face[] = {0, 0, 0};
    return (TreadConvex){centre, face, 1, 1, vec_all(1), radius};
}

TreadConvex tread_capsule(double radius, double height) {
    static const float ends[] = {0, -0.5F, 0, 0, 0.5F, 0};
    static const uint32_t face[] = {0, 1, 1};
    return (TreadConvex){ends, face, 2, 1, vec(1, height - 2 * radius, 1), radius};
}

TreadConvex tread_hull(const float *points, uint32_t point_count) {
    return (TreadConvex){points, NULL, point_count, 0, vec_all(1), 0};
}

TreadStatus tr_check_points(const float *points, size_t count) {
    if (count > 0) {
        REQUIRE(points);
    }
    for (size_t i = 0; i < count; i++) {
        if (!vec_is_valid(vec_load(points + 3 * i))) {
            return bad_geometry(i, "a vertex" MUST_BE_FINITE);
        }
    }
    return success();
}

static TreadStatus check_faces(const TreadConvex *convex) {
    if (convex->face_count > MAX_HULL_FACES) {
        return failure(TREAD_LIMIT, "a convex shape has more than the limit of 10 million faces");
    }
    if (convex->face_count > 0) {
        REQUIRE(convex->faces);
    }
    for (size_t i = 0; i < 3 * (size_t)convex->face_count; i++) {
        if (convex->faces[i] >= convex->point_count) {
            return bad_geometry(i, "a convex shape's face has an index beyond its last point");
        }
    }
    return success();
}

TreadStatus tr_check_convex(const TreadConvex *convex) {
    REQUIRE(convex);
    if (convex->point_count == 0) {
        return bad_value("a convex shape needs at least one point");
    }
    if (convex->point_count > MAX_HULL_POINTS) {
        return failure(TREAD_LIMIT, "a convex shape has more than the limit of 65,536 points");
    }
    if (!within(convex->radius, 0, 1e3)) {
        return bad_value("a convex shape's radius must be from 0 to the limit of 1,000 m");
    }
    if (!vec_less_equal(vec_all(0), convex->scale) ||
        !vec_less_equal(convex->scale, vec_all(1e6))) {
        return bad_value("a convex shape's size or scale must be from 0 to the limit of 1e6; "
                         "a capsule's height must be at least twice its radius");
    }
    TRY(tr_check_points(convex->points, convex->point_count));
    return check_faces(convex);
}

static Vec3 face_corner(const TreadConvex *convex, size_t index) {
    return vec_mul(vec_load(convex->points + 3 * (size_t)convex->faces[index]), convex->scale);
}

TreadStatus tread_convex_measure(const TreadConvex *convex, double *volume, TreadVec3 *centre) {
    REQUIRE(volume);
    REQUIRE(centre);
    TRY(tr_check_convex(convex));
    TreadAllocator allocator;
    TRY(tr_choose_allocator(NULL, &allocator));
    TreadConvex with_faces = *convex;
    Buffer scratch = {0};
    if (with_faces.face_count == 0 && !tr_find_faces(&with_faces, &scratch, &allocator)) {
        tr_buffer_release(&scratch, &allocator);
        return no_memory();
    }
    /* Each face makes a tetrahedron with one corner of the hull. */
    const Vec3 apex = face_corner(&with_faces, 0);
    Vec3 moment = vec_all(0);
    *volume = 0;
    for (size_t i = 0; i < 3 * (size_t)with_faces.face_count; i += 3) {
        const Vec3 a = vec_sub(face_corner(&with_faces, i), apex);
        const Vec3 b = vec_sub(face_corner(&with_faces, i + 1), apex);
        const Vec3 c = vec_sub(face_corner(&with_faces, i + 2), apex);
        const double tetrahedron_volume = fabs(vec_dot(a, vec_cross(b, c))) / 6;
        *volume += tetrahedron_volume;
        moment = vec_add_scaled(moment, vec_add(vec_add(a, b), c), tetrahedron_volume / 4);
    }
    *centre = vec_add_scaled(apex, moment, *volume > 0 ? 1 / *volume : 0);
    tr_buffer_release(&scratch, &allocator);
    return success();
}
