#include "bullet/substeps.h"
#include "bullet/convert.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace {

/* Two times that differ by less than this, in s, differ only by the rounding of a float. */
constexpr double TIME_TOLERANCE = 1e-6;

/* A force was cleared if less than this fraction of it acts on its body. */
constexpr btScalar CLEARED_FRACTION = 1e-3F;

/* A step shorter than this fraction of a tick is taken to be one of several in each tick. */
constexpr double MAX_DIVIDED_FRACTION = 0.6;

/* Bullet has no getters for these members, but a derived class may name them. */
struct WorldClock : btDiscreteDynamicsWorld {
    static constexpr btScalar btDiscreteDynamicsWorld::*LEFT_OVER = &WorldClock::m_localTime;
    static constexpr btScalar btDiscreteDynamicsWorld::*FIXED_SUBSTEP =
        &WorldClock::m_fixedTimeStep;
};

/* A btSimpleDynamicsWorld has no substeps and calls no action. All other worlds are discrete. */
bool has_substeps(const btDynamicsWorld &world) {
    return world.getWorldType() != BT_SIMPLE_DYNAMICS_WORLD;
}

/* Returns how much of the time from `begin` to `end` lies between 0 and `limit`. */
double seconds_within(double begin, double end, double limit) {
    return std::max(std::min(end, limit) - std::max(begin, 0.0), 0.0);
}

template <typename Item, typename Test> void remove_where(std::vector<Item> &items, Test test) {
    items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}

template <typename Item> void sort_by_body(std::vector<Item> &items) {
    std::sort(items.begin(), items.end(), [](const Item &a, const Item &b) {
        return std::less<const btCollisionObject *>()(a.body, b.body);
    });
}

/* Returns a body's item in a vector that sort_by_body has sorted, or null. */
template <typename Items> auto *find_by_body(Items &items, const btCollisionObject *body) {
    const auto found = std::partition_point(items.begin(), items.end(), [&](const auto &item) {
        return std::less<const btCollisionObject *>()(item.body, body);
    });
    return found != items.end() && found->body == body ? &*found : nullptr;
}

} // namespace

Substeps::Substeps(btDynamicsWorld &stepped) : world(stepped) {
    world.addAction(this);
    catch_up();
    has_unreported_step = false;
}

Substeps::~Substeps() { world.removeAction(this); }

/* Gives a body the part of a force that falls in the next substep. The torque is always given as an
 * impulse: Bullet's friction ignores torques but not impulses, so a light crate would creep under a
 * plain torque. */
void Substeps::give(Force &force, double substep, bool is_impulse) {
    const double seconds = seconds_within(force.begin, force.end, substep);
    const double torque_end = std::max(std::min(force.end, substep), force.torque_end);
    force.given_force = force.force * btScalar(is_impulse || seconds == 0 ? 0 : seconds / substep);
    force.given_impulse = force.force * btScalar(is_impulse ? seconds : 0);
    force.body->applyCentralForce(force.given_force);
    force.body->applyCentralImpulse(force.given_impulse);
    force.body->applyTorqueImpulse(force.torque * btScalar(torque_end - force.torque_end));
    force.torque_end = torque_end;
}

/* The game may have deleted a body, so a pointer is followed only if the world still holds it. */
void Substeps::forget_removed_bodies() {
    const btCollisionObjectArray &objects = world.getCollisionObjectArray();
    for (Force &force : forces) {
        if (force.index >= objects.size() || objects[force.index] != force.body) {
            force.index = objects.findLinearSearch(force.body);
        }
    }
    remove_where(forces, [&](const Force &force) {
        return force.index == objects.size() ||
               force.body->getBroadphaseHandle()->getUid() != force.id;
    });
}

/* A call that runs no substep still clears the forces. If another call follows it with no sync
 * between them, a substep runs with gravity alone. That force is made up for, and later ones are
 * given as impulses. Forces are better where they last, since an impulse makes a body bounce. */
void Substeps::make_up_for_cleared_forces() {
    for (Force &force : forces) {
        btRigidBody &body = *force.body;
        const btVector3 weight = body.getGravity() * body.getLinearFactor() * body.getMass();
        const btVector3 given = force.given_force * body.getLinearFactor();
        if (body.isActive() &&
            (body.getTotalForce() - weight).length() < CLEARED_FRACTION * given.length()) {
            body.applyCentralImpulse(force.given_force * btScalar(last_substep));
            force.given_force.setZero();
            uses_impulses = true;
        }
    }
}

