// A hover character in a Rapier world. It pushes a crate for two seconds.
import RAPIER from '@dimforge/rapier3d-compat';
import { Hover, World } from 'tread';
import { RapierLink } from 'tread/rapier';

await Promise.all([Hover.init(), RAPIER.init()]);

const physics = new RAPIER.World({ x: 0, y: -9.8, z: 0 });
const crate = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 0.6, -2));
physics.createCollider(RAPIER.ColliderDesc.cuboid(20, 1, 20).setTranslation(0, -1, 0));
physics.createCollider(RAPIER.ColliderDesc.cuboid(1, 0.6, 1).setMass(30), crate);

const world = new World();
const link = new RapierLink(RAPIER, physics, world);
const hover = new Hover(world);
link.add(hover);
hover.command.forward = 1;
for (let tick = 0; tick < 120; tick++) {
    link.step();
    hover.step(physics.timestep);
}
console.log(`The hover is at z = ${hover.position.z.toFixed(1)}, ` +
    `and the crate at z = ${crate.translation().z.toFixed(1)}`);

world.dispose();
physics.free();
