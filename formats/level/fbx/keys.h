/* Reads the three kinds of key in one of Assimp's channels alike. */
#ifndef TREAD_FORMATS_LEVEL_FBX_KEYS_H
#define TREAD_FORMATS_LEVEL_FBX_KEYS_H

#include "level/track.h"

#include <assimp/anim.h>
#include <math.h>

/* Assimp takes each key from a matrix of floats, so a value that is constant in the file wavers by
 * up to this fraction of its size. */
#define KEY_ROUNDING 1e-5

typedef struct Key {
    double frame;
    KeyValue value;
} Key;

static inline unsigned key_count(const struct aiNodeAnim *channel, TrackPath path) {
    return (const unsigned[]){channel->mNumPositionKeys, channel->mNumRotationKeys,
                              channel->mNumScalingKeys}[path];
}

static inline Key key_at(const struct aiNodeAnim *channel, TrackPath path, unsigned index) {
    if (path == PATH_ROTATION) {
        const struct aiQuatKey *key = &channel->mRotationKeys[index];
        return (Key){key->mTime, {{key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}}};
    }
    const struct aiVectorKey *key =
        path == PATH_SCALE ? &channel->mScalingKeys[index] : &channel->mPositionKeys[index];
    return (Key){key->mTime, {{key->mValue.x, key->mValue.y, key->mValue.z, 0}}};
}

/* A value that is not a number counts as varying, so that it is kept and refused. */
static inline bool keys_vary(const struct aiNodeAnim *channel, TrackPath path) {
    for (unsigned i = 1; i < key_count(channel, path); i++) {
        const KeyValue first = key_at(channel, path, 0).value;
        const KeyValue value = key_at(channel, path, i).value;
        double size = 0;
        double gap = 0;
        for (int k = 0; k < 4; k++) {
            size += fabs(first.numbers[k]);
            gap += fabs(value.numbers[k] - first.numbers[k]);
        }
        if (!(gap <= (path == PATH_TRANSLATION ? 0 : KEY_ROUNDING * size))) {
            return true;
        }
    }
    return false;
}

#endif
