#include "collide/query.h"
#include "base/status.h"

TreadSimd tread_query_limit_simd(TreadQuery *query, TreadSimd most) {
    if (query == NULL) {
        return TREAD_SIMD_NONE;
    }
    query->simd = TREAD_SIMD_NONE;
    query->kernels = &tr_kernels_plain;
#if TREAD_X86
    if (most == TREAD_SIMD_AVX2 && tr_processor_has_avx2()) {
        query->simd = TREAD_SIMD_AVX2;
        query->kernels = &tr_kernels_avx2;
    } else if (most != TREAD_SIMD_NONE) {
        query->simd = TREAD_SIMD_SSE2;
        query->kernels = &tr_kernels_sse2;
    }
#elif TREAD_NEON
    if (most != TREAD_SIMD_NONE) {
        query->simd = TREAD_SIMD_NEON;
        query->kernels = &tr_kernels_neon;
    }
#elif TREAD_WASM
    if (most != TREAD_SIMD_NONE) {
        query->simd = TREAD_SIMD_WASM;
        query->kernels = &tr_kernels_wasm;
    }
#else
    (void)most;
#endif
    return query->simd;
}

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
    *made = (TreadQuery){
        .scene = scene, .allocator = chosen, .tick_seconds = 1.0 / 60, .slope = {0, 1}};
    tread_query_limit_simd(made, TREAD_SIMD_AVX2);
    if (!tr_cache_create(&made->cache, &chosen) || !tr_cache_create(&made->one_way, &chosen) ||
        !tr_memo_create(&made->memo, &chosen)) {
        tread_query_destroy(made);
        return no_memory();
    }
    *query = made;
    return success();
}

void tread_query_destroy(TreadQuery *query) {
    if (query != NULL) {
        const TreadAllocator allocator = query->allocator;
        tr_cache_release(&query->cache, &allocator);
        tr_cache_release(&query->one_way, &allocator);
        tr_buffer_release(&query->hull_scratch, &allocator);
        tr_memo_release(&query->memo, &allocator);
        tr_release(&allocator, query, 1, sizeof *query);
    }
}

bool tread_query_gathered(const TreadQuery *query, uint32_t index, TreadVec3 corners[3]) {
    if (query == NULL || corners == NULL || index >= query->cache.count + query->one_way.count) {
        return false;
    }
    const Triangle triangle = index < query->cache.count
                                  ? cache_triangle(&query->cache, index)
                                  : cache_triangle(&query->one_way, index - query->cache.count);
    for (int i = 0; i < 3; i++) {
        corners[i] =
            vec_add(query->cache_origin, axes_to_parent(&query->cache_axes, triangle.corners[i]));
    }
    return true;
}
