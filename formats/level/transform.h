/* Affine transforms, in doubles. */
#ifndef TREAD_FORMATS_LEVEL_TRANSFORM_H
#define TREAD_FORMATS_LEVEL_TRANSFORM_H

#include <tread/vector.h>

/* The top three rows of a 4 by 4 matrix. */
typedef struct Transform {
    double rows[3][4];
} Transform;

static inline Transform identity_transform(void) {
    return (Transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

/* Returns the transformed X, Y or Z axis for k = 0 to 2, and the translation for k = 3. */
static inline TreadVec3 column_of(const Transform *transform, int k) {
    return tread_vec3(transform->rows[0][k], transform->rows[1][k], transform->rows[2][k]);
}

static inline TreadVec3 transform_point(const Transform *transform, TreadVec3 p) {
    double result[3];
    for (int i = 0; i < 3; i++) {
        const double *row = transform->rows[i];
        result[i] = row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
    }
    return tread_vec3(result[0], result[1], result[2]);
}

static inline bool is_mirroring(const Transform *transform) {
    return tread_dot(column_of(transform, 0),
                     tread_cross(column_of(transform, 1), column_of(transform, 2))) < 0;
}

static inline bool has_translation(const Transform *transform) {
    return tread_length(column_of(transform, 3)) != 0;
}

static inline Transform transform_mul(const Transform *outer, const Transform *inner) {
    Transform result;
    for (int i = 0; i < 3; i++) {
        const double *row = outer->rows[i];
        for (int k = 0; k < 4; k++) {
            result.rows[i][k] = row[0] * inner->rows[0][k] + row[1] * inner->rows[1][k] +
                                row[2] * inner->rows[2][k];
        }
        result.rows[i][3] += row[3];
    }
    return result;
}

#endif
