/* TreadCamera3D. */
#include "agent/controls.h"
#include "agent/warnings.h"
#include "nodes/all.h"

#include <tread/follow.h>

/* The camera is placed after ordinary nodes have turned it. */
#define LATE_PRIORITY 100

#define MAX_PITCH (89 * TREAD_DEGREES)

/* A character's yaw is rounded to floats, so a smaller change, in rad, is not the game's. */
#define SAME_YAW 1e-5

typedef enum Mode { FIRST_PERSON, FOLLOW, CHASE, BONNET, OVERHEAD, REAR } Mode;

typedef struct Camera {
    Instance instance;
    int64_t mode, collision_mask;
    ObjectId target;
    Object *tuning;
    TreadCamera camera;
    TreadFollowCamera follow; /* Its look is the look in every mode. */
    ObjectId watched;         /* The target with which the look was last shared. */
    double shared_yaw;        /* The yaw that the target had then. */
    bool has_yaw;             /* Whether the game has set a yaw that is yet to be shared. */
    bool has_warned;          /* Whether the configuration warnings are in the log. */
    const char *last_error;
} Camera;

static Agent *target_of(const Camera *self) {
    if (self->target != 0) {
        return agent_of(object_from_id(self->target));
    }
    Object *node = Node_get_parent(self->instance.object);
    while (node != NULL && agent_of(node) == NULL) {
        node = Node_get_parent(node);
    }
    return agent_of(node);
}

static void check(Camera *self, TreadStatus status) {
    if (status.code != TREAD_OK && status.message != self->last_error) {
        log_error(self->instance.object, status.message);
        self->last_error = status.message;
    }
}

static TreadQuat frame_of(const Agent *target) {
    return target->is_spawned ? target->type->subject(target).motion.frame : NO_ROTATION;
}

static double yaw_of(const Agent *target) {
    if (target->command != NULL) {
        return controls_get_look_yaw(target);
    }
    const Transform3D transform = Node3D_get_global_transform(node_of(target));
    return yaw_in(frame_of(target), pose_of(&transform).rotation);
}

static bool shares_look(const Camera *self, const Agent *target) {
    return target->command != NULL
               ? self->mode <= FOLLOW
               : self->mode == FIRST_PERSON && target->instance.class == &CHARACTER_CLASS;
}

/* Takes the target's yaw if the target is new, or if the game has turned it. */
static Agent *take_look(Camera *self) {
    Agent *target = target_of(self);
    if (target == NULL || target->occupant.space == NULL) {
        return NULL;
    }
    const double yaw = yaw_of(target);
    if (!self->has_yaw &&
        (self->watched != object_id(node_of(target)) ||
         (shares_look(self, target) && fabs(yaw - self->shared_yaw) > SAME_YAW))) {
        self->follow.look.yaw = yaw;
    }
    self->watched = object_id(node_of(target));
    self->shared_yaw = yaw;
    self->has_yaw = false;
    return target;
}

static void give_look(Camera *self, Agent *target) {
    const TreadLook look = self->follow.look;
    if (target == NULL || !shares_look(self, target)) {
        return;
    }
    if (target->command != NULL) {
        controls_set_look_yaw(target, look.yaw);
        target->command->pitch = self->mode == FOLLOW ? 0 : look.pitch;
    } else if (fabs(remainder(look.yaw - self->shared_yaw, 2 * TREAD_PI)) > SAME_YAW) {
        Node3D_global_rotate(node_of(target), to_vector3(up_of(frame_of(target))),
                             look.yaw - self->shared_yaw);
    }
    self->shared_yaw = yaw_of(target);
}

static TreadStatus find_view(Camera *self, Agent *target, TreadView *view) {
    const TreadCameraTuning *tuning = &values_of(self->tuning)->camera;
    const TreadClock clock = frame_clock(self->instance.object);
    const TreadSubject subject = target->type->subject(target);
    if (self->mode == FIRST_PERSON) {
        return tread_first_person_view(&self->camera, tuning, &subject.motion, self->follow.look,
                                       &clock, view);
    }
    const TreadFilter seen = agent_filter(target);
    TreadFilter *filter = &self->follow.filter;
    filter->mask = seen.mask & (uint32_t)self->collision_mask;
    filter->ignore = seen.ignore;
    TreadQuery *query = space_open(&target->occupant);
    const TreadStatus status =
        self->mode == FOLLOW
            ? tread_follow_view(&self->follow, tuning, &subject, &clock, query, view)
            : tread_chase_view(&self->camera, tuning, &subject.motion,
                               (TreadChaseMode)(self->mode - CHASE), &clock, query, *filter, view);
    space_close(&target->occupant);
    return status;
}

