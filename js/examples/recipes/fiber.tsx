// A third-person player in React Three Fiber. It is safe under StrictMode, which mounts everything twice.
import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, use, useEffect, useRef } from 'react';
import type { Group } from 'three';
import { Camera, Clock, Figure, Input, Walker, World } from 'tread';

const loading = Figure.init();

function start(scenery: Group, element: HTMLElement) {
    const world = new World();
    const level = world.addLevel(scenery);
    const walker = new Walker(world, { position: level.spawn, yaw: level.spawnYaw, preset: 'action' });
    const input = new Input(element);
    return { world, walker, input, figure: new Figure(walker), view: new Camera(), clock: new Clock() };
}

/** `children` are the level, and `model` is the player's body. Put this inside a Canvas. */
export function Game({ children, model }: { children: ReactNode; model: ReactNode }) {
    use(loading);
    const canvas = useThree(({ gl }) => gl.domElement);
    const scenery = useRef<Group>(null!);
    const body = useRef<Group>(null!);
    const game = useRef<ReturnType<typeof start>>(null);

    // Make what needs disposing in an effect, and never in useMemo or useState, which have no clean-up.
    useEffect(() => {
        const started = (game.current = start(scenery.current, canvas));
        return () => {
            game.current = null;
            started.input.dispose();
            started.world.dispose();
        };
    }, [canvas]);

    useFrame(({ camera }, seconds) => {
        if (game.current === null) return;
        const { walker, input, figure, view, clock } = game.current;
        input.read(walker.command, view);
        for (let ticks = clock.advance(seconds); ticks > 0; ticks--) walker.step(clock.tickSeconds);
        figure.update(clock);
        view.follow(walker, clock);
        body.current.position.copy(figure.position);
        body.current.quaternion.copy(figure.quaternion);
        camera.position.copy(view.position);
        camera.quaternion.copy(view.quaternion);
    });

    return (
        <>
            <group ref={scenery}>{children}</group>
            <group ref={body}>{model}</group>
        </>
    );
}
