#include "metrics/course.h"

#include <tread/vector.h>

/* A run-up ends when a tick gains less speed than this, in m/s. */
#define STEADY_SPEED 1e-9

/* Half the length and height of a side wall, in m. The run-up starts far beyond it. */
#define WALL_EXTENT 2e4

static bool is_ok(const Course *course) { return course->status.code == TREAD_OK; }

static void keep_first_failure(Course *course, TreadStatus status) {
    course->status = is_ok(course) ? status : course->status;
}

void course_close(Course *course) {
    tread_query_destroy(course->query);
    tread_world_destroy(course->world);
    course->query = NULL;
    course->world = NULL;
}

void course_add_box(Course *course, double near, double far, double bottom, double top) {
    /* The box's origin is on its near top edge, so that edge is exact in floats whatever the box's
     * size. */
    static const float corners[] = {-1, 0, 0,  1, 0, 0,  -1, -1, 0,  1, -1, 0,
                                    -1, 0, -1, 1, 0, -1, -1, -1, -1, 1, -1, -1};
    TreadConvex box = tread_hull(corners, 8);
    TreadBody body = tread_default_body();
    box.scale = tread_vec3(100, top - bottom, fabs(near - far));
    body.pose = (TreadPose){{0, top, near}, {0, near < far, 0, near >= far}};
    keep_first_failure(course, tread_world_add_convex(course->world, &body, &box, NULL));
}

void course_add_side_wall(Course *course, double x) {
    const TreadConvex box = tread_box(tread_vec3(2, 2 * WALL_EXTENT, 2 * WALL_EXTENT));
    TreadBody body = tread_default_body();
    body.pose.position.x = x + 1;
    keep_first_failure(course, tread_world_add_convex(course->world, &body, &box, NULL));
}

void course_reset(Course *course, double end) {
    course_close(course);
    keep_first_failure(course, tread_world_create(NULL, &course->world));
    keep_first_failure(course,
                       tread_query_create(tread_world_scene(course->world), NULL, &course->query));
    course_add_box(course, end, COURSE_EXTENT, -100, 0);
}

void course_start(Course *course, double z) {
    course->command = (TreadWalkerCommand){0};
    course->time = 0;
    keep_first_failure(course,
                       tread_walker_spawn(&course->walker, &course->tuning,
                                          tread_spawn_at(tread_vec3(0, 0, z)), course->query));
}

void course_start_running(Course *course, double z, bool sprints) {
    TreadMover *mover = &course->walker.mover;
    course_start(course, COURSE_EXTENT / 2);
    course->command = (TreadWalkerCommand){.forward = 1, .sprint.held = sprints};
    double speed = 0;
    while (course_tick(course) && -mover->velocity.z > speed + STEADY_SPEED) {
        speed = -mover->velocity.z;
    }
    course->time = 0;
    keep_first_failure(course, tread_walker_teleport(&course->walker, &course->tuning,
                                                     tread_vec3(0, 0, z), course->query));
}

static bool advance_time(Course *course) {
    course->time += 1 / course->hz;
    return is_ok(course) && course->time < course->max_run_time;
}

bool course_tick(Course *course) {
    keep_first_failure(course, tread_walker_step(&course->walker, &course->tuning, &course->command,
                                                 course->query, 1 / course->hz));
    return advance_time(course);
}

void course_start_car(Course *course, double z) {
    course->time = 0;
    keep_first_failure(course, tread_car_spawn(&course->car, &course->car_tuning,
                                               tread_spawn_at(tread_vec3(0, 0, z)), course->query));
}

bool course_drive(Course *course, TreadCarCommand command) {
    keep_first_failure(course, tread_car_step(&course->car, &course->car_tuning, &command,
                                              course->query, 1 / course->hz));
    return advance_time(course);
}

void course_press(TreadButton *button) {
    tread_button_set(button, false);
    tread_button_set(button, true);
}
