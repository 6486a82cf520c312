/* Uses what release 0.2.0 added to tread/pilot.h. */
#include "frozen.h"
#include "types.h"

FUNCTION(tread_pilot_steer,
         TreadStatus (*)(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                         TreadWalkerCommand *command, double dt));
FUNCTION(tread_pilot_reroute, TreadStatus (*)(TreadPilot *pilot));
FUNCTION(tread_pilot_chase,
         TreadStatus (*)(TreadPilot *pilot, TreadVec3 target, const TreadMover *mover,
                         TreadWalkerCommand *command, double dt));
FUNCTION(tread_hover_mover, TreadMover (*)(const TreadHover *hover, const TreadBody *body));

FIELD(TreadPilot, is_blocked, bool);
FIELD(TreadPilot, stop_distance, double);

FROZEN_TEST(a_pilot_commands_a_walker_along_a_path_and_after_a_target) {
    Fixture fixture = open_fixture();
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadWaypoint corners[] = {{.position = {0, 0, 0}}, {.position = {6, 0, 0}}};
    const TreadRoute path = {.points = corners, .count = 2};
    TreadWalker walker;
    TreadPilot pilot = {.stop_distance = 2};
    TreadWalkerCommand command = {0};
    OK(tread_walker_spawn(&walker, &tuning, tread_spawn_at(corners[0].position), fixture.query));
    OK(tread_pilot_reroute(&pilot));
    for (int tick = 0; tick < 240; tick++) {
        OK(tread_pilot_steer(&pilot, &path, &walker.mover, &command, DT));
        OK(tread_walker_step(&walker, &tuning, &command, fixture.query, DT));
    }
    EXPECT(pilot.has_arrived && !pilot.is_blocked);
    NEAR(walker.mover.position.x, 4, 0.25);
    OK(tread_pilot_chase(&pilot, tread_vec3(20, 0, 0), &walker.mover, &command, DT));
    EXPECT(!pilot.has_arrived && command.forward > 0);
    close_fixture(&fixture);
}
