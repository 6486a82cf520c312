/* Passes NULL for each pointer that a public function needs, one pointer at a time. */
#include "physics.h"
#include "support/test.h"

#include <tread/bindings.h>
#include <tread/level.h>
#include <tread/script.h>
#include <tread/tunings.h>

#define DT (1.0 / 60)
#define MAX_POINTERS 7

/* Marks a call's nth pointer, which becomes NULL when `missing` is n. */
#define P(n, pointer) (missing == (n) ? NULL : (pointer))

/* Each macro takes the number of marked pointers, and the call. The call must return a status that
 * names the NULL, or write an error that does, or merely not crash. */
#define REFUSES(count, call)                                                                       \
    (missing <= (count) ? assert_fails(call, TREAD_NULL_ARGUMENT, "NULL") : (void)0)
#define SAYS_NULL(count, call)                                                                     \
    (missing <= (count)                                                                            \
         ? (s->error.message[0] = '\0', assert_contains((call) ? "" : s->error.message, "NULL"))   \
         : (void)0)
#define SURVIVES(count, call) (missing <= (count) ? (void)(call) : (void)0)

typedef struct Arguments {
    TreadBody body;
    TreadBodyId body_id;
    bool bools[16];
    TreadButton button;
    TreadCamera camera;
    TreadCameraTuning camera_tuning;
    TreadCar car;
    TreadCarCommand car_command;
    TreadCarTuning car_tuning;
    TreadCarView car_view;
    TreadCharacter character;
    TreadClock clock;
    TreadControl control;
    TreadConvex convex;
    TreadVec3 corners[3];
    TreadCorrection correction;
    TreadCue cue;
    double doubles[16];
    TreadDriver driver;
    TreadEngine *engine;
    TreadError error;
    TreadFigure figure;
    TreadFilter filter;
    TreadFollowCamera follow;
    float floats[16];
    TreadForces forces;
    TreadHeightField height_field;
    TreadHit hit;
    TreadHost host;
    TreadHover hover;
    TreadHoverTuning hover_tuning;
    TreadInput input;
    TreadJobs jobs;
    TreadKey key;
    TreadLevel *level;
    TreadLevelOptions level_options;
    TreadLook look;
    TreadMesh *mesh;
    TreadMotion motion;
    TreadMover mover;
    TreadMoverTuning mover_tuning;
    TreadEngine *new_engine;
    TreadLevel *new_level;
    TreadMesh *new_mesh;
    TreadQuery *new_query;
    TreadWorld *new_world;
    TreadPart part;
    TreadPilot pilot;
    TreadPose pose;
    TreadProgress progress;
    TreadQuery *query;
    TreadRemote remote;
    TreadRoute route;
    TreadScene scene;
    TreadScript script;
    size_t sizes[16];
    TreadSpawn spawn;
    TreadSubject subject;
    TreadTriangles triangles;
    TreadTunings tunings;
    uint32_t uint32s[16];
    TreadVec3 vec3;
    TreadView view;
    TreadWalker walker;
    TreadWalkerCommand walker_command;
    TreadWalkerTuning walker_tuning;
    TreadWorld *world;
    TreadXr xr;
    TreadXrArc xr_arc;
    TreadXrCommand xr_command;
    TreadXrPose xr_pose;
    TreadXrTuning xr_tuning;
    TreadXrView xr_view;

    uint8_t bytes[TREAD_MAX_ENCODED];
    FILE *file;
    Physics *physics;
} Arguments;

static const char *const word = "jump";

static TreadStatus step(void *context, uint32_t index, TreadQuery *query) {
    FAIL_TEST("body %u of %p was stepped with %p", index, context, (void *)query);
}

