// A game that draws nothing, for browser/vite.mjs.
import { Camera, Car, Clock, init, Input, PointerLockInput, Walker, World } from 'tread';

Promise.all([init(), Car.init()]).then(() => {
    const world = new World();
    world.addBox({ x: 200, y: 1, z: 200 }, { position: { x: 0, y: -0.5, z: 0 } });
    const walker = new Walker(world, { yaw: Math.PI / 2 });
    const input = new (window.inputType === 'PointerLockInput' ? PointerLockInput : Input)(
        document.querySelector('canvas'),
    );
    const app = { walker, input, car: new Car(world), camera: new Camera(), isDriving: false };
    const clock = new Clock();
    let last = performance.now();
    requestAnimationFrame(function frame(now) {
        const player = app.isDriving ? app.car : walker;
        input.read(player.command, app.camera);
        for (let ticks = clock.advance((now - last) / 1000); ticks > 0; ticks--)
            player.step(clock.tickSeconds);
        last = now;
        requestAnimationFrame(frame);
    });
    window.app = app;
});
