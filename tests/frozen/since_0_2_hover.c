/* Uses the hover character's swimming, gravity volumes, drive and report, which release 0.2.0
 * added. */
#include "frozen.h"
#include "types.h"

FIELD(TreadHoverTuning, swim_speed, double);
FIELD(TreadHoverTuning, bank_height, double);
FIELD(TreadHoverTuning, up_turn_rate, double);

FIELD(TreadHover, gait, TreadGait);
FIELD(TreadHover, up, TreadVec3);

FROZEN_TEST(a_hover_is_driven_and_reports_its_ground) {
    Fixture fixture = open_fixture();
    const TreadHoverTuning tuning = tread_hover_default_tuning();
    const TreadHoverCommand command = {.drive = {TREAD_DRIVE_HORIZONTAL, {3, 0, 0}, 0}};
    TreadHover hover;
    TreadReport report;
    TreadBody body = tread_default_body();
    body.id = 100;
    body.kind = TREAD_KIND_LOOSE;
    body.rigid.inverse_mass = 1 / tuning.mass;
    OK(tread_hover_spawn(&hover, &tuning, tread_spawn_at(tread_vec3(0, 0, 0)), fixture.query,
                         &body.pose));
    OK(tread_hover_step_and_report(&hover, &tuning, &command, &body, fixture.query, DT, &report));
    NEAR(hover.forces.items[0].force.x * DT / tuning.mass, 3, 1e-3);
    NEAR(hover.up.y, 1, 1e-9);
    EXPECT(hover.gait == TREAD_DRIVEN);
    EXPECT(report.count >= 1 && report.collisions[0].body == FLOOR_ID);
    close_fixture(&fixture);
}
