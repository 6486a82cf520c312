/* Bullet's shapes, as a sink takes them. */
#include "common/shapes.h"
#include "bullet/convert.h"

#include <vector>

namespace {

struct Giving {
    const TreadBody *body;
    TreadSink *sink;
    btVector3 centre; /* of the box that is wanted, in the body's coordinates */
    btScalar reach;
};

/* The sink takes triangles in batches. */
class Batcher final : public btTriangleCallback {
public:
    explicit Batcher(TreadSink *to) : sink(to) {}

    void processTriangle(btVector3 *triangle, int /*part*/, int /*index*/) override {
        for (size_t i = 0; i < 9; i++) {
            corners[9 * size_t{count} + i] = static_cast<float>(triangle[i / 3][i % 3]);
        }
        if (++count == BATCH) {
            flush();
        }
    }

    bool flush() {
        const bool goes_on = tread_sink_triangles(sink, corners.data(), count);
        count = 0;
        return goes_on;
    }

private:
    static constexpr size_t BATCH = 32;
    TreadSink *sink;
    std::array<float, 9 * BATCH> corners;
    uint32_t count = 0;
};

bool give_concave(const Giving &giving, const btConcaveShape &shape) {
    TreadBox wanted;
    if (!tread_sink_mesh(giving.sink, giving.body, {1, 1, 1}, &wanted)) {
        return false;
    }
    if (!tread_sink_wants_triangles(giving.sink)) {
        return true;
    }
    Batcher batcher(giving.sink);
    shape.processAllTriangles(&batcher, to_bullet(wanted.min), to_bullet(wanted.max));
    return batcher.flush();
}

bool give_convex(const Giving &giving, const TreadConvex &convex) {
    return tread_sink_convex(giving.sink, giving.body, &convex);
}

bool give_hull(const Giving &giving, const btPolyhedralConvexShape &shape) {
    thread_local std::vector<float> points;
    points.clear();
    for (int i = 0; i < shape.getNumVertices(); i++) {
        btVector3 p;
        shape.getVertex(i, p);
        points.insert(points.end(), {float(p.x()), float(p.y()), float(p.z())});
    }
    TreadConvex hull = tread_hull(points.data(), static_cast<uint32_t>(shape.getNumVertices()));
    hull.radius = shape.getMargin();
    return give_convex(giving, hull);
}

/* Tread's round shapes stand along Y. */
bool place_along(const Giving &giving, const btTransform &place, int axis) {
    const std::array<btMatrix3x3, 3> turns{btMatrix3x3(0, 1, 0, -1, 0, 0, 0, 0, 1),
                                           btMatrix3x3::getIdentity(),
                                           btMatrix3x3(1, 0, 0, 0, 0, -1, 0, 1, 0)};
    return tread_sink_place(giving.sink,
                            from_bullet(place * btTransform(turns[static_cast<size_t>(axis)])));
}

bool give_round(const Giving &giving, const btCollisionShape &shape, const btTransform &place) {
    if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        const double radius = capsule.getRadius();
        return place_along(giving, place, capsule.getUpAxis()) &&
               give_convex(giving, tread_capsule(radius, 2 * (capsule.getHalfHeight() + radius)));
    }
    if (shape.getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
        const auto &cylinder = static_cast<const btCylinderShape &>(shape);
        const double radius = cylinder.getRadius();
        const double half = cylinder.getHalfExtentsWithMargin()[cylinder.getUpAxis()];
        return place_along(giving, place, cylinder.getUpAxis()) &&
               give_drum(giving.sink, giving.body, {radius, half, radius}, {-1, 1}, {1, 1});
    }
    const auto &cone = static_cast<const btConeShape &>(shape);
    return place_along(giving, place, cone.getConeUpIndex()) &&
           give_drum(giving.sink, giving.body,
                     {cone.getRadius(), cone.getHeight() / 2, cone.getRadius()}, {-1, 1}, {1, 0});
}

bool give_leaf(const Giving &giving, const btCollisionShape &shape, const btTransform &place) {
    const int type = shape.getShapeType();
    if (type == CAPSULE_SHAPE_PROXYTYPE || type == CYLINDER_SHAPE_PROXYTYPE ||
        type == CONE_SHAPE_PROXYTYPE) {
        return give_round(giving, shape, place);
    }
    if (!(place == btTransform::getIdentity()) &&
        !tread_sink_place(giving.sink, from_bullet(place))) {
        return false;
    }
    if (type == BOX_SHAPE_PROXYTYPE) {
        return give_convex(
            giving, tread_box(from_bullet(
                        2 * static_cast<const btBoxShape &>(shape).getHalfExtentsWithMargin())));
    }
    if (type == SPHERE_SHAPE_PROXYTYPE) {
        return give_convex(giving,
                           tread_sphere(static_cast<const btSphereShape &>(shape).getRadius()));
    }
    if (shape.isPolyhedral()) {
        return give_hull(giving, static_cast<const btPolyhedralConvexShape &>(shape));
    }
    if (shape.isConcave() && type != SDF_SHAPE_PROXYTYPE) {
        return give_concave(giving, static_cast<const btConcaveShape &>(shape));
    }
    return tread_sink_fail(
        giving.sink, "a Bullet shape here is not a box, sphere, capsule, cylinder, cone, hull, "
                     "mesh, height field, plane or compound: filter it out, or make it a hull");
}

bool is_near(const Giving &giving, const btCollisionShape &shape, const btTransform &place) {
    btVector3 min;
    btVector3 max;
    shape.getAabb(place, min, max);
    btVector3 nearest = giving.centre;
    nearest.setMax(min);
    nearest.setMin(max);
    return nearest.distance2(giving.centre) <= giving.reach * giving.reach;
}

/* NOLINTNEXTLINE(misc-no-recursion): compounds nest */
bool give_shape(const Giving &giving, const btCollisionShape &shape, const btTransform &place) {
    if (!shape.isCompound()) {
        return shape.getShapeType() == EMPTY_SHAPE_PROXYTYPE || give_leaf(giving, shape, place);
    }
    const auto &compound = static_cast<const btCompoundShape &>(shape);
    for (int i = 0; i < compound.getNumChildShapes(); i++) {
        const btCollisionShape &child = *compound.getChildShape(i);
        const btTransform child_place = place * compound.getChildTransform(i);
        if (is_near(giving, child, child_place) && !give_shape(giving, child, child_place)) {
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
    const Giving giving{body, sink, object.getWorldTransform().invXform((min + max) / 2),
                        min.distance(max) / 2};
    return give_shape(giving, *object.getCollisionShape(), btTransform::getIdentity());
}
