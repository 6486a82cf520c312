export { Camera } from './camera.js';
export { Car } from './car.js';
export { Clock } from './clock.js';
export { MAX_ENCODED } from './encodable.js';
export { TreadError } from './errors.js';
export { Hover } from './hover.js';
export { init } from './init.js';
export { PointerLockInput } from './pointer-lock.js';
export { Walker } from './walker.js';
export { World } from './world.js';
export { readXrFrame } from './xr-frame.js';
export { XrRig } from './xr-rig.js';

/**
 * These names are exported only as types: Tread makes such objects itself, or takes plain objects.
 * @typedef {import('./body.js').Body} Body
 * @typedef {import('./body.js').BodyOptions} BodyOptions
 * @typedef {import('./body.js').Rigid} Rigid
 * @typedef {import('./car-command.js').CarCommand} CarCommand
 * @typedef {import('./controller.js').Controller} Controller
 * @typedef {import('./generated/tunings.js').CameraTuning} CameraTuning
 * @typedef {import('./generated/tunings.js').CarTuning} CarTuning
 * @typedef {import('./generated/tunings.js').HoverTuning} HoverTuning
 * @typedef {import('./generated/tunings.js').WalkerTuning} WalkerTuning
 * @typedef {import('./generated/tunings.js').XrTuning} XrTuning
 * @typedef {import('./level.js').Level} Level
 * @typedef {import('./vectors.js').Pose} Pose
 * @typedef {import('./vectors.js').Quaternion} Quaternion
 * @typedef {import('./vectors.js').Vector} Vector
 * @typedef {import('./walker-command.js').WalkerCommand} WalkerCommand
 * @typedef {import('./xr-command.js').XrCommand} XrCommand
 */
