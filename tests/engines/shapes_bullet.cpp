#include "probe.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <array>
#include <btBulletDynamicsCommon.h>
#include <tread/bullet.h>

namespace {

btQuaternion quarter_turn() { return {{0, 0, 1}, SIMD_HALF_PI}; }
std::array<btVector3, 4> tetrahedron() {
    return {{{-2, 1, -2}, {2, 1, -2}, {0, 1, 2}, {0, -1, 0}}};
}

/* Each cone is rotated to stand on its point. */
int probe_shapes(const std::vector<btCollisionShape *> &shapes, const std::vector<Expected> &row) {
    std::vector<btCollisionObject> objects(shapes.size());
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, nullptr, &configuration);
    for (size_t i = 0; i < shapes.size(); i++) {
        objects[i].setCollisionShape(shapes[i]);
        objects[i].getWorldTransform().setOrigin({10 * btScalar(i), 0, 0});
        if (shapes[i]->getShapeType() == CONE_SHAPE_PROXYTYPE) {
            objects[i].getWorldTransform().setRotation(quarter_turn().inverse());
        }
        world.addCollisionObject(&objects[i]);
    }
    TreadEngine *engine = nullptr;
    tread_bullet_wrap(&world, &engine);
    return probe_row(engine, row);
}

int probe_plain_shapes() {
    const std::array<btVector3, 4> points = tetrahedron();
    btBoxShape box({1, 2, 3});
    btSphereShape sphere(2);
    btCapsuleShapeX capsule(1, 4);
    btCylinderShapeZ cylinder({2, 2, 3});
    btConeShapeX cone(2, 4);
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
    compound.addChildShape(btTransform(quarter_turn(), {0, 1, 0}), &inner);
    const btScalar radius = 1;
    btMultiSphereShape spheres(&points.back(), &radius, 1);

    return probe_shapes(
        {&box, &sphere, &capsule, &cylinder, &cone, &hull, &field, &scaled, &compound, &spheres},
        {{"box", 2, 1e-4},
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

int probe_wrapping_shapes() {
    const std::array<btVector3, 4> points = tetrahedron();
    btBoxShape box({1, 2, 3});
    btCapsuleShapeX capsule(1, 4);
    btCylinderShapeZ cylinder({2, 2, 3});
    btConvexHullShape hull(points[0].m_floats, 4);
    btTriangleMesh triangle;
    triangle.addTriangle(points[0], points[1], points[2]);
    btTriangleMesh corners;
    corners.addTriangle(points[0], points[1], points[3]);
    corners.addTriangle(points[1], points[2], points[3]);
    btConvexTriangleMeshShape mesh_hull(&corners);
    mesh_hull.setLocalScaling({1, 3, 1});
    btUniformScalingShape large_hull(&hull, 2);
    btUniformScalingShape large_cylinder(&cylinder, 3);
    btUniformScalingShape small_cylinder(&large_cylinder, 0.25F);
    btUniformScalingShape large_capsule(&capsule, 1.5F);
    btGImpactMeshShape gimpact(&triangle);
    gimpact.setLocalScaling({1, 2, 1});
    gimpact.updateBound();
    btGImpactCompoundShape gimpact_compound;
    gimpact_compound.addChildShape(btTransform(quarter_turn(), {0, 1.5F, 0}), &box);
    gimpact_compound.updateBound();

    return probe_shapes(
        {&mesh_hull, &large_hull, &small_cylinder, &large_capsule, &gimpact, &gimpact_compound},
        {{"hull of a mesh", 3.04, 1e-4},
         {"uniformly scaled hull", 2.08, 1e-4},
         {"cylinder scaled twice", 1.5, 0.01},
         {"uniformly scaled capsule", 1.5, 1e-4},
         {"GImpact mesh", 2, 1e-4},
         {"GImpact compound", 2.5, 1e-4}});
}

} // namespace

int main() { return probe_plain_shapes() | probe_wrapping_shapes(); }
