#include "probe.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <array>
#include <btBulletDynamicsCommon.h>
#include <tread/bullet.h>

int main() {
    const btQuaternion quarter({0, 0, 1}, SIMD_HALF_PI);
    btBoxShape box({1, 2, 3});
    btSphereShape sphere(2);
    btCapsuleShapeX capsule(1, 4);
    btCylinderShapeZ cylinder({2, 2, 3});
    btConeShapeX cone(2, 4);
    const std::array<btVector3, 4> points{{{-2, 1, -2}, {2, 1, -2}, {0, 1, 2}, {0, -1, 0}}};
    btConvexHullShape hull(points[0].m_floats, 4);
    hull.setLocalScaling({1, 2, 1});
    const std::vector<float> heights(25, 1.5F);
    btHeightfieldTerrainShape field(5, 5, heights.data(), -2.0F, 2.0F, 1, false);
    btTriangleMesh triangle;
    triangle.addTriangle(points[0], points[1], points[2]);
    btBvhTriangleMeshShape mesh(&triangle, true);
    btScaledBvhTriangleMeshShape scaled(&mesh, {1, 3, 1});
    btCompoundShape inner;
    btCompoundShape compound;
    inner.addChildShape(btTransform(btQuaternion::getIdentity(), {2, 0, 0}), &box);
    compound.addChildShape(btTransform(quarter, {0, 1, 0}), &inner);
    const btScalar radius = 1;
    btMultiSphereShape spheres(&points.back(), &radius, 1);

    const std::array<btCollisionShape *, 10> shapes{&box,  &sphere, &capsule, &cylinder, &cone,
                                                    &hull, &field,  &scaled,  &compound, &spheres};
    std::array<btCollisionObject, shapes.size()> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, nullptr, &configuration);
    for (size_t i = 0; i < shapes.size(); i++) {
        objects[i].setCollisionShape(shapes[i]);
        objects[i].getWorldTransform().setOrigin({10 * btScalar(i), 0, 0});
        world.addCollisionObject(&objects[i]);
    }
    /* This rotation stands the cone on its point. */
    objects[4].getWorldTransform().setRotation(quarter.inverse());
    world.updateAabbs();
    TreadEngine *engine = nullptr;
    tread_bullet_wrap(&world, &engine);
    return probe_row(engine, {{"box", 2, 1e-4},
                              {"sphere", 2, 1e-4},
                              {"capsule", 1, 1e-4},
                              {"cylinder", 2, 0.01},
                              {"cone", 2, 1e-4},
                              {"hull, with its margin", 2.04, 1e-4},
                              {"height field", 1.5, 1e-4},
                              {"scaled mesh", 3, 1e-4},
                              {"nested compound", 4, 1e-4},
                              {"multi-sphere", 0, 0, "Bullet shape"}});
}
