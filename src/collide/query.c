#include "collide/query.h"
#include "base/status.h"
#include "collide/sink.h"

TreadFilter tread_default_filter(void) { return (TreadFilter){TREAD_ALL_LAYERS, TREAD_NO_BODY}; }

TreadBody tread_default_body(void) {
    return (TreadBody){.id = TREAD_NO_BODY, .pose.rotation = quat_identity(), .layers = 1};
}

TreadSimd tread_query_limit_simd(TreadQuery *query, TreadSimd most) {
    if (query == NULL) {
        return TREAD_SIMD_NONE;
    }
    query->simd = TREAD_SIMD_NONE;
    query->kernels = &tr_kernels_plain;
#if TREAD_X86
    if (most >= TREAD_SIMD_AVX2 && tr_processor_has_avx2()) {
        query->simd = TREAD_SIMD_AVX2;
        query->kernels = &tr_kernels_avx2;
    } else if (most >= TREAD_SIMD_SSE2) {
        query->simd = TREAD_SIMD_SSE2;
        query->kernels = &tr_kernels_sse2;
    }
#else
    (void)most;
#endif
    return query->simd;
}

/* Pieces that a new query has room for: more than a step meets outside heaps of small bodies. */
#define FIRST_PIECES 64

TreadStatus tread_query_create(TreadScene scene, const TreadAllocator *allocator,
                               TreadQuery **query) {
    REQUIRE(query);
    REQUIRE(scene.gather);
    TreadAllocator chosen;
    TRY(tr_choose_allocator(allocator, &chosen));
    TreadQuery *made = tr_allocate(&chosen, 1, sizeof *made);
    if (made == NULL) {
        return no_memory();
    }
    *made = (TreadQuery){.scene = scene, .allocator = chosen};
    tread_query_limit_simd(made, TREAD_SIMD_AVX2);
    if (!tr_patch_grow(&made->patch, &chosen, 0) ||
        !tr_buffer_reserve(&made->patch.pieces, &chosen, FIRST_PIECES, sizeof(Piece))) {
        tread_query_destroy(made);
        return no_memory();
    }
    *query = made;
    return success();
}

void tread_query_destroy(TreadQuery *query) {
    if (query != NULL) {
        const TreadAllocator allocator = query->allocator;
        tr_patch_release(&query->patch, &allocator);
        tr_buffer_release(&query->hull_scratch, &allocator);
        tr_release(&allocator, query, 1, sizeof *query);
    }
}

TreadStatus tr_gather(TreadQuery *query, const Region *region) {
    query->patch_origin = region->origin;
    query->patch_axes = region->axes;
    TreadSink sink;
    tr_sink_open(&sink, query, region);
    const TreadBox box = box_out(region->box, &region->axes, region->origin);
    query->scene.gather(query->scene.context, &box, &region->filter, &sink);
    if (sink.status.code != TREAD_OK) {
        query->patch.count = 0;
        query->patch.piece_count = 0;
    }
    query->kernels->prepare(&query->patch);
    return sink.status;
}

bool tread_query_gathered(const TreadQuery *query, uint32_t index, TreadVec3 corners[3]) {
    if (query == NULL || corners == NULL || index >= query->patch.count) {
        return false;
    }
    const Triangle triangle = patch_triangle(&query->patch, index);
    for (int i = 0; i < 3; i++) {
        corners[i] =
            vec_add(query->patch_origin, axes_out(&query->patch_axes, triangle.corners[i]));
    }
    return true;
}

const Piece *tr_solid_at_origin(const Patch *patch) {
    const Piece *pieces = patch->pieces.items;
    for (uint32_t i = 0; i < patch->piece_count; i++) {
        if (pieces[i].overlaps) {
            return &pieces[i];
        }
    }
    return NULL;
}