static void call_controllers(Arguments *s, int missing) {
    SURVIVES(1, tread_car_fields(P(1, s->sizes)));
    REFUSES(1, tread_car_check_tuning(P(1, &s->car_tuning)));
    REFUSES(3, tread_car_spawn(P(1, &s->car), P(2, &s->car_tuning), s->spawn, P(3, s->query)));
    REFUSES(3,
            tread_car_teleport(P(1, &s->car), P(2, &s->car_tuning), s->vec3, DT, P(3, s->query)));
    REFUSES(1, tread_car_push(P(1, &s->car), s->vec3));
    REFUSES(4, tread_car_step(P(1, &s->car), P(2, &s->car_tuning), P(3, &s->car_command),
                              P(4, s->query), DT));
    SURVIVES(2, tread_car_body(P(1, &s->car), P(2, &s->car_tuning)));
    SURVIVES(1, tread_car_shape(P(1, &s->car_tuning)));
    REFUSES(5, tread_car_view(P(1, &s->car), P(2, &s->car_tuning), P(3, &s->clock), P(4, s->query),
                              P(5, &s->car_view)));
    SURVIVES(1, tread_hover_fields(P(1, s->sizes)));
    REFUSES(1, tread_hover_check_tuning(P(1, &s->hover_tuning)));
    REFUSES(4, tread_hover_spawn(P(1, &s->hover), P(2, &s->hover_tuning), s->spawn, P(3, s->query),
                                 P(4, &s->pose)));
    REFUSES(2, tread_hover_teleported(P(1, &s->hover), P(2, &s->hover_tuning), s->pose));
    REFUSES(5, tread_hover_step(P(1, &s->hover), P(2, &s->hover_tuning), P(3, &s->walker_command),
                                P(4, &s->body), P(5, s->query), DT));
    REFUSES(2, tread_hover_follow(P(1, &s->hover), P(2, &s->hover_tuning), s->pose));
    REFUSES(1, tread_mover_set_up(P(1, &s->mover), s->vec3));
    REFUSES(3, tread_mover_place(P(1, &s->mover), P(2, &s->mover_tuning), s->vec3, P(3, s->query)));
    REFUSES(3, tread_mover_ride(P(1, &s->mover), P(2, &s->mover_tuning), P(3, s->query), DT));
    REFUSES(3,
            tread_mover_move(P(1, &s->mover), P(2, &s->mover_tuning), s->vec3, P(3, s->query), DT));
    REFUSES(3, tread_mover_sense(P(1, &s->mover), P(2, &s->mover_tuning), s->vec3, P(3, s->query)));
    SURVIVES(2, tread_mover_character(P(1, &s->mover), P(2, &s->mover_tuning)));
    REFUSES(4, tread_mover_fits(P(1, &s->mover), P(2, &s->mover_tuning), P(3, s->query),
                                P(4, s->bools)));
    SURVIVES(1, tread_walker_fields(P(1, s->sizes)));
    REFUSES(1, tread_walker_check_tuning(P(1, &s->walker_tuning)));
    REFUSES(
        3, tread_walker_spawn(P(1, &s->walker), P(2, &s->walker_tuning), s->spawn, P(3, s->query)));
    REFUSES(3, tread_walker_teleport(P(1, &s->walker), P(2, &s->walker_tuning), s->vec3,
                                     P(3, s->query)));
    REFUSES(1, tread_walker_resume(P(1, &s->walker)));
    REFUSES(1, tread_hover_resume(P(1, &s->hover)));
    REFUSES(1, tread_xr_resume(P(1, &s->xr)));
    REFUSES(1, tread_walker_push(P(1, &s->walker), s->vec3));
    SURVIVES(2, tread_walker_character(P(1, &s->walker), P(2, &s->walker_tuning)));
    REFUSES(4, tread_walker_step(P(1, &s->walker), P(2, &s->walker_tuning),
                                 P(3, &s->walker_command), P(4, s->query), DT));
    REFUSES(4, tread_walker_step_all(P(1, &s->walker), P(2, &s->walker_tuning),
                                     P(3, &s->walker_command), 1, P(4, &s->jobs), DT));
    SURVIVES(1, tread_xr_fields(P(1, s->sizes)));
    REFUSES(1, tread_xr_check_tuning(P(1, &s->xr_tuning)));
    REFUSES(
        3, tread_xr_spawn(P(1, &s->xr), P(2, &s->xr_tuning), s->spawn, s->xr_pose, P(3, s->query)));
    REFUSES(3, tread_xr_teleport(P(1, &s->xr), P(2, &s->xr_tuning), s->vec3, DT, P(3, s->query)));
    REFUSES(4, tread_xr_set_origin(P(1, &s->xr), P(2, &s->xr_tuning), P(3, s->doubles),
                                   P(4, s->query)));
    SURVIVES(2, tread_xr_character(P(1, &s->xr), P(2, &s->xr_tuning)));
    REFUSES(4, tread_xr_step(P(1, &s->xr), P(2, &s->xr_tuning), P(3, &s->xr_command),
                             P(4, s->query), DT));
    REFUSES(5, tread_xr_aim(P(1, &s->xr), P(2, &s->xr_tuning), P(3, &s->xr_command), P(4, s->query),
                            P(5, &s->xr_arc)));
    REFUSES(6, tread_xr_view(P(1, &s->xr), P(2, &s->xr_tuning), P(3, &s->xr_command),
                             P(4, &s->clock), P(5, s->query), P(6, &s->xr_view)));
}

