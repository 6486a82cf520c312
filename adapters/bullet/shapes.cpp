/* Gives Bullet's shapes to a sink. */
#include "common/shapes.h"
#include "bullet/convert.h"

#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <algorithm>
#include <vector>

namespace {

struct ShapeQuery {
    const TreadBody *body;
    TreadSink *sink;
    btVector3 centre; /* The centre of the query box, in the body's coordinates. */
    btScalar radius;  /* The radius of a sphere around the query box, in m. */
    btScalar scale;   /* The factor of any btUniformScalingShape round the present shape. */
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

/* A GImpact mesh counts its readers in its primitive manager, with no guard against other threads.
 * So the triangles are read through a copy of that manager. */
void find_triangles(const btGImpactMeshShapePart &part, const btAABB &box, TriangleBuffer &buffer) {
    using Manager = btGImpactMeshShapePart::TrimeshPrimitiveManager;
    thread_local btAlignedObjectArray<int> found;
    found.resize(0);
    part.getBoxSet()->boxQuery(box, found);
    Manager manager(*static_cast<const Manager *>(part.getPrimitiveManager()));
    manager.lock();
    for (int i = 0; i < found.size(); i++) {
        btPrimitiveTriangle triangle;
        manager.get_primitive_triangle(found[i], triangle);
        buffer.processTriangle(triangle.m_vertices, part.getPart(), found[i]);
    }
    manager.unlock();
}

bool is_gimpact(const btCollisionShape &shape, eGIMPACT_SHAPE_TYPE type) {
    return shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE &&
           static_cast<const btGImpactShapeInterface &>(shape).getGImpactShapeType() == type;
}

void find_triangles(const btConcaveShape &shape, const btAABB &box, TriangleBuffer &buffer) {
    if (is_gimpact(shape, CONST_GIMPACT_TRIMESH_SHAPE)) {
        const auto &mesh = static_cast<const btGImpactMeshShape &>(shape);
        for (int i = 0; i < mesh.getMeshPartCount(); i++) {
            find_triangles(*mesh.getMeshPart(i), box, buffer);
        }
    } else if (is_gimpact(shape, CONST_GIMPACT_TRIMESH_SHAPE_PART)) {
        find_triangles(static_cast<const btGImpactMeshShapePart &>(shape), box, buffer);
    } else {
        shape.processAllTriangles(&buffer, box.m_min, box.m_max);
    }
}

bool give_concave(const ShapeQuery &query, const btConcaveShape &shape) {
    TreadBox local_box;
    if (!tread_sink_mesh(query.sink, query.body, {1, 1, 1}, &local_box)) {
        return false;
    }
    if (!tread_sink_wants_triangles(query.sink)) {
        return true;
    }
    TriangleBuffer buffer(query.sink);
    btAABB box;
    box.m_min = to_bullet(local_box.min);
    box.m_max = to_bullet(local_box.max);
    find_triangles(shape, box, buffer);
    return buffer.flush();
}

bool give_convex(const ShapeQuery &query, TreadConvex convex) {
    convex.scale = tread_scale(convex.scale, query.scale);
    convex.radius *= query.scale;
    return tread_sink_convex(query.sink, query.body, &convex);
}

class HullPoints final : public btInternalTriangleIndexCallback {
public:
    /* A hull of a mesh lists no vertices, so its points are the corners of its triangles. */
    TreadConvex read(const btPolyhedralConvexShape &shape) {
        points.clear();
        for (int i = 0; i < shape.getNumVertices(); i++) {
            btVector3 point;
            shape.getVertex(i, point);
            add(point);
        }
        if (shape.getShapeType() == CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE) {
            const btVector3 far_corner(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
            static_cast<const btConvexTriangleMeshShape &>(shape)
                .getMeshInterface()
                ->InternalProcessAllTriangles(this, -far_corner, far_corner);
            std::sort(points.begin(), points.end());
            points.erase(std::unique(points.begin(), points.end()), points.end());
        }
        TreadConvex hull = tread_hull(reinterpret_cast<const float *>(points.data()),
                                      static_cast<uint32_t>(points.size()));
        hull.radius = shape.getMargin();
        return hull;
    }

    void internalProcessTriangleIndex(btVector3 *triangle, int /*part*/, int /*index*/) override {
        for (int i = 0; i < 3; i++) {
            add(triangle[i]);
        }
    }

private:
    void add(const btVector3 &p) { points.push_back({float(p.x()), float(p.y()), float(p.z())}); }

    std::vector<std::array<float, 3>> points;
};

bool give_hull(const ShapeQuery &query, const btPolyhedralConvexShape &shape) {
    thread_local HullPoints points;
    return give_convex(query, points.read(shape));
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
               give_drum(query.sink, query.body, tread_scale({radius, half, radius}, query.scale),
                         {-1, 1}, {1, 1});
    }
    const auto &cone = static_cast<const btConeShape &>(shape);
    return place_along_axis(query, pose, cone.getConeUpIndex()) &&
           give_drum(
               query.sink, query.body,
               tread_scale({cone.getRadius(), cone.getHeight() / 2, cone.getRadius()}, query.scale),
               {-1, 1}, {1, 0});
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

/* NOLINTBEGIN(misc-no-recursion): compounds nest */
bool give_shape(const ShapeQuery &query, const btCollisionShape &shape, const btTransform &pose);

template <typename Compound>
bool give_children(const ShapeQuery &query, const Compound &compound, const btTransform &pose,
                   bool has_poses) {
    for (int i = 0; i < compound.getNumChildShapes(); i++) {
        const btCollisionShape &child = *compound.getChildShape(i);
        const btTransform child_pose = has_poses ? pose * compound.getChildTransform(i) : pose;
        if (is_near(query, child, child_pose) && !give_shape(query, child, child_pose)) {
            return false;
        }
    }
    return true;
}

bool give_shape(const ShapeQuery &query, const btCollisionShape &shape, const btTransform &pose) {
    if (shape.isCompound()) {
        return give_children(query, static_cast<const btCompoundShape &>(shape), pose, true);
    }
    if (is_gimpact(shape, CONST_GIMPACT_COMPOUND_SHAPE)) {
        const auto &compound = static_cast<const btGImpactCompoundShape &>(shape);
        return give_children(query, compound, pose, compound.childrenHasTransform());
    }
    if (shape.getShapeType() == UNIFORM_SCALING_SHAPE_PROXYTYPE) {
        const auto &scaling = static_cast<const btUniformScalingShape &>(shape);
        ShapeQuery scaled = query;
        scaled.scale *= scaling.getUniformScalingFactor();
        return give_shape(scaled, *scaling.getChildShape(), pose);
    }
    return shape.getShapeType() == EMPTY_SHAPE_PROXYTYPE || shape.isSoftBody() ||
           give_leaf(query, shape, pose);
}
/* NOLINTEND(misc-no-recursion) */

} // namespace

bool tr_bullet_give(const btCollisionObject &object, const TreadBody *body, const TreadBox &box,
                    TreadSink *sink) {
    const btVector3 min = to_bullet(box.min);
    const btVector3 max = to_bullet(box.max);
    const ShapeQuery query{body, sink, to_bullet(body->pose).invXform((min + max) / 2),
                           min.distance(max) / 2, 1};
    return give_shape(query, *object.getCollisionShape(), btTransform::getIdentity());
}
