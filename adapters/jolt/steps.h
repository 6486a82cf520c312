/* Follows Jolt's steps. Each Update clears all forces, so a force is given again to each Update
 * that falls in its tick. */
#ifndef TREAD_ADAPTERS_JOLT_STEPS_H
#define TREAD_ADAPTERS_JOLT_STEPS_H

#include "jolt/convert.h"

#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <tread/controller.h>
#include <utility>
#include <vector>

class Steps final : public JPH::PhysicsStepListener {
public:
    explicit Steps(JPH::PhysicsSystem &stepped) : system(stepped) { system.AddStepListener(this); }
    Steps(const Steps &) = delete;
    Steps &operator=(const Steps &) = delete;
    ~Steps() override { system.RemoveStepListener(this); }

    /* A new tick's forces replace what is left of older ones. */
    void push(JPH::BodyID body, const TreadForce &force, double dt) {
        if (seconds_pushed > 0) {
            forces.clear();
            seconds_pushed = 0;
        }
        forces.push_back({body, force, dt});
        system.GetBodyInterface().AddForceAndTorque(body, to_jolt(force.force),
                                                    to_jolt(force.torque));
    }

    bool has_stepped() { return std::exchange(has_unreported_step, false); }

    void OnStep(const JPH::PhysicsStepListenerContext &step) override {
        if (step.mIsFirstStep && seconds_pushed > 0) {
            push_again(seconds_pushed + step.mDeltaTime / 2);
        }
        seconds_pushed += step.mDeltaTime;
        has_unreported_step = true;
    }

private:
    struct Force {
        JPH::BodyID body;
        TreadForce force;
        double dt;
    };

    /* Gives the forces that last beyond `seconds`. Jolt has locked every body for its listeners. */
    void push_again(double seconds) const {
        for (const Force &kept : forces) {
            JPH::Body *body = kept.dt > seconds
                                  ? system.GetBodyLockInterfaceNoLock().TryGetBody(kept.body)
                                  : nullptr;
            if (body != nullptr && body->IsDynamic() && body->IsActive()) {
                body->AddForce(to_jolt(kept.force.force));
                body->AddTorque(to_jolt(kept.force.torque));
            }
        }
    }

    JPH::PhysicsSystem &system;
    std::vector<Force> forces;
    double seconds_pushed = 0; /* The time that has passed since the last push. */
    bool has_unreported_step = false;
};

#endif