/* Without a fixed substep, each substep is the last of its call, which would clear a force. */
void Substeps::updateAction(btCollisionWorld * /*caller*/, btScalar seconds) {
    last_substep = seconds;
    new_substeps++;
    fixed_substep = static_cast<const btDiscreteDynamicsWorld &>(world).*WorldClock::FIXED_SUBSTEP;
    forget_removed_bodies();
    if (fixed_substep > 0) {
        make_up_for_cleared_forces();
    }
    for (Force &force : forces) {
        force.body->applyCentralForce(-force.given_force);
        force.begin -= last_substep;
        force.end -= last_substep;
        force.torque_end -= last_substep;
    }
    remove_where(forces, [](const Force &force) { return force.end < TIME_TOLERANCE; });
    for (Force &force : forces) {
        give(force, last_substep, uses_impulses || fixed_substep == 0);
    }
}

/* A step that ends before a force does may have reached maxSubSteps, and Bullet then drops the rest
 * of the tick, gravity included. So the force is given now, and a jump or a throw is whole. Only
 * the part that bears or adds to a weight waits for time that may never come. */
void Substeps::give_early(Force &force) {
    btRigidBody &body = *force.body;
    const btScalar gravity = body.getGravity().length();
    const btVector3 up = gravity > 0 ? -body.getGravity() / gravity : btVector3(0, 0, 0);
    const btVector3 bearing = up * btMin(force.force.dot(up), gravity * body.getMass());
    body.applyCentralImpulse((force.force - bearing) *
                             btScalar(seconds_within(force.begin, force.end, force.end)));
    force.force = bearing;
}

/* If the game has stepped the world since the last call, this gives again the forces that the step
 * has cleared. */
void Substeps::catch_up() {
    if (!has_substeps(world)) {
        return;
    }
    const auto &discrete = static_cast<const btDiscreteDynamicsWorld &>(world);
    if (new_substeps == 0 && left_over == double{discrete.*WorldClock::LEFT_OVER}) {
        return;
    }
    fixed_substep = discrete.*WorldClock::FIXED_SUBSTEP;
    left_over = discrete.*WorldClock::LEFT_OVER;
    is_in_step &= new_substeps == 1 || last_substep == 0;
    lag = fixed_substep > 0 && !is_in_step ? left_over : 0;
    new_substeps = 0;
    has_older_forces = has_unreported_step = true;
    forget_removed_bodies();
    for (Force &force : forces) {
        force.body->applyCentralImpulse(-force.given_impulse);
        if (fixed_substep > 0 && force.end > lag + fixed_substep / 2) {
            give_early(force);
        }
        give(force, next_substep(), uses_impulses);
    }
}

/* A new tick's forces replace what is left of older ones, which a short step has not used up. */
void Substeps::end_older_forces() {
    forget_removed_bodies();
    for (Force &force : forces) {
        force.end = std::max(std::min(force.end, lag), force.begin);
        const double excess = std::max(force.torque_end - force.end, 0.0);
        force.torque_end -= excess;
        force.body->applyTorqueImpulse(force.torque * btScalar(-excess));
        force.body->applyCentralForce(-force.given_force);
        force.body->applyCentralImpulse(-force.given_impulse);
        give(force, next_substep(), uses_impulses);
    }
    has_older_forces = false;
}

void Substeps::push(btRigidBody &body, const TreadForce &force, double dt) {
    catch_up();
    if (has_older_forces) {
        end_older_forces();
    }
    is_in_step = std::abs(dt - fixed_substep) < TIME_TOLERANCE;
    const double begin = is_in_step ? 0 : lag;
    const btVector3 zero(0, 0, 0);
    Force added{&body,
                body.getBroadphaseHandle()->getUid(),
                body.getWorldArrayIndex(),
                to_bullet(force.force),
                to_bullet(force.torque),
                begin,
                begin + dt,
                begin,
                zero,
                zero};
    body.activate();
    const bool is_divided =
        fixed_substep > 0 || (last_substep > 0 && last_substep < MAX_DIVIDED_FRACTION * dt);
    give(added, is_divided ? next_substep() : dt, uses_impulses);
    if (has_substeps(world)) {
        forces.push_back(added);
    }
}

