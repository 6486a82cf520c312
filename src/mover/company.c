/* Every character moves at once, and sees the others as they were a tick ago. So each takes only
 * half of any gap between two, and they cannot run into each other whatever the other does.
 *
 * That alone would jam in a doorway. So the one that is ahead may press a little into the other,
 * who is then eased aside. */
#include "mover/company.h"
#include "base/trig.h"

/* Two characters overlap by at most this share of the smaller radius, unless the scene shoves them.
 */
#define SOFTNESS_PER_RADIUS 0.15

/* 1/s at which an overlap is undone. */
#define PARTING_RATE 20.0

/* Headings whose sum is this long give one of two the whole right of way. Head on, neither has it.
 */
#define COMMON_HEADING 0.5

/* Vectors are in the capsule's frame, from where its feet begin this move. */
typedef struct Company {
    const MoverContext *context;
    const Axes *axes;
    Vec3 anchor;            /* its feet a tick ago, in the world */
    Vec3 heading;           /* as the others see it */
    Vec3 aim;               /* where it wants to go */
    Planes firm;            /* nothing takes it past these... */
    Planes polite;          /* ...and it does not walk past these */
    Vec3 overlap;           /* its share of what must be undone */
    double lowest, highest; /* how far it may fall and rise */
} Company;

/* From the other's axis to this one's. A tilted neighbour counts as upright about its centre. */
static Vec3 offset_from(const Company *company, const TreadCharacter *other) {
    const TreadMoverTuning *capsule = &company->context->capsule;
    const Vec3 centre = vec_add_scaled(other->feet, other->up, other->height / 2);
    const Vec3 apart = axes_to_local(company->axes, vec_sub(company->anchor, centre));
    const double above = apart.y + capsule->height / 2;
    const double both = (capsule->height + other->height) / 2 - capsule->radius - other->radius;
    return vec(apart.x, above - clamp(above, -both, both), apart.z);
}

/* Two that stand on one spot part along a line that both work out from their ids. */
static Vec3 way_from(Vec3 offset, TreadBodyId own, TreadBodyId other) {
    if (horizontal_length(offset) > NOISE) {
        return vec_normalize(horizontal(offset));
    }
    const SinCos line = tr_sin_cos((double)((own + other) % 1000));
    return vec_scale(vec(line.cos, 0, line.sin), own < other ? 1 : -1);
}

/* The right of way rule. It belongs to whichever of two is ahead, along the sum of their headings.
 * This is from -1 to 1, and the other finds the opposite. Abreast, the lower id has it. */
static double lead_over(const Company *company, const TreadCharacter *other, Vec3 way) {
    const Vec3 both = vec_add(company->heading, axes_to_local(company->axes, other->heading));
    const double seniority = company->context->mover->id < other->id ? NOISE : -NOISE;
    const double weight = min_d(vec_length(both) / COMMON_HEADING, 1);
    return vec_dot(way, both) + seniority > 0 ? weight : -weight;
}

static void meet(void *user, const TreadCharacter *other) {
    Company *company = user;
    const double radius = company->context->capsule.radius;
    if (other->id == company->context->mover->id) {
        return;
    }
    const Vec3 offset = offset_from(company, other);
    const double distance = max_d(vec_length(offset), NOISE);
    const double gap = distance - radius - other->radius;
    const double softness = SOFTNESS_PER_RADIUS * min_d(radius, other->radius);
    const Vec3 way = way_from(offset, company->context->mover->id, other->id);
    const double lead = lead_over(company, other, way);
    /* One that is above or below has its half shared again, between going sideways and not. */
    const double share = offset.y == 0 ? 0.5 : 0.25;
    const double room = share * max_d(gap + softness, 0);
    const double slant = distance / max_d(horizontal_length(offset), NOISE);
    const double polite_room = share * (gap + softness * max_d(lead, 0));
    tr_planes_add(&company->firm, (Plane){way, -room * slant}, company->aim);
    tr_planes_add(&company->polite, (Plane){way, -polite_room * slant}, company->aim);
    company->overlap = vec_add_scaled(company->overlap, way, max_d(-gap, 0) * (1 - lead) / 2);
    if (offset.y > 0) {
        company->lowest = max_d(company->lowest, -room * distance / offset.y);
    } else if (offset.y < 0) {
        company->highest = min_d(company->highest, -room * distance / offset.y);
    }
}

