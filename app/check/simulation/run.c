#include "check/simulation/run.h"

#include <tread/vector.h>

/* Yaws are rounded to a hundredth of a degree, an error of under a centimetre in 100 m. */
#define YAW_STEPS 100

Run straight_run(int64_t start, double yaw, int64_t length) {
    return (Run){.start = start,
                 .length = (int32_t)(length < NEVER ? length : NEVER),
                 .forward = 1,
                 .yaw = yaw,
                 .crouch_at = NEVER,
                 .jump_at = NEVER,
                 .dash_at = NEVER,
                 .turn_at = NEVER};
}

/* Jump is held to reach the full height, except in the tick before each air jump's press. */
static bool holds_jump(const Run *run, int64_t since_first) {
    const int64_t next = since_first + 1;
    return since_first >= 0 && (run->air_jumps == 0 || next % run->jump_gap != 0 ||
                                next / run->jump_gap > run->air_jumps);
}

static void add_wall_presses(const Run *run, int64_t age, RunInputs *inputs) {
    const WallPlan *walls = &run->walls;
    for (const WallPress *press = walls->presses; press < walls->presses + walls->count; press++) {
        if (age == press->at || age == press->at + 1) {
            inputs->values[TREAD_CUE_JUMP] = age > press->at && age < run->length;
        } else if (age > press->at) {
            inputs->values[TREAD_CUE_YAW] = run->yaw + press->turn;
        }
    }
}

RunInputs run_inputs(const Run *run, int64_t tick) {
    const int64_t age = tick - run->start;
    const bool has_turned = age >= run->turn_at && run->turn_at < run->length;
    RunInputs inputs = {{[TREAD_CUE_YAW] = run->yaw + (has_turned ? run->turn : 0),
                         [TREAD_CUE_PITCH] = run->pitch}};
    if (age >= 0 && age < run->length) {
        inputs.values[TREAD_CUE_FORWARD] = run->forward;
        inputs.values[TREAD_CUE_SPRINT] = run->sprints;
        inputs.values[TREAD_CUE_CROUCH] = age >= run->crouch_at;
        inputs.values[TREAD_CUE_JUMP] = holds_jump(run, age - run->jump_at);
        inputs.values[TREAD_CUE_DASH] = age == run->dash_at;
    }
    add_wall_presses(run, age, &inputs);
    return inputs;
}

double yaw_toward(TreadVec3 from, TreadVec3 to) {
    return round(atan2(from.x - to.x, from.z - to.z) / TREAD_DEGREES * YAW_STEPS) / YAW_STEPS;
}
