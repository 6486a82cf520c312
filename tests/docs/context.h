/* Declares the variables that the manual's C code assumes. tools/check_docs.py includes this file.
 */
#include <stdio.h>
#include <tread/sdl.h>
#include <tread/tread.h>
#include <tread/tunings.h>

extern TreadWorld *world;
extern TreadQuery *query, *queries[];
extern TreadInput input;
extern TreadClock clock;
extern TreadCamera camera;
extern TreadCameraTuning lens;
extern TreadFigure figure;
extern TreadLook look;
extern TreadVec3 feet, position;
extern double dt, frame_seconds, stick_y, camera_yaw;
extern bool space_is_down;
extern const uint8_t *bytes;
extern size_t size;

#ifdef PAGE_XR
extern TreadXr rig;
extern TreadXrTuning tuning;
extern TreadXrCommand command;
extern TreadXrView view;
#else
extern TreadWalker player, walker, walkers[];
extern TreadWalkerTuning tuning;
extern TreadWalkerCommand commands[];
extern TreadView view;
#endif

/* The pages on moving platforms and on batches assume these. */
extern TreadBodyId platform;
extern TreadPose platform_pose;
extern uint32_t count, task_count;
extern struct Pool pool;
void run_on_my_pool(void *context, TreadTask *task, void *batch, uint32_t tasks);

/* The page on networking assumes these. */
extern TreadWalker truth, decoded;
extern TreadCorrection correction;
extern uint32_t tick, now;
extern struct Past {
    TreadWalkerCommand command;
    uint64_t hash;
} history[];
void move_platforms(TreadWorld *moved, uint32_t to_tick);
void draw(TreadPose pose);
