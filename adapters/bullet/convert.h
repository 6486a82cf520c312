/* Conversions between Bullet's types and Tread's. */
#ifndef TREAD_ADAPTERS_BULLET_CONVERT_H
#define TREAD_ADAPTERS_BULLET_CONVERT_H

#include <btBulletDynamicsCommon.h>
#include <tread/scene.h>

inline TreadVec3 from_bullet(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

inline TreadPose from_bullet(const btTransform &transform) {
    const btQuaternion q = transform.getRotation();
    return {from_bullet(transform.getOrigin()), {q.x(), q.y(), q.z(), q.w()}};
}

inline btVector3 to_bullet(TreadVec3 v) { return {btScalar(v.x), btScalar(v.y), btScalar(v.z)}; }

inline btTransform to_bullet(const TreadPose &pose) {
    const TreadQuat q = pose.rotation;
    return btTransform({btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)},
                       to_bullet(pose.position));
}

/* Gives the sink the parts of an object's shape that may touch a box in the world. */
bool tr_bullet_give(const btCollisionObject &object, const TreadBody *body, const TreadBox &box,
                    TreadSink *sink);

#endif
