/* Gives Jolt's shapes to a sink. */
#include "common/shapes.h"
#include "jolt/convert.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace {

constexpr size_t MAX_HULL_POINTS = JPH::ConvexHullShape::cMaxPointsInHull;

/* Jolt needs a buffer for at least this many triangles. */
constexpr int BUFFER_TRIANGLES = JPH::Shape::cGetTrianglesMinTrianglesRequested;

/* Jolt takes compound and decorated shapes apart, and this collector receives their leaves. */
class LeafCollector final : public JPH::TransformedShapeCollector {
public:
    LeafCollector(const TreadBody *owner, TreadSink *target) : body(owner), sink(target) {}

    void AddHit(const JPH::TransformedShape &leaf) override {
        const bool has_child_pose = leaf.mShapePositionCOM != JPH::RVec3::sZero() ||
                                    leaf.mShapeRotation != JPH::Quat::sIdentity();
        if ((has_child_pose &&
             !tread_sink_place(sink, from_jolt(leaf.mShapePositionCOM, leaf.mShapeRotation))) ||
            !give(*leaf.mShape, leaf.GetShapeScale())) {
            ForceEarlyOut();
        }
    }

private:
    bool give(const TreadConvex &convex) const { return tread_sink_convex(sink, body, &convex); }

    bool give(const JPH::Shape &shape, JPH::Vec3Arg scale) const {
        const TreadVec3 size = from_jolt(shape.GetLocalBounds().GetSize() * scale.Abs());
        switch (shape.GetSubType()) {
        case JPH::EShapeSubType::Box:
            return give(tread_box(size));
        case JPH::EShapeSubType::Sphere:
        case JPH::EShapeSubType::Capsule:
            return give(tread_capsule(size.x / 2, std::max(size.x, size.y)));
        case JPH::EShapeSubType::Cylinder:
            return give_drum(sink, body, tread_scale(size, 0.5), {-1, 1}, {1, 1});
        case JPH::EShapeSubType::ConvexHull:
            return give_hull(static_cast<const JPH::ConvexHullShape &>(shape), scale);
        case JPH::EShapeSubType::Mesh:
        case JPH::EShapeSubType::HeightField:
        case JPH::EShapeSubType::Triangle:
        case JPH::EShapeSubType::Plane:
        case JPH::EShapeSubType::TaperedCylinder:
        case JPH::EShapeSubType::Empty:
            return give_triangles(shape, scale);
        default:
            return tread_sink_fail(sink, "a Jolt shape here is a tapered capsule, a soft body or "
                                         "one of the game's own: filter it out, or make it a hull");
        }
    }

    bool give_hull(const JPH::ConvexHullShape &hull, JPH::Vec3Arg scale) const {
        std::array<JPH::Float3, MAX_HULL_POINTS> points;
        std::array<uint32_t, 6 * MAX_HULL_POINTS> faces;
        std::array<JPH::uint, MAX_HULL_POINTS> face_points;
        for (JPH::uint i = 0; i < hull.GetNumPoints(); i++) {
            (hull.GetPoint(i) * scale).StoreFloat3(&points[i]);
        }
        size_t count = 0;
        for (JPH::uint face = 0; face < hull.GetNumFaces(); face++) {
            const JPH::uint sides = hull.GetFaceVertices(face, MAX_HULL_POINTS, face_points.data());
            for (JPH::uint i = 2; i < sides; i++) {
                for (const JPH::uint corner :
                     {face_points[0], face_points[i - 1], face_points[i]}) {
                    faces[count++] = corner;
                }
            }
        }
        return give({reinterpret_cast<const float *>(points.data()),
                     faces.data(),
                     hull.GetNumPoints(),
                     static_cast<uint32_t>(count / 3),
                     {1, 1, 1},
                     0});
    }

    bool give_triangles(const JPH::Shape &shape, JPH::Vec3Arg scale) const {
        TreadBox local_box;
        if (!tread_sink_mesh(sink, body, {1, 1, 1}, &local_box)) {
            return false;
        }
        if (!tread_sink_wants_triangles(sink)) {
            return true;
        }
        JPH::Shape::GetTrianglesContext context;
        std::array<JPH::Float3, size_t{3} * BUFFER_TRIANGLES> corners;
        shape.GetTrianglesStart(context, JPH::AABox(to_jolt(local_box.min), to_jolt(local_box.max)),
                                JPH::Vec3::sZero(), JPH::Quat::sIdentity(), scale);
        for (int count = 0;
             (count = shape.GetTrianglesNext(context, BUFFER_TRIANGLES, corners.data())) > 0;) {
            if (!tread_sink_triangles(sink, reinterpret_cast<const float *>(corners.data()),
                                      static_cast<uint32_t>(count))) {
                return false;
            }
        }
        return true;
    }

    const TreadBody *body;
    TreadSink *sink;
};

} // namespace

bool tr_jolt_give(const JPH::Body &source, const TreadBody *body, const TreadBox &box,
                  TreadSink *sink) {
    const JPH::Shape &shape = *source.GetShape();
    const JPH::AABox relative_box(to_jolt(tread_sub(box.min, body->pose.position)),
                                  to_jolt(tread_sub(box.max, body->pose.position)));
    LeafCollector collector(body, sink);
    shape.CollectTransformedShapes(
        relative_box.Transformed(JPH::Mat44::sRotation(source.GetRotation().Conjugated())),
        shape.GetCenterOfMass(), JPH::Quat::sIdentity(), JPH::Vec3::sOne(),
        JPH::SubShapeIDCreator(), collector, JPH::ShapeFilter());
    return !collector.ShouldEarlyOut();
}
