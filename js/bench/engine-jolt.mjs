// Jolt's CharacterVirtual with ExtendedUpdate, set up as in the C benchmark. Every object that a
// step needs is made once.
import { DT, GRAVITY, HEIGHT, JUMP_SPEED, MAX_SLOPE, RADIUS, STEP_HEIGHT } from './workload.mjs';

/** @import JoltModule from 'jolt-physics' */
/** @import { Engine, Level } from './workload.mjs' */
/** @typedef {Awaited<ReturnType<typeof JoltModule>>} Library */

/** @param {Library} Jolt */
function makeSystem(Jolt) {
    const settings = new Jolt.JoltSettings();
    const pairs = new Jolt.ObjectLayerPairFilterTable(1);
    const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
    pairs.EnableCollision(0, 0);
    layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
    settings.mMaxWorkerThreads = 0;
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = layers;
    settings.mObjectVsBroadPhaseLayerFilter =
        new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
    return new Jolt.JoltInterface(settings);
}

/**
 * @param {Library} Jolt
 * @param {Level} level
 */
function makeMesh(Jolt, { positions, indices }) {
    const vertices = new Jolt.VertexList();
    const triangles = new Jolt.IndexedTriangleList();
    const materials = new Jolt.PhysicsMaterialList();
    const vertex = new Jolt.Float3(0, 0, 0);
    const triangle = new Jolt.IndexedTriangle();
    vertices.reserve(positions.length / 3);
    triangles.reserve(indices.length / 3);
    for (let i = 0; i < positions.length; i += 3) {
        [vertex.x, vertex.y, vertex.z] = positions.subarray(i, i + 3);
        vertices.push_back(vertex);
    }
    for (let i = 0; i < indices.length; i++) {
        triangle.set_mIdx(i % 3, indices[i]);
        if (i % 3 === 2) triangles.push_back(triangle);
    }
    const settings = new Jolt.MeshShapeSettings(vertices, triangles, materials);
    const result = settings.Create();
    if (result.HasError()) throw new Error(`Jolt refused the mesh: ${result.GetError().c_str()}`);
    const shape = result.Get();
    for (const made of [vertices, triangles, materials, vertex, triangle, settings]) Jolt.destroy(made);
    return { shape, release: () => result.Clear() };
}

/** @param {Library} Jolt */
function characterSettings(Jolt) {
    const settings = new Jolt.CharacterVirtualSettings();
    // The padding is part of the capsule's size, as the skin is of Tread's.
    const padding = settings.mCharacterPadding;
    settings.mShape = new Jolt.CapsuleShape(HEIGHT / 2 - RADIUS, RADIUS - padding);
    settings.mShapeOffset = new Jolt.Vec3(0, HEIGHT / 2 - padding, 0);
    settings.mMaxSlopeAngle = MAX_SLOPE;
    settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -RADIUS);
    return settings;
}

/**
 * @param {Library} Jolt
 * @param {JoltModule.JoltInterface} jolt
 * @returns {(character: JoltModule.CharacterVirtual) => void}
 */
function makeUpdate(Jolt, jolt) {
    const settings = new Jolt.ExtendedUpdateSettings();
    settings.mWalkStairsStepUp = new Jolt.Vec3(0, STEP_HEIGHT, 0);
    settings.mStickToFloorStepDown = new Jolt.Vec3(0, -STEP_HEIGHT, 0);
    const gravity = new Jolt.Vec3(0, -GRAVITY, 0);
    const broad = new Jolt.BroadPhaseLayerFilter();
    const layers = new Jolt.ObjectLayerFilter();
    const bodies = new Jolt.BodyFilter();
    const shapes = new Jolt.ShapeFilter();
    const scratch = jolt.GetTempAllocator();
    return (character) =>
        character.ExtendedUpdate(DT, gravity, settings, broad, layers, bodies, shapes, scratch);
}

/**
 * @param {Library} Jolt
 * @param {Level} level
 * @returns {Engine}
 */
export function makeJolt(Jolt, level) {
    const mesh = makeMesh(Jolt, level);
    const jolt = makeSystem(Jolt);
    const system = jolt.GetPhysicsSystem();
    const upright = new Jolt.Quat(0, 0, 0, 1);
    const start = new Jolt.RVec3(0, 0, 0);
    const ground = new Jolt.BodyCreationSettings(mesh.shape, start, upright, Jolt.EMotionType_Static, 0);
    system.GetBodyInterface().CreateAndAddBody(ground, Jolt.EActivation_DontActivate);
    system.OptimizeBroadPhase();
    const settings = characterSettings(Jolt);
    const update = makeUpdate(Jolt, jolt);
    const velocity = new Jolt.Vec3(0, 0, 0);
    const feet = { x: 0, y: 0, z: 0 };
    /** @type {JoltModule.CharacterVirtual[]} */
    const characters = [];
    return {
        place(index, { x, y, z }) {
            if (characters[index]) Jolt.destroy(characters[index]);
            start.Set(x, y, z);
            characters[index] = new Jolt.CharacterVirtual(settings, start, upright, system);
        },
        step(index, input) {
            const character = characters[index];
            let rise = character.GetLinearVelocity().GetY();
            if (rise < 0.1 && character.GetGroundState() === Jolt.EGroundState_OnGround) {
                rise = input.jump ? JUMP_SPEED : 0;
            }
            velocity.Set(input.vx, rise - GRAVITY * DT, input.vz);
            character.SetLinearVelocity(velocity);
            update(character);
            const position = character.GetPosition();
            feet.x = position.GetX();
            feet.y = position.GetY();
            feet.z = position.GetZ();
            return feet;
        },
        dispose() {
            for (const made of [...characters, ground, jolt]) Jolt.destroy(made);
            mesh.release();
        },
    };
}
