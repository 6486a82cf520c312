// A hover character in a Rapier world. It pushes a crate for two seconds.
import RAPIER from '@dimforge/rapier3d-compat';
import { Hover, World } from 'tread';
import { RapierLink } from './rapier-link.mjs';

await Promise.all([Hover.init(), RAPIER.init()]);

const physics = new RAPIER.World({ x: 0, y: -9.8, z: 0 });
const world = new World();
const link = new RapierLink(world, physics);
const crate = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 0.6, -2));
link.add(physics.createCollider(RAPIER.ColliderDesc.cuboid(20, 1, 20).setTranslation(0, -1, 0)));
link.add(physics.createCollider(RAPIER.ColliderDesc.cuboid(1, 0.6, 1).setMass(30), crate));

const hover = new Hover(world);
link.addHover(hover);
hover.command.forward = 1;
for (let tick = 0; tick < 120; tick++) {
    hover.step(physics.timestep);
    link.apply(hover);
    link.step();
    hover.follow();
}
console.log(`The hover is at z = ${hover.position.z.toFixed(1)}, ` +
    `and the crate at z = ${crate.translation().z.toFixed(1)}`);

world.dispose();
physics.free();
