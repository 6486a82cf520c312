/* Keeps Tread's ticks in time with Bullet's substeps.
 *
 * stepSimulation runs only whole substeps, and keeps the time that is left over, the lag, for a
 * later call. So a tick may hold several substeps or none, and each call clears all forces. Here a
 * force is kept until substeps have covered its tick, and bodies are read as they will be once the
 * lag has been simulated. */
#ifndef TREAD_ADAPTERS_BULLET_SUBSTEPS_H
#define TREAD_ADAPTERS_BULLET_SUBSTEPS_H

#include <btBulletDynamicsCommon.h>
#include <tread/controller.h>
#include <vector>

struct BodyMotion {
    btTransform transform;
    btVector3 velocity, spin;
};

class Substeps final : public btActionInterface {
public:
    explicit Substeps(btDynamicsWorld &stepped);
    Substeps(const Substeps &) = delete;
    Substeps &operator=(const Substeps &) = delete;
    ~Substeps() override;

    /* These two do the work of TreadHost's callbacks of the same names. */
    void push(btRigidBody &body, const TreadForce &force, double dt);
    bool has_stepped();

    /* Returns a body's motion at the end of the tick, which may be later than Bullet has got. */
    BodyMotion motion_of(const btRigidBody &body) const;

    /* Bullet calls this at the end of each substep. */
    void updateAction(btCollisionWorld *caller, btScalar seconds) override;
    void debugDraw(btIDebugDraw * /*drawer*/) override {}

private:
    /* A force that substeps have yet to cover. Its times are in s from the end of the last one. */
    struct Force {
        btRigidBody *body;
        int id, index; /* The body's broad phase id, and its last known index in the world. */
        btVector3 force, torque;
        double begin, end;
        double torque_end; /* The torque has been given up to this time. */
        /* What the body has been given for the next substep. One of the two is zero. */
        btVector3 given_force, given_impulse;
    };

    /* What the lag will add to the velocities of a body that has forces on it. */
    struct Lead {
        const btRigidBody *body;
        btVector3 velocity, spin;
        btVector3 torque_impulse; /* The part that Bullet's angular velocity has already. */
    };

    /* A kinematic body whose motion state has a pose that Bullet has yet to read. */
    struct Target {
        const btRigidBody *body;
        btTransform from, to;
    };

    static void give(Force &force, double substep, bool is_impulse);
    static void give_early(Force &force);
    double next_substep() const { return fixed_substep > 0 ? fixed_substep : last_substep; }
    void forget_removed_bodies();
    void make_up_for_cleared_forces();
    void catch_up();
    void end_older_forces();
    void find_leads();
    void stop_leads_at_contacts();
    void find_targets();

    btDynamicsWorld &world;
    std::vector<Force> forces;
    std::vector<Lead> leads;                 /* In order of address. */
    std::vector<Target> targets;             /* In order of address. */
    double last_substep = 0;                 /* The length of the last substep, in s. */
    double fixed_substep = 0, left_over = 0; /* Bullet's own values at the last catch_up, in s. */
    double lag = 0;                          /* How far Bullet is behind the ticks, in s. */
    bool has_unreported_step = false;        /* Time has passed since the last sync. */
    int new_substeps = 0;                    /* The number of substeps since the last catch_up. */
    bool has_older_forces = false;           /* Time has passed since the last push. */
    bool uses_impulses = false; /* The game has been seen to clear forces before they act. */
    /* Each tick is one substep, as when the game ticks in Bullet's own callback. The time that is
     * left over then lies beyond the ticks too, and is no lag. */
    bool is_in_step = true;
};

#endif
