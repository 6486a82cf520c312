/* Exports the pilot, which commands a character, and the driver, which commands a car. */
#include "glue.h"

/* The character that the pilot commands next. */
static TreadMover mover;

EXPORT(TreadCode, pilot_take_walker, (const WalkerBlock *walker)) {
    mover = walker->state.mover;
    return TREAD_OK;
}

EXPORT(TreadCode, pilot_take_hover, (const HoverBlock *hover)) {
    if (js_read_capsule(hover)) {
        mover = tread_hover_mover(&hover->state, &io.body);
    }
    return io.status.code;
}

EXPORT(TreadCode, pilot_steer, (PilotBlock * pilot, TreadWalkerCommand *command)) {
    return js_report(tread_pilot_steer(&pilot->state, &pilot->route, &mover, command, io.seconds));
}

EXPORT(TreadCode, pilot_chase, (PilotBlock * pilot, TreadWalkerCommand *command)) {
    return js_report(tread_pilot_chase(&pilot->state, io.vector, &mover, command, io.seconds));
}

EXPORT(TreadCode, pilot_reroute, (PilotBlock * pilot)) {
    return js_report(tread_pilot_reroute(&pilot->state));
}

EXPORT(void, pilot_restart, (PilotBlock * pilot)) {
    const TreadPilot old = pilot->state;
    pilot->state = (TreadPilot){.keeps_look = old.keeps_look, .stop_distance = old.stop_distance};
}

EXPORT(void, driver_start, (DriverBlock * driver)) { driver->state = tread_default_driver(); }

EXPORT(void, driver_restart, (DriverBlock * driver)) {
    driver->state.progress = (TreadProgress){0};
}

EXPORT(TreadCode, driver_steer, (DriverBlock * driver, CarBlock *car)) {
    const TreadRoute *route = driver->route.count > 0 ? &driver->route : NULL;
    return js_report(tread_driver_step(&driver->state, route, &car->state, &car->tuning,
                                       car->common.world->query, io.seconds, &car->command));
}

EXPORT(TreadCode, driver_track, (DriverBlock * driver, const CarBlock *car)) {
    return js_report(tread_progress_follow(&driver->state.progress, &driver->route, &car->state));
}

EXPORT(TreadCode, driver_respawn, (DriverBlock * driver, CarBlock *car)) {
    return js_report(tread_progress_respawn(&driver->state.progress, &driver->route, &car->state,
                                            &car->tuning, car->common.world->query));
}