static void update(Camera *self) {
    Object *node = self->instance.object;
    Agent *target = take_look(self);
    if (target == NULL || !target->is_spawned) {
        return;
    }
    TreadView view;
    const TreadStatus status = find_view(self, target, &view);
    check(self, status);
    give_look(self, target);
    if (status.code != TREAD_OK) {
        return;
    }
    Node3D_set_as_top_level(node, true);
    Node3D_set_global_transform(node, to_transform(view.pose));
    if (view.footstep != TREAD_NO_FOOTSTEP) {
        const bool is_left = view.footstep == TREAD_LEFT_FOOTSTEP;
        emit_signal(node, "footstep", (Variant[]){variant_new(TYPE(BOOL), &is_left)}, 1);
    }
}

static void notify(void *instance, int32_t what) {
    Camera *self = instance;
    Object *node = self->instance.object;
    if (what == Node_NOTIFICATION_PROCESS && !Engine_is_editor_hint()) {
        update(self);
    } else if (what == Node_NOTIFICATION_READY && !Engine_is_editor_hint()) {
        Node_set_physics_interpolation_mode(node, Node_PHYSICS_INTERPOLATION_MODE_OFF);
        Node_set_process(node, true);
        Node_set_physics_process(node, true);
    } else if (what == Node_NOTIFICATION_PHYSICS_PROCESS && !self->has_warned &&
               !Engine_is_editor_hint()) {
        self->has_warned = true;
        log_warnings(instance);
    }
}

static void init(void *instance) {
    Camera *self = instance;
    self->follow = tread_default_follow_camera();
    self->collision_mask = TREAD_ALL_LAYERS;
    if (Node_get_process_priority(self->instance.object) == 0) {
        Node_set_process_priority(self->instance.object, LATE_PRIORITY);
    }
}

static void destroy(void *instance) { object_release(((Camera *)instance)->tuning); }

static void warn(void *instance, PackedStringArray *warnings) {
    const Camera *self = instance;
    const Agent *target = target_of(self);
    warn_of_status(warnings, tread_camera_check_tuning(&values_of(self->tuning)->camera));
    warn_if(
        warnings, target == NULL,
        "This camera has nothing to watch. Put it under one of Tread's moving nodes, or set its "
        "target to one.");
    warn_if(warnings, target != NULL && target->instance.class == &XR_BODY_CLASS,
            "In XR, use an XRCamera3D.");
}

static int64_t camera_get_mode(const Camera *self) { return self->mode; }

static void camera_set_mode(Camera *self, int64_t mode) {
    if (mode >= FIRST_PERSON && mode <= REAR) {
        self->mode = mode;
    } else {
        log_error(self->instance.object, "mode must be one of the MODE_ constants");
    }
}

static Object *camera_get_tuning(const Camera *self) { return self->tuning; }

static void camera_set_tuning(Camera *self, Object *tuning) {
    set_tuning_property(self->instance.object, &self->tuning, tuning, CAMERA_TUNING);
}

static bool accepts_angle(const Camera *self, double angle) {
    if (!isfinite(angle)) {
        log_error(self->instance.object, "a look angle must be finite");
    }
    return isfinite(angle);
}

static double camera_get_look_yaw(Camera *self) {
    take_look(self);
    return self->follow.look.yaw;
}

static void camera_set_look_yaw(Camera *self, double yaw) {
    if (accepts_angle(self, yaw)) {
        self->follow.look.yaw = remainder(yaw, 2 * TREAD_PI);
        self->has_yaw = true;
        give_look(self, take_look(self));
    }
}

static double camera_get_look_pitch(const Camera *self) { return self->follow.look.pitch; }

static void camera_set_look_pitch(Camera *self, double pitch) {
    if (accepts_angle(self, pitch)) {
        self->follow.look.pitch = fmin(fmax(pitch, -MAX_PITCH), MAX_PITCH);
    }
}

static void camera_turn(Camera *self, Vector2 pixels) {
    Agent *target = take_look(self);
    check(self, tread_look_turn(&self->follow.look, &values_of(self->tuning)->camera, pixels.x,
                                pixels.y));
    give_look(self, target);
}

static void camera_steer(Camera *self, Vector2 stick, double delta) {
    Agent *target = take_look(self);
    check(self, tread_look_steer(&self->follow.look, &values_of(self->tuning)->camera, stick.x,
                                 -stick.y, delta));
    give_look(self, target);
}

static void camera_recentre(Camera *self) { self->follow.is_recentring = true; }

#include <camera.api.h>

const Class CAMERA_CLASS = {&API, "Camera3D", sizeof(Camera), init, destroy, notify, warn};
