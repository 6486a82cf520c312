/* Gives Bullet's shapes to a sink. */
#include "common/shapes.h"
#include "bullet/convert.h"

#include <vector>

namespace {

struct ShapeQuery {
    const TreadBody *body;
    TreadSink *sink;
    btVector3 centre; /* The centre of the query box, in the body's coordinates. */
    btScalar radius;  /* The radius of a sphere around the query box, in m. */
};

/* Collects triangles, and passes them to the sink several at a time. */
class TriangleBuffer final : public btTriangleCallback {
public:
    explicit TriangleBuffer(TreadSink *target) : sink(target) {}

    void processTriangle(btVector3 *triangle, int /*part*/, int /*index*/) override {
        for (size_t i = 0; i < 9; i++) {
            corners[9 * size_t{count} + i] = static_cast<float>(triangle[i / 3][i % 3]);
        }
        if (++count == BUFFER_TRIANGLES) {
            flush();
        }
    }

    bool flush() {
        const bool should_continue = tread_sink_triangles(sink, corners.data(), count);
        count = 0;
        return should_continue;
    }

private:
    static constexpr size_t BUFFER_TRIANGLES = 32;
    TreadSink *sink;
    std::array<float, 9 * BUFFER_TRIANGLES> corners;
    uint32_t count = 0;
};

bool give_concave(const ShapeQuery &query, const btConcaveShape &shape) {
    TreadBox local_box;
    if (!tread_sink_mesh(query.sink, query.body, {1, 1, 1}, &local_box)) {
        return false;
    }
    if (!tread_sink_wants_triangles(query.sink)) {
        return true;
    }
    TriangleBuffer buffer(query.sink);
    shape.processAllTriangles(&buffer, to_bullet(local_box.min), to_bullet(local_box.max));
    return buffer.flush();
}

bool give_convex(const ShapeQuery &query, const TreadConvex &convex) {
    return tread_sink_convex(query.sink, query.body, &convex);
}

bool give_hull(const ShapeQuery &query, const btPolyhedralConvexShape &shape) {
    thread_local std::vector<float> points;
    points.clear();
    for (int i = 0; i < shape.getNumVertices(); i++) {
        btVector3 p;
        shape.getVertex(i, p);
        points.insert(points.end(), {float(p.x()), float(p.y()), float(p.z())});
    }
    TreadConvex hull = tread_hull(points.data(), static_cast<uint32_t>(shape.getNumVertices()));
    hull.radius = shape.getMargin();
    return give_convex(query, hull);
}

/* Tread's capsules, cylinders and cones lie along Y, so a shape on another axis is rotated. */
bool place_along_axis(const ShapeQuery &query, const btTransform &pose, int axis) {
    const std::array<btMatrix3x3, 3> rotations{btMatrix3x3(0, 1, 0, -1, 0, 0, 0, 0, 1),
                                               btMatrix3x3::getIdentity(),
                                               btMatrix3x3(1, 0, 0, 0, 0, -1, 0, 1, 0)};
    return tread_sink_place(query.sink,
                            from_bullet(pose * btTransform(rotations[static_cast<size_t>(axis)])));
}

bool give_round(const ShapeQuery &query, const btCollisionShape &shape, const btTransform &pose) {
    if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        const double radius = capsule.getRadius();
        return place_along_axis(query, pose, capsule.getUpAxis()) &&
               give_convex(query, tread_capsule(radius, 2 * (capsule.getHalfHeight() + radius)));
    }
    if (shape.getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
        const auto &cylinder = static_cast<const btCylinderShape &>(shape);
        const double radius = cylinder.getRadius();
        const double half = cylinder.getHalfExtentsWithMargin()[cylinder.getUpAxis()];
        return place_along_axis(query, pose, cylinder.getUpAxis()) &&
               give_drum(query.sink, query.body, {radius, half, radius}, {-1, 1}, {1, 1});
    }
    const auto &cone = static_cast<const btConeShape &>(shape);
    return place_along_axis(query, pose, cone.getConeUpIndex()) &&
           give_drum(query.sink, query.body,
                     {cone.getRadius(), cone.getHeight() / 2, cone.getRadius()}, {-1, 1}, {1, 0});
}

bool give_leaf(const ShapeQuery &query, const btCollisionShape &shape, const btTransform &pose) {
    const int type = shape.getShapeType();
    if (type == CAPSULE_SHAPE_PROXYTYPE || type == CYLINDER_SHAPE_PROXYTYPE ||
        type == CONE_SHAPE_PROXYTYPE) {
        return give_round(query, shape, pose);
    }
    if (!(pose == btTransform::getIdentity()) && !tread_sink_place(query.sink, from_bullet(pose))) {
        return false;
    }
    if (type == BOX_SHAPE_PROXYTYPE) {
        return give_convex(
            query, tread_box(from_bullet(
                       2 * static_cast<const btBoxShape &>(shape).getHalfExtentsWithMargin())));
    }
    if (type == SPHERE_SHAPE_PROXYTYPE) {
        return give_convex(query,
                           tread_sphere(static_cast<const btSphereShape &>(shape).getRadius()));
    }
    if (shape.isPolyhedral()) {
        return give_hull(query, static_cast<const btPolyhedralConvexShape &>(shape));
    }
    if (shape.isConcave() && type != SDF_SHAPE_PROXYTYPE) {
        return give_concave(query, static_cast<const btConcaveShape &>(shape));
    }
    return tread_sink_fail(
        query.sink, "a Bullet shape here is not a box, sphere, capsule, cylinder, cone, hull, "
                    "mesh, height field, plane or compound: filter it out, or make it a hull");
}

bool is_near(const ShapeQuery &query, const btCollisionShape &shape, const btTransform &pose) {
    btVector3 min;
    btVector3 max;
    shape.getAabb(pose, min, max);
    btVector3 nearest = query.centre;
    nearest.setMax(min);
    nearest.setMin(max);
    return nearest.distance2(query.centre) <= query.radius * query.radius;
}

/* NOLINTNEXTLINE(misc-no-recursion): compounds nest */
bool give_shape(const ShapeQuery &query, const btCollisionShape &shape, const btTransform &pose) {
    if (!shape.isCompound()) {
        return shape.getShapeType() == EMPTY_SHAPE_PROXYTYPE || give_leaf(query, shape, pose);
    }
    const auto &compound = static_cast<const btCompoundShape &>(shape);
    for (int i = 0; i < compound.getNumChildShapes(); i++) {
        const btCollisionShape &child = *compound.getChildShape(i);
        const btTransform child_pose = pose * compound.getChildTransform(i);
        if (is_near(query, child, child_pose) && !give_shape(query, child, child_pose)) {
            return false;
        }
    }
    return true;
}

} // namespace

bool tr_bullet_give(const btCollisionObject &object, const TreadBody *body, const TreadBox &box,
                    TreadSink *sink) {
    const btVector3 min = to_bullet(box.min);
    const btVector3 max = to_bullet(box.max);
    const ShapeQuery query{body, sink, object.getWorldTransform().invXform((min + max) / 2),
                           min.distance(max) / 2};
    return give_shape(query, *object.getCollisionShape(), btTransform::getIdentity());
}
