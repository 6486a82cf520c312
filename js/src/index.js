export { Car } from './controllers/car.js';
export { Hover } from './controllers/hover.js';
export { Walker } from './controllers/walker.js';
export { XrRig } from './controllers/xr-rig.js';
export { MAX_ENCODED } from './core/encodable.js';
export { TreadError } from './core/errors.js';
export { init } from './core/init.js';
export { PRESETS } from './generated/tunings.js';
export { Input, PointerLockInput } from './input/input.js';
export { readXrFrame } from './input/xr-frame.js';
export { Driver } from './pilots/driver.js';
export { Pilot } from './pilots/pilot.js';
export { Camera } from './view/camera.js';
export { Clock } from './view/clock.js';
export { Figure } from './view/figure.js';
export { Correction, Remote } from './view/smoothing.js';
export { World } from './world/world.js';

/**
 * These names are exported only as types: Tread makes such objects itself, or takes plain objects.
 * @typedef {import('./controllers/controller.js').Controller} Controller
 * @typedef {import('./core/vectors.js').Pose} Pose
 * @typedef {import('./core/vectors.js').Quaternion} Quaternion
 * @typedef {import('./core/vectors.js').Vector} Vector
 * @typedef {import('./generated/commands.js').CarCommand} CarCommand
 * @typedef {import('./generated/commands.js').WalkerCommand} WalkerCommand
 * @typedef {import('./generated/commands.js').XrCommand} XrCommand
 * @typedef {import('./generated/records.js').Hit} Hit
 * @typedef {import('./generated/tunings.js').CameraTuning} CameraTuning
 * @typedef {import('./generated/tunings.js').CarTuning} CarTuning
 * @typedef {import('./generated/tunings.js').HoverTuning} HoverTuning
 * @typedef {import('./generated/tunings.js').Preset} Preset
 * @typedef {import('./generated/tunings.js').WalkerTuning} WalkerTuning
 * @typedef {import('./generated/tunings.js').XrTuning} XrTuning
 * @typedef {import('./level/level.js').Level} Level
 * @typedef {import('./world/body.js').Body} Body
 * @typedef {import('./world/body.js').BodyOptions} BodyOptions
 * @typedef {import('./world/body.js').Rigid} Rigid
 * @typedef {import('./world/shapes.js').Shape} Shape
 */
