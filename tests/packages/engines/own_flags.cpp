/* A game's file in a Debug build. Linking Tread's adapters must leave its flags as they were. */
#if !defined(__cpp_rtti) || !defined(__cpp_exceptions) || defined(NDEBUG)
#error "an adapter has changed the game's compiler flags"
#endif

#if defined(HAS_BULLET_FROM_SOURCE) && !defined(BT_FROM_SOURCE)
#error "the adapter lacks the definitions of the game's Bullet"
#endif

#if defined(IS_DISTRIBUTION) && defined(JPH_PROFILE_ENABLED)
#error "the game has a definition that its Jolt cannot link"
#endif
