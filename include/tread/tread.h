/* Tread: character controllers and vehicle movement for 3D games. This header includes the whole
 * core library. */
#ifndef TREAD_TREAD_H
#define TREAD_TREAD_H

#include "base.h"
#include "car.h"
#include "controller.h"
#include "custom.h"
#include "drive.h"
#include "driver.h"
#include "encoding.h"
#include "engine.h"
#include "figure.h"
#include "follow.h"
#include "hover.h"
#include "input.h"
#include "jobs.h"
#include "mover.h"
#include "names.h"
#include "pilot.h"
#include "probes.h"
#include "query.h"
#include "report.h"
#include "scene.h"
#include "smoothing.h"
#include "vector.h"
#include "view.h"
#include "walker.h"
#include "world.h"
#include "xr.h"

#endif
