/* Spawns are the ends of random walks. The walks use casts and no controller, so that a change to
 * the mover cannot change the workload that measures it. */
#include "spawns.h"

#include <algorithm>

namespace {

/* A walk has this many straight legs, each of this many strides of this length in m. A stride is
 * shorter than the capsule's radius, so it cannot cross a wall. */
constexpr int LEGS = 4;
constexpr int STRIDES = 33;
constexpr double STRIDE = 0.3;

/* A blocked stride turns by each of these angles in rad, and so slides along a wall. */
constexpr double DETOURS[] = {0, 0.6, -0.6, 1.2, -1.2};

/* A walk jumps down no farther than this, in m. */
constexpr double MAX_DROP = 50;

/* Heights are rounded up to a multiple of this, in m, which discards a cast's last bits. */
constexpr double HEIGHT_GRID = 1.0 / 256;

constexpr TreadQuat UPRIGHT{0, 0, 0, 1};

double rounded_up(double height) { return HEIGHT_GRID * ceil(height / HEIGHT_GRID + 0.5); }

/* A place where the capsule rests, in the level's coordinates. */
struct Stance {
    TreadVec3 feet;
    double floor; /* The height of the ground under the capsule's axis, in m. */
};

class Walk {
public:
    explicit Walk(const Level &level) : world(level), bounds(level.bounds) {}

    /* Returns false if the leg leaves the level. */
    bool take_leg(Stance &stance, double yaw) const {
        Outcome outcome = MOVED;
        for (int i = 0; i < STRIDES && outcome == MOVED; i++) {
            outcome = BLOCKED;
            for (const double turn : DETOURS) {
                outcome = outcome == BLOCKED ? try_stride(stance, yaw + turn) : outcome;
            }
        }
        return outcome != LEFT_THE_LEVEL;
    }

private:
    enum Outcome : uint8_t { MOVED, BLOCKED, LEFT_THE_LEVEL };

    /* Lifts the capsule's base by a step, moves it on, and lowers it. */
    Outcome try_stride(Stance &stance, double yaw) const {
        const TreadVec3 lifted =
            tread_add(stance.feet, {-STRIDE * sin(yaw), STEP_HEIGHT, -STRIDE * cos(yaw)});
        TreadHit below;
        check(tread_cast_ray(world.query(), world.from_level(lifted), {0, -MAX_DROP, 0}, filter,
                             &below));
        if (!below.found || is_outside(bounds, lifted)) {
            return LEFT_THE_LEVEL;
        }
        const double drop = MAX_DROP * below.fraction;
        if (below.normal.y < cos(MAX_SLOPE) || lifted.y - drop > stance.floor + STEP_HEIGHT) {
            return BLOCKED;
        }
        const TreadConvex shortened = tread_capsule(RADIUS, HEIGHT - STEP_HEIGHT);
        TreadHit rest;
        check(tread_cast_convex(world.query(), &shortened, pose_on(lifted, HEIGHT - STEP_HEIGHT),
                                {0, -drop, 0}, filter, &rest));
        const TreadVec3 feet{lifted.x, rounded_up(lifted.y - drop * rest.fraction), lifted.z};
        if (rest.fraction == 0 || !has_room(feet)) {
            return BLOCKED;
        }
        stance = {feet, rounded_up(lifted.y - drop)};
        return MOVED;
    }

    bool has_room(TreadVec3 feet) const {
        const TreadConvex capsule = tread_capsule(RADIUS, HEIGHT);
        uint32_t count = 0;
        check(tread_overlap(world.query(), &capsule, pose_on(feet, HEIGHT), filter, nullptr, 0,
                            &count));
        return count == 0;
    }

    TreadPose pose_on(TreadVec3 feet, double height) const {
        return {world.from_level(tread_add(feet, {0, height / 2, 0})), UPRIGHT};
    }

    TreadLevelWorld world;
    TreadBox bounds;
    TreadFilter filter = tread_default_filter();
};

} // namespace

/* Each walk starts from the end of one of the last few, and is dropped if it leaves the level. */
std::vector<TreadVec3> find_spawns(const Level &level, size_t count) {
    const Walk walk(level);
    Random random(1);
    std::vector<Stance> stances{{level.spawn, level.spawn.y}};
    std::vector<TreadVec3> spawns{level.spawn};
    while (spawns.size() < count) {
        const double back = random.between(0, std::min(static_cast<double>(spawns.size()), 4.0));
        Stance stance = stances[stances.size() - 1 - static_cast<size_t>(back)];
        int legs = 0;
        while (legs < LEGS && walk.take_leg(stance, random.between(-TREAD_PI, TREAD_PI))) {
            legs++;
        }
        if (legs == LEGS) {
            stances.push_back(stance);
            spawns.push_back(stance.feet);
        }
    }
    return spawns;
}

std::vector<TreadVec3> spawns_in_a_row(const Level &level, size_t count) {
    std::vector<TreadVec3> spawns(count);
    for (size_t i = 0; i < count; i++) {
        spawns[i] = tread_add(level.spawn, {0.2 * static_cast<double>(i), 0.06, 0});
    }
    return spawns;
}