void Substeps::find_leads() {
    const btVector3 zero(0, 0, 0);
    for (const Force &force : forces) {
        const btRigidBody &body = *force.body;
        leads.push_back(
            {&body, body.getGravity() * body.getLinearFactor() * btScalar(lag), zero, zero});
    }
    sort_by_body(leads);
    leads.erase(std::unique(leads.begin(), leads.end(),
                            [](const Lead &a, const Lead &b) { return a.body == b.body; }),
                leads.end());
    for (const Force &force : forces) {
        Lead &lead = *find_by_body(leads, force.body);
        const auto seconds = btScalar(seconds_within(force.begin, force.end, lag));
        lead.velocity +=
            force.force * lead.body->getLinearFactor() * lead.body->getInvMass() * seconds;
        lead.torque_impulse += force.torque * seconds;
    }
}

/* A crate that a character stands on will neither sink nor tip, since its contacts hold it. */
void Substeps::stop_leads_at_contacts() {
    btDispatcher &dispatcher = *world.getDispatcher();
    for (int i = 0; i < 2 * dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i / 2);
        Lead *lead = find_by_body(leads, i % 2 == 0 ? manifold.getBody0() : manifold.getBody1());
        for (int j = 0; lead != nullptr && j < manifold.getNumContacts(); j++) {
            const btManifoldPoint &point = manifold.getContactPoint(j);
            if (point.getAppliedImpulse() > 0) {
                const btVector3 normal = point.m_normalWorldOnB * btScalar(i % 2 == 0 ? 1 : -1);
                lead->velocity -= normal * btMin(lead->velocity.dot(normal), btScalar(0));
                lead->spin = -(lead->body->getInvInertiaTensorWorld() * lead->torque_impulse) *
                             lead->body->getAngularFactor();
            }
        }
    }
}

/* Bullet reads a kinematic body's motion state only in a call that runs a substep. The velocity
 * that it derives is no guide to the pose until then, since the last move may have been a teleport.
 */
void Substeps::find_targets() {
    const btCollisionObjectArray &objects = world.getCollisionObjectArray();
    for (int i = 0; i < objects.size(); i++) {
        const btRigidBody *body = btRigidBody::upcast(objects[i]);
        if (body != nullptr && body->isKinematicObject() && body->getMotionState() != nullptr &&
            body->getActivationState() != ISLAND_SLEEPING) {
            targets.push_back({body, body->getWorldTransform(), body->getWorldTransform()});
            body->getMotionState()->getWorldTransform(targets.back().to);
        }
    }
    sort_by_body(targets);
}

bool Substeps::has_stepped() {
    catch_up();
    if (!std::exchange(has_unreported_step, false)) {
        return false;
    }
    leads.clear();
    targets.clear();
    if (lag > 0) {
        find_leads();
        stop_leads_at_contacts();
        find_targets();
    }
    return true;
}

/* An impulse that stands for a force is left out until it is due. A target is out of date once the
 * game has put its body elsewhere. */
BodyMotion Substeps::motion_of(const btRigidBody &body) const {
    BodyMotion motion{body.getWorldTransform(), body.getLinearVelocity(),
                      body.getAngularVelocity()};
    for (size_t i = 0; uses_impulses && i < forces.size(); i++) {
        if (forces[i].body == &body) {
            motion.velocity -= forces[i].given_impulse * body.getLinearFactor() * body.getInvMass();
        }
    }
    const Target *target = find_by_body(targets, &body);
    if (target != nullptr && target->from == motion.transform) {
        motion.transform = target->to;
    }
    if (lag == 0 || body.isStaticOrKinematicObject() || !body.isActive()) {
        return motion;
    }
    if (const Lead *lead = find_by_body(leads, &body)) {
        motion.velocity += lead->velocity;
        motion.spin += lead->spin;
    }
    if (!motion.velocity.isZero() || !motion.spin.isZero()) {
        btTransformUtil::integrateTransform(body.getWorldTransform(), motion.velocity, motion.spin,
                                            btScalar(lag), motion.transform);
    }
    return motion;
}
