/* Jolt's shapes, as a sink takes them. */
#include "common/shapes.h"
#include "jolt/convert.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace {

constexpr size_t MOST_HULL_POINTS = JPH::ConvexHullShape::cMaxPointsInHull;

/* Jolt asks for room for at least this many. */
constexpr int BATCH = JPH::Shape::cGetTrianglesMinTrianglesRequested;

/* Jolt takes compounds and decorations apart, and this gets their leaves. */
class Giver final : public JPH::TransformedShapeCollector {
public:
    Giver(const TreadBody *of, TreadSink *to) : body(of), sink(to) {}

    void AddHit(const JPH::TransformedShape &leaf) override {
        const bool is_placed = leaf.mShapePositionCOM != JPH::RVec3::sZero() ||
                               leaf.mShapeRotation != JPH::Quat::sIdentity();
        if ((is_placed &&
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
        std::array<JPH::Float3, MOST_HULL_POINTS> points;
        std::array<uint32_t, 6 * MOST_HULL_POINTS> faces;
        std::array<JPH::uint, MOST_HULL_POINTS> ring;
        for (JPH::uint i = 0; i < hull.GetNumPoints(); i++) {
            (hull.GetPoint(i) * scale).StoreFloat3(&points[i]);
        }
        size_t count = 0;
        for (JPH::uint face = 0; face < hull.GetNumFaces(); face++) {
            const JPH::uint sides = hull.GetFaceVertices(face, MOST_HULL_POINTS, ring.data());
            for (JPH::uint i = 2; i < sides; i++) {
                for (const JPH::uint corner : {ring[0], ring[i - 1], ring[i]}) {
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
        TreadBox wanted;
        if (!tread_sink_mesh(sink, body, {1, 1, 1}, &wanted)) {
            return false;
        }
        if (!tread_sink_wants_triangles(sink)) {
            return true;
        }
        JPH::Shape::GetTrianglesContext context;
        std::array<JPH::Float3, size_t{3} * BATCH> corners;
        shape.GetTrianglesStart(context, JPH::AABox(to_jolt(wanted.min), to_jolt(wanted.max)),
                                JPH::Vec3::sZero(), JPH::Quat::sIdentity(), scale);
        for (int count = 0; (count = shape.GetTrianglesNext(context, BATCH, corners.data())) > 0;) {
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
    const JPH::AABox near(to_jolt(tread_sub(box.min, body->pose.position)),
                          to_jolt(tread_sub(box.max, body->pose.position)));
    Giver giver(body, sink);
    shape.CollectTransformedShapes(
        near.Transformed(JPH::Mat44::sRotation(source.GetRotation().Conjugated())),
        shape.GetCenterOfMass(), JPH::Quat::sIdentity(), JPH::Vec3::sOne(),
        JPH::SubShapeIDCreator(), giver, JPH::ShapeFilter());
    return !giver.ShouldEarlyOut();
}
