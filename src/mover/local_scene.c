#include "mover/local_scene.h"
#include "collide/gather.h"
#include "collide/sweep.h"

static TreadStatus gather(LocalScene *scene, Vec3 centre, TreadBox box, uint32_t budget) {
    Region *region = &scene->region;
    region->origin = to_world_point(scene, centre);
    region->box = box_moved(box, vec_scale(centre, -1));
    region->budget = budget;
    region->find_containing = true;
    scene->cache_origin = centre;
    scene->covered = box;
    forget_tight(scene);
    return gather_region(scene->query, region);
}

void tr_local_scene_gather(LocalScene *scene, Vec3 centre, TreadBox box) {
    if (scene->status.code == TREAD_OK) {
        scene->status = gather(scene, centre, box, MAX_CACHED_TRIANGLES);
    }
}

void tr_local_scene_extend(LocalScene *scene, TreadBox box) {
    if (!local_scene_covers(scene, box)) {
        const TreadBox known = is_tight(scene) ? scene->tight.fallback : scene->covered;
        tr_local_scene_gather(scene, scene->cache_origin,
                              box_union(known, box_expanded(box, GATHER_MARGIN)));
    }
}

bool tr_local_scene_is_empty(LocalScene *scene, TreadBox box, bool may_gather) {
    if (local_scene_covers(scene, box)) {
        const FloatBox wanted = float_box(box_moved(box, vec_scale(scene->cache_origin, -1)));
        return one_way_triangles(scene)->count == 0 &&
               scene->query->kernels->overlap_box(solid_triangles(scene), &wanted) == 0;
    }
    if (!may_gather) {
        return false;
    }
    /* With a budget of no triangles, the gather gives up at the first that it finds. */
    const bool is_empty =
        scene->status.code == TREAD_OK && gather(scene, box_centre(box), box, 0).code == TREAD_OK;
    scene->covered = is_empty ? box : box_empty();
    return is_empty;
}

const ShapeInfo *tr_local_scene_solid_at(LocalScene *scene, Vec3 point) {
    tr_local_scene_gather(scene, point, box_around(point, vec_all(GATHER_MARGIN)));
    return shape_at_origin(solid_triangles(scene));
}

static TreadHit cast_ray(const LocalScene *scene, TriangleCache *cache, Vec3 from, Vec3 to) {
    return tr_sweep_ray(scene->query->kernels, cache, vec_sub(from, scene->cache_origin),
                        vec_sub(to, from));
}

bool tr_local_scene_cached_ray(const LocalScene *scene, TriangleCache *cache, Vec3 from, Vec3 to,
                               TreadHit *hit) {
    *hit = cast_ray(scene, cache, from, to);
    const Vec3 end = hit->found ? vec_add(scene->cache_origin, hit->point) : to;
    return local_scene_covers(scene, box_between(from, end)) ||
           (tight_covers(scene, from, from.y, 0) && tight_covers(scene, end, end.y, 0));
}

TreadHit tr_local_scene_ray(LocalScene *scene, TriangleCache *cache, Vec3 from, Vec3 to) {
    /* Most rays that would leave the covered box hit a wall first, so the cache is tried before a
     * gather. */
    TreadHit hit;
    if ((local_scene_is_cached(scene) || is_tight(scene)) &&
        tr_local_scene_cached_ray(scene, cache, from, to, &hit)) {
        return hit;
    }
    tr_local_scene_extend(scene, box_between(from, to));
    return cast_ray(scene, cache, from, to);
}

TreadBody tr_local_scene_find_body(LocalScene *scene, TreadBodyId id, TreadBox box) {
    Region region = scene->region;
    region.origin = scene->origin;
    region.box = box;
    TreadBody body;
    local_scene_note(scene, tr_find_body_in(scene->query, id, &region, &body));
    return body;
}
