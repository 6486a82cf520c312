// The strings that release 0.1.0 of the npm package takes and gives. Each list may grow.
import type { Body, BodyOptions, Camera, Level, TreadError, Walker, XrCommand, XrRig } from 'tread';
import type { PointerLockInput, WalkerCommand } from 'tread';

export const events: Parameters<Walker['did']>[0][] = [
    'jump', 'land', 'step', 'hit', 'crush', 'enter', 'leave', 'dash', 'mantle', 'grab', 'drop', 'throw',
    'teleport', 'snapTurn',
];
export const gaits: Walker['gait'][] = ['walking', 'climbing', 'swimming', 'dashing', 'mantling'];
export const actions: (keyof NonNullable<ConstructorParameters<typeof PointerLockInput>[1]>)[] = [
    'forward', 'back', 'left', 'right', 'jump', 'sprint', 'crouch', 'dash', 'grab', 'throwLoad', 'handbrake',
];
export const kinds: BodyOptions['kind'][] = [
    'solid', 'oneWay', 'sensor', 'water', 'ladder', 'gravity', 'loose',
];
export const controllerKinds: Body['kind'][] = ['character', 'car'];
export const roles: ReturnType<Level['roleOf']>[] = [
    'solid', 'collisionOnly', 'rigid', 'oneWay', 'ice', 'rough', 'leftOut', 'noCollision', 'water', 'ladder',
    'kill', 'goal', 'spawn', 'route',
];
export const codes: TreadError['code'][] = [
    'nullArgument', 'badValue', 'badGeometry', 'badBodyId', 'noRoom', 'noMemory', 'limit', 'badEncoding',
    'disposed', 'notLoaded',
];
export const footsteps: Camera['footstep'][] = ['left', 'right'];
export const chaseModes: Parameters<Camera['chase']>[2][] = ['chase', 'bonnet', 'overhead'];
export const trackings: XrCommand['head']['tracking'][] = ['lost', 'inferred', 'tracked'];
export const halts: Parameters<XrRig['isHalted']>[0][] = [
    'headUntracked', 'leftHandUntracked', 'rightHandUntracked', 'noFocus', 'blocked',
];
export const verdicts: ReturnType<XrRig['aim']>['verdict'][] = [
    'noAim', 'handInWall', 'noGround', 'tooSteep', 'noRoom', 'canLand',
];

export function pressAll(command: WalkerCommand): boolean[] {
    command.jump = command.sprint = command.crouch = command.dash = command.grab = command.throwLoad = true;
    return [command.jump, command.sprint, command.crouch, command.dash, command.grab, command.throwLoad];
}
