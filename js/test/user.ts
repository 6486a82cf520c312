// A user's program, which package.test.mjs type-checks against the installed package.
import { Camera, Car, Clock, Hover, init, TreadError, Walker, World, XrRig } from 'tread';
import type { Body, Vector, WalkerTuning } from 'tread';

await Promise.all([init(), Car.init(), Hover.init(), XrRig.init()]);
const world = new World();
const floor: Body = world.addBox({ x: 9, y: 1, z: 9 }, { kind: 'solid', grip: 0.5 });
const tuning: Partial<WalkerTuning> = { walkSpeed: 3, flatFoot: true };
const walker = new Walker(world, { tuning });
const feet: Vector = walker.position;
const hash: bigint = walker.hash();
walker.command.jump = walker.ground?.body === floor;
new Hover(world).body.moveTo(feet);
new Camera().chase(new Car(world), new Clock(), 'bonnet');
new XrRig(world).command.head.tracking = hash > 0n ? 'lost' : 'tracked';
console.log(new Error() instanceof TreadError);

// @ts-expect-error A tuning has only its own fields.
new Car(world, { tuning: { walkSpeed: 3 } });
// @ts-expect-error The position is read only.
walker.position.x = 1;
// @ts-expect-error There is no such event.
walker.did('jumped');
// @ts-expect-error Internals are not in the types.
walker._block;
