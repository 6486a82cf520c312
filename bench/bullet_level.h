/* A level as a shape in Bullet. */
#ifndef TREAD_BENCH_BULLET_LEVEL_H
#define TREAD_BENCH_BULLET_LEVEL_H

#include "bench.h"

#include <btBulletCollisionCommon.h>

inline btVector3 to_bullet(TreadVec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

class BulletLevel {
public:
    explicit BulletLevel(const Level &level)
        : vertices(level.vertices), indices(level.indices.begin(), level.indices.end()),
          triangles(static_cast<int>(indices.size() / 3), indices.data(), 3 * sizeof(int),
                    static_cast<int>(vertices.size() / 3), vertices.data(), 3 * sizeof(float)),
          mesh(&triangles, true) {}

    btCollisionShape *shape() { return &mesh; }

private:
    std::vector<float> vertices;
    std::vector<int> indices;
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape mesh;
};

#endif