static void call_encodings(Arguments *s, int missing) {
    SURVIVES(1, tread_mover_hash(P(1, &s->mover)));
    REFUSES(3,
            tread_mover_encode(P(1, &s->mover), P(2, s->bytes), sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_mover_decode(P(1, &s->mover), P(2, s->bytes), sizeof s->bytes, s->sizes));
    SURVIVES(1, tread_walker_hash(P(1, &s->walker)));
    REFUSES(3,
            tread_walker_encode(P(1, &s->walker), P(2, s->bytes), sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_walker_decode(P(1, &s->walker), P(2, s->bytes), sizeof s->bytes, s->sizes));
    SURVIVES(1, tread_walker_command_hash(P(1, &s->walker_command)));
    REFUSES(3, tread_walker_command_encode(P(1, &s->walker_command), P(2, s->bytes),
                                           sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_walker_command_decode(P(1, &s->walker_command), P(2, s->bytes),
                                           sizeof s->bytes, s->sizes));
    SURVIVES(1, tread_hover_hash(P(1, &s->hover)));
    REFUSES(3,
            tread_hover_encode(P(1, &s->hover), P(2, s->bytes), sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_hover_decode(P(1, &s->hover), P(2, s->bytes), sizeof s->bytes, s->sizes));
    SURVIVES(1, tread_xr_hash(P(1, &s->xr)));
    REFUSES(3, tread_xr_encode(P(1, &s->xr), P(2, s->bytes), sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_xr_decode(P(1, &s->xr), P(2, s->bytes), sizeof s->bytes, s->sizes));
    SURVIVES(1, tread_xr_command_hash(P(1, &s->xr_command)));
    REFUSES(3, tread_xr_command_encode(P(1, &s->xr_command), P(2, s->bytes), sizeof s->bytes,
                                       P(3, s->sizes)));
    REFUSES(2, tread_xr_command_decode(P(1, &s->xr_command), P(2, s->bytes), sizeof s->bytes,
                                       s->sizes));
    SURVIVES(1, tread_car_hash(P(1, &s->car)));
    REFUSES(3, tread_car_encode(P(1, &s->car), P(2, s->bytes), sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_car_decode(P(1, &s->car), P(2, s->bytes), sizeof s->bytes, s->sizes));
    SURVIVES(1, tread_car_command_hash(P(1, &s->car_command)));
    REFUSES(3, tread_car_command_encode(P(1, &s->car_command), P(2, s->bytes), sizeof s->bytes,
                                        P(3, s->sizes)));
    REFUSES(2, tread_car_command_decode(P(1, &s->car_command), P(2, s->bytes), sizeof s->bytes,
                                        s->sizes));
    SURVIVES(1, tread_pilot_hash(P(1, &s->pilot)));
    REFUSES(3,
            tread_pilot_encode(P(1, &s->pilot), P(2, s->bytes), sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_pilot_decode(P(1, &s->pilot), P(2, s->bytes), sizeof s->bytes, s->sizes));
    SURVIVES(1, tread_driver_hash(P(1, &s->driver)));
    REFUSES(3,
            tread_driver_encode(P(1, &s->driver), P(2, s->bytes), sizeof s->bytes, P(3, s->sizes)));
    REFUSES(2, tread_driver_decode(P(1, &s->driver), P(2, s->bytes), sizeof s->bytes, s->sizes));
}

static void call_scenes(Arguments *s, int missing) {
    SURVIVES(1, tread_engine_scene(P(1, s->engine)));
    SURVIVES(1, tread_engine_world(P(1, s->engine)));
    SURVIVES(2, tread_engine_describe(P(1, s->engine), NULL, P(2, s->bytes)));
    REFUSES(1, tread_engine_set_filter(P(1, s->engine), 1, 1));
    REFUSES(1, tread_engine_teleported(P(1, s->engine), 1));
    SURVIVES(1, tread_engine_character_of(P(1, s->engine), 1));
    REFUSES(1, tread_engine_sync(P(1, s->engine)));
    REFUSES(2, tread_engine_read(P(1, s->engine), 1, P(2, &s->body)));
    REFUSES(2, tread_engine_apply(P(1, s->engine), P(2, &s->forces)));
    REFUSES(2, tread_engine_publish(P(1, s->engine), P(2, &s->character)));
    REFUSES(1, tread_engine_unpublish(P(1, s->engine), 1));
    REFUSES(2, tread_engine_create(P(1, &s->host), NULL, P(2, &s->new_engine)));
    REFUSES(2, tread_jobs_run(P(1, &s->jobs), 1, P(2, step), s->bytes));
    SURVIVES(1, tread_name_role(P(1, "jump")));
    SURVIVES(1, tread_role_surface(TREAD_ROLE_ICE, P(1, &s->body)));
    REFUSES(1, tread_query_create(s->scene, NULL, P(1, &s->new_query)));
    SURVIVES(1, tread_query_limit_simd(P(1, s->query), TREAD_SIMD_NONE));
    SURVIVES(2, tread_query_gathered(P(1, s->query), 1, P(2, s->corners)));
    REFUSES(2, tread_cast_ray(P(1, s->query), s->vec3, s->vec3, s->filter, P(2, &s->hit)));
    REFUSES(3, tread_cast_convex(P(1, s->query), P(2, &s->convex), s->pose, s->vec3, s->filter,
                                 P(3, &s->hit)));
    REFUSES(4, tread_overlap(P(1, s->query), P(2, &s->convex), s->pose, s->filter,
                             P(3, &s->body_id), 1, P(4, s->uint32s)));
    SURVIVES(1, tread_hull(P(1, s->floats), 1));
    REFUSES(3, tread_convex_measure(P(1, &s->convex), P(2, s->doubles), P(3, &s->vec3)));
    REFUSES(2, tread_mesh_create(P(1, &s->triangles), NULL, P(2, &s->new_mesh)));
    REFUSES(2, tread_mesh_create_height_field(P(1, &s->height_field), NULL, P(2, &s->new_mesh)));
    REFUSES(1, tread_world_create(NULL, P(1, &s->new_world)));
    SURVIVES(1, tread_world_scene(P(1, s->world)));
    REFUSES(3, tread_world_add_mesh(P(1, s->world), P(2, &s->body), P(3, s->mesh), s->vec3,
                                    &s->body_id));
    REFUSES(3,
            tread_world_add_convex(P(1, s->world), P(2, &s->body), P(3, &s->convex), &s->body_id));
    REFUSES(1, tread_world_begin_tick(P(1, s->world)));
    REFUSES(1, tread_world_move(P(1, s->world), 1, s->pose));
    REFUSES(2, tread_world_publish(P(1, s->world), P(2, &s->character)));
    REFUSES(2, tread_world_get(P(1, s->world), 1, P(2, &s->body)));
    REFUSES(2, tread_world_set(P(1, s->world), P(2, &s->body)));
    REFUSES(1, tread_world_remove(P(1, s->world), 1));
}

static void call_frames(Arguments *s, int missing) {
    SURVIVES(1, tread_button_set(P(1, &s->button), true));
    REFUSES(3, tread_progress_follow(P(1, &s->progress), P(2, &s->route), P(3, &s->car)));
    REFUSES(5, tread_progress_respawn(P(1, &s->progress), P(2, &s->route), P(3, &s->car),
                                      P(4, &s->car_tuning), P(5, s->query)));
    REFUSES(5, tread_driver_step(P(1, &s->driver), &s->route, P(2, &s->car), P(3, &s->car_tuning),
                                 P(4, s->query), DT, P(5, &s->car_command)));
    SURVIVES(1, tread_control_named(P(1, "jump")));
    REFUSES(1, tread_input_ensure_defaults(P(1, &s->input)));
    REFUSES(3, tread_input_bind(P(1, &s->input), P(2, "jump"), P(3, &s->control), 1));
    REFUSES(2, tread_input_remove(P(1, &s->input), P(2, "jump")));
    SURVIVES(2, tread_input_action(P(1, &s->input), P(2, "jump")));
    REFUSES(2, tread_input_press(P(1, &s->input), P(2, "jump"), DT));
    REFUSES(1, tread_input_set(P(1, &s->input), TREAD_PAD_LEFT_STICK, DT));
    REFUSES(1, tread_input_move_mouse(P(1, &s->input), DT, DT));
    REFUSES(1, tread_input_set_stick(P(1, &s->input), TREAD_PAD_LEFT_STICK, DT, DT));
    SURVIVES(1, tread_input_lose_focus(P(1, &s->input)));
    SURVIVES(5, tread_input_stick(P(1, &s->input), P(2, "jump"), P(3, "jump"), P(4, "jump"),
                                  P(5, "jump")));
    REFUSES(3, tread_input_turn_look(P(1, &s->input), P(2, &s->look), P(3, &s->camera_tuning), DT));
    SURVIVES(1, tread_input_walker_command(P(1, &s->input), s->look));
    SURVIVES(1, tread_input_car_command(P(1, &s->input)));
    SURVIVES(1, tread_stick_toward(P(1, &s->mover), DT, s->vec3));
    REFUSES(4, tread_pilot_follow(P(1, &s->pilot), P(2, &s->route), P(3, &s->mover), s->look,
                                  P(4, &s->input), DT));
    REFUSES(4, tread_pilot_wander(P(1, &s->pilot), P(2, s->query), P(3, &s->mover), s->look,
                                  P(4, &s->input), DT));
    REFUSES(4, tread_pilot_steer(P(1, &s->pilot), P(2, &s->route), P(3, &s->mover),
                                 P(4, &s->walker_command), DT));
    REFUSES(3, tread_pilot_chase(P(1, &s->pilot), s->vec3, P(2, &s->mover),
                                 P(3, &s->walker_command), DT));
    REFUSES(1, tread_pilot_reroute(P(1, &s->pilot)));
    SURVIVES(2, tread_hover_mover(P(1, &s->hover), P(2, &s->body)));
    SURVIVES(1, tread_pilot_release(P(1, &s->input)));
    REFUSES(4, tread_correction_add(P(1, &s->correction), P(2, &s->motion), P(3, &s->motion),
                                    P(4, &s->clock)));
    REFUSES(4, tread_correction_view(P(1, &s->correction), P(2, &s->motion), P(3, &s->clock),
                                     P(4, &s->motion)));
    REFUSES(2, tread_remote_add(P(1, &s->remote), 1, P(2, &s->motion)));
    REFUSES(3, tread_remote_view(P(1, &s->remote), P(2, &s->clock), P(3, &s->motion)));
    SURVIVES(1, tread_clock_advance(P(1, &s->clock), DT));
    SURVIVES(2, tread_motion_position(P(1, &s->motion), P(2, &s->clock)));
    SURVIVES(2, tread_motion_pose(P(1, &s->motion), P(2, &s->clock)));
    SURVIVES(1, tread_camera_fields(P(1, s->sizes)));
    REFUSES(1, tread_camera_check_tuning(P(1, &s->camera_tuning)));
    REFUSES(2, tread_look_turn(P(1, &s->look), P(2, &s->camera_tuning), DT, DT));
    REFUSES(2, tread_look_steer(P(1, &s->look), P(2, &s->camera_tuning), DT, DT, DT));
    REFUSES(5, tread_first_person_view(P(1, &s->camera), P(2, &s->camera_tuning), P(3, &s->motion),
                                       s->look, P(4, &s->clock), P(5, &s->view)));
    REFUSES(6,
            tread_orbit_view(P(1, &s->camera), P(2, &s->camera_tuning), P(3, &s->motion), s->look,
                             P(4, &s->clock), P(5, s->query), s->filter, P(6, &s->view)));
    REFUSES(6, tread_chase_view(P(1, &s->camera), P(2, &s->camera_tuning), P(3, &s->motion),
                                TREAD_CHASE_VIEW, P(4, &s->clock), P(5, s->query), s->filter,
                                P(6, &s->view)));
}

static void call_third_person(Arguments *s, int missing) {
    SURVIVES(2, tread_body_pose(P(1, &s->body), P(2, &s->clock)));
    SURVIVES(2, tread_walker_subject(P(1, &s->walker), P(2, &s->walker_tuning)));
    SURVIVES(2, tread_hover_subject(P(1, &s->hover), P(2, &s->hover_tuning)));
    REFUSES(4, tread_figure_update(P(1, &s->figure), P(2, &s->camera_tuning), P(3, &s->subject),
                                   P(4, &s->clock)));
    REFUSES(3, tread_figure_foothold(P(1, &s->figure), xyz(0, 0, 0), P(2, s->query), s->filter,
                                     P(3, &s->hit)));
    SURVIVES(1, tread_follow_steering(P(1, &s->follow)));
    REFUSES(6, tread_follow_view(P(1, &s->follow), P(2, &s->camera_tuning), P(3, &s->subject),
                                 P(4, &s->clock), P(5, s->query), P(6, &s->view)));
}

static void call_files(Arguments *s, int missing) {
    SAYS_NULL(2, tread_bindings_load(P(1, &s->input), P(2, "jump"), &s->error));
    SURVIVES(2, tread_bindings_write(P(1, &s->input), P(2, s->file)));
    SAYS_NULL(2, tread_level_load(P(1, "jump"), &s->level_options, P(2, &s->new_level), &s->error));
    SAYS_NULL(1, tread_level_create(P(1, &s->new_level), &s->error));
    SAYS_NULL(2, tread_level_add(P(1, s->level), P(2, &s->part), &s->error));
    SAYS_NULL(2, tread_level_add_keys(P(1, s->level), P(2, &s->key), 1, &s->error));
    SURVIVES(2, tread_level_parts(P(1, s->level), P(2, s->sizes)));
    SURVIVES(1, tread_level_warning(P(1, s->level), 0));
    SURVIVES(1, tread_level_spawn(P(1, s->level)));
    SURVIVES(2, tread_level_obstacle(P(1, s->level), P(2, &s->walker_tuning), xyz(0, 0, 0)));
    SURVIVES(1, tread_name_hints(P(1, "jump"), NULL));
    SURVIVES(1, tread_level_bounds(P(1, s->level)));
    SURVIVES(1, tread_part_corner(P(1, &s->part), 1));
    SAYS_NULL(2, tread_level_populate(P(1, s->level), P(2, s->world), &s->error));
    SAYS_NULL(2, tread_level_populate_kinds(P(1, s->level), P(2, s->world), 1, &s->error));
    SURVIVES(2, tread_level_find(P(1, s->level), P(2, "jump")));
    SURVIVES(1, tread_level_part_of(P(1, s->level), 1));
    SURVIVES(2, tread_level_pose(P(1, s->level), P(2, &s->part), DT));
    SAYS_NULL(2, tread_level_animate(P(1, s->level), P(2, s->world), DT, DT, &s->error));
    SAYS_NULL(4, tread_level_find_spawn(P(1, s->level), P(2, &s->walker_tuning), P(3, s->query),
                                        P(4, &s->vec3), &s->error));
    SAYS_NULL(2, tread_script_load(P(1, "jump"), P(2, &s->script), &s->error));
    SURVIVES(2, tread_cue_write(P(1, &s->cue), P(2, s->file)));
    SURVIVES(1, tread_cue_input(P(1, &s->cue)));
    SURVIVES(2, tread_cue_to_walker(P(1, &s->cue), P(2, &s->walker_command)));
    SURVIVES(2, tread_cue_to_car(P(1, &s->cue), P(2, &s->car_command)));
    SURVIVES(3, tread_cue_to_xr(P(1, &s->cue), P(2, &s->xr_command), P(3, &s->look)));
    SAYS_NULL(2, tread_parse_number(P(1, "jump"), P(2, s->doubles), &s->error));
    SAYS_NULL(2, tread_parse_vector(P(1, "jump"), P(2, &s->vec3), &s->error));
    SURVIVES(2, tread_nearest_word(P(1, "jump"), P(2, &word), 1));
    SAYS_NULL(2, tread_tunings_preset(P(1, &s->tunings), P(2, "jump"), &s->error));
    SAYS_NULL(2, tread_tunings_load(P(1, &s->tunings), P(2, "jump"), &s->error));
    SAYS_NULL(2, tread_tunings_set(P(1, &s->tunings), P(2, "jump"), &s->error));
    SAYS_NULL(1, tread_tunings_check(P(1, &s->tunings), &s->error));
    SURVIVES(2, tread_tunings_write(P(1, &s->tunings), P(2, s->file)));
}

/* Every other argument must be valid, or a call could refuse that argument before it sees the
 * NULL. */
static void call_custom_moves(Arguments *s, int missing) {
    const TreadVec3 ahead = {0, 0, -1};
    const TreadMoverTuning capsule = tread_walker_capsule(&s->walker, &s->walker_tuning);
    const TreadWalkerCommand command = {0};
    TreadMover *mover = &s->walker.mover;
    TreadReport report;
    TreadLedge ledge;
    TreadJumpTimer timer = {0};
    SURVIVES(2, tread_walker_capsule(P(1, &s->walker), P(2, &s->walker_tuning)));
    SURVIVES(2, tread_walker_wants_jump(P(1, &s->walker), P(2, &command)));
    SURVIVES(1, tread_button_take_press(P(1, &s->button), s->button));
    REFUSES(5, tread_walker_step_and_report(P(1, &s->walker), P(2, &s->walker_tuning),
                                            P(3, &command), P(4, s->query), DT, P(5, &report)));
    REFUSES(4, tread_mover_move_and_report(P(1, mover), P(2, &capsule), ahead, P(3, s->query), DT,
                                           P(4, &report)));
    REFUSES(4, tread_mover_forces(P(1, mover), P(2, &capsule), (TreadPush){0}, P(3, s->query), DT,
                                  P(4, &s->forces)));
    REFUSES(4,
            tread_probe_wall(P(1, mover), P(2, &capsule), ahead, 1, P(3, s->query), P(4, &s->hit)));
    REFUSES(4, tread_probe_ground(P(1, mover), P(2, &capsule), ahead, 1, P(3, s->query),
                                  P(4, &s->hit)));
    REFUSES(4, tread_probe_ledge(P(1, mover), P(2, &capsule), ((TreadLedgeSearch){ahead, 1, 0, 1}),
                                 P(3, s->query), P(4, &ledge)));
    REFUSES(1, tread_jump_update(P(1, &timer), (TreadJumpRules){0}, s->button, true, DT));
    REFUSES(3, tread_motion_place(P(1, &s->motion), P(2, mover), P(3, &capsule), 0));
    REFUSES(3, tread_motion_record(P(1, &s->motion), P(2, mover), P(3, &capsule), 0));
}

static void make_arguments(Arguments *s) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 0, 1};
    static const TreadWaypoint points[] = {{.position = {0, 0, 0}}, {.position = {9, 0, 0}}};
    *s = (Arguments){.walker_tuning = tread_walker_default_tuning(),
                     .hover_tuning = tread_hover_default_tuning(),
                     .xr_tuning = tread_xr_default_tuning(),
                     .car_tuning = tread_car_default_tuning(),
                     .camera_tuning = tread_camera_default_tuning(),
                     .mover_tuning = {0.4, 1.8, 0.3, 45, false},
                     .mover = tread_default_mover(),
                     .input = tread_default_input(),
                     .clock = tread_clock(60),
                     .driver = tread_default_driver(),
                     .correction = tread_default_correction(),
                     .remote = tread_default_remote(),
                     .body = tread_default_body(),
                     .convex = tread_sphere(1),
                     .filter = tread_default_filter(),
                     .spawn = tread_spawn_at(xyz(0, 0, 0)),
                     .pose = pose_at(xyz(0, 0, 0)),
                     .route = {points, .count = 2},
                     .triangles = {corners, .vertex_count = 3},
                     .height_field = {corners, 2, 2, NULL},
                     .jobs = {.queries = &s->query, .query_count = 1},
                     .file = tmpfile()};
    assert_ok(tread_mesh_create(&s->triangles, NULL, &s->mesh));
    assert_ok(tread_world_create(NULL, &s->world));
    s->scene = tread_world_scene(s->world);
    assert_ok(tread_query_create(s->scene, NULL, &s->query));
    assert_ok(tread_walker_spawn(&s->walker, &s->walker_tuning, s->spawn, s->query));
    assert_ok(tread_hover_spawn(&s->hover, &s->hover_tuning, s->spawn, s->query, &s->pose));
    assert_ok(tread_xr_spawn(&s->xr, &s->xr_tuning, s->spawn, s->xr_pose, s->query));
    assert_ok(tread_car_spawn(&s->car, &s->car_tuning, s->spawn, s->query));
    assert_that(tread_level_create(&s->level, NULL));
    s->motion = s->walker.motion;
    s->subject = tread_walker_subject(&s->walker, &s->walker_tuning);
    s->follow = tread_default_follow_camera();
    s->physics = physics_open("bullet", xyz(0, 0, 0));
    s->engine = physics_engine(s->physics);
}

static void free_arguments(Arguments *s) {
    fclose(s->file);
    tread_level_destroy(s->level);
    physics_close(s->physics);
    tread_query_destroy(s->query);
    tread_world_destroy(s->world);
    tread_mesh_destroy(s->mesh);
}

TEST(a_missing_pointer_is_named_and_never_followed) {
    static Arguments arguments;
    for (int missing = 1; missing <= MAX_POINTERS; missing++) {
        describe_case("pointer %d", missing);
        make_arguments(&arguments);
        call_controllers(&arguments, missing);
        call_encodings(&arguments, missing);
        call_scenes(&arguments, missing);
        call_frames(&arguments, missing);
        call_third_person(&arguments, missing);
        call_custom_moves(&arguments, missing);
        call_files(&arguments, missing);
        free_arguments(&arguments);
    }
}