static TreadStatus find_company(Company *company, Vec3 displacement) {
    const MoverContext *context = company->context;
    const TreadMover *mover = context->mover;
    /* Anyone farther off than this leaves it more room than it can use. */
    const double reach =
        2 * horizontal_length(displacement) + SOFTNESS_PER_RADIUS * context->capsule.radius;
    const TreadBox here =
        upright_bounds(context->capsule.radius, context->capsule.height, vec_all(0));
    const TreadBox way = box_union(here, box_moved(here, vec(0, 4 * displacement.y, 0)));
    Region region = region_round(mover, box_expanded(way, reach), TREAD_KIND_CHARACTER);
    /* The others have been carried too, but are not published until the tick ends. */
    company->anchor = region.origin = vec_sub(mover->position, mover->ride.shift);
    company->heading = axes_to_local(company->axes, mover->heading);
    company->aim = horizontal(displacement);
    company->firm.count = company->polite.count = 0;
    company->overlap = vec_all(0);
    company->lowest = -DBL_MAX;
    company->highest = DBL_MAX;
    return tr_visit(context->query, &region,
                    &(Visitor){.visit_character = meet, .context = company});
}

/* Moves the fences to be measured from `from` and not the origin, and back if it is behind them. */
static void fence_from(Planes *to, const Planes *fences, Vec3 from, double scale) {
    tr_planes_copy(to, fences);
    for (Plane *fence = to->items; fence < to->items + to->count; fence++) {
        fence->offset = min_d(fence->offset - vec_dot(fence->normal, from), 0) * scale;
    }
}

/* The level vector nearest to `wanted` that the fences allow, from where the capsule is. */
static Vec3 allowed(const Travel *travel, const Planes *fences, Vec3 wanted, double scale) {
    Planes near;
    ActivePlanes held;
    Vec3 nearest = vec_all(0);
    fence_from(&near, fences, travel->stance.feet, scale);
    tr_planes_solve(&near, horizontal(wanted), &nearest, &held);
    return nearest;
}

static void travel_within(Travel *travel, Planes *fences, Vec3 displacement) {
    const Vec3 level = allowed(travel, fences, displacement, 1);
    for (Plane *fence = fences->items; fence < fences->items + fences->count; fence++) {
        fence->offset = min_d(fence->offset, vec_dot(fence->normal, travel->stance.feet));
    }
    travel->nearby.fences = fences;
    tr_travel(travel, vec(level.x, displacement.y, level.z));
    travel->nearby.fences = NULL;
}

/* Being eased aside is no speed of its own, and nothing that it meets then is an obstacle. */
static void give_way(Travel *travel, Company *company) {
    const Vec3 velocity = travel->velocity;
    const double share = 1 - tr_decay(PARTING_RATE * company->context->dt);
    travel_within(travel, &company->firm, vec_scale(company->overlap, share));
    travel->velocity = velocity;
    travel->obstacle.touching = false;
}

void tr_travel_in_company(Travel *travel, const MoverContext *context, Vec3 displacement) {
    Company company;
    company.context = context;
    company.axes = &travel->nearby.region.axes;
    travel->nearby.status = find_company(&company, displacement);
    if (company.firm.count == 0) {
        tr_travel(travel, displacement);
        return;
    }
    if (vec_length(company.overlap) > PLAY) {
        give_way(travel, &company);
    }
    const double rate = 1 / context->dt;
    const Vec3 level = allowed(travel, &company.polite, travel->velocity, rate);
    const double rise = clamp(displacement.y, company.lowest, company.highest);
    travel->velocity =
        vec(level.x, rise == displacement.y ? travel->velocity.y : rise * rate, level.z);
    travel_within(travel, &company.polite, vec(displacement.x, rise, displacement.z));
}
