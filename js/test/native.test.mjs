import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Car, Walker, World, XrRig } from 'tread';
import { at, DT, IDENTITY } from './support.mjs';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const SIDE = 120;

function playNatively(t) {
    const folder = mkdtempSync(join(tmpdir(), 'tread-native-'));
    const program = join(folder, 'native');
    t.after(() => rmSync(folder, { recursive: true }));
    const run = (tool, ...words) => execFileSync(tool, words, { cwd: REPOSITORY });
    run('tools/amalgamate.py', folder); // One file compiles much faster than many.
    run('clang', '-Iinclude', 'js/test/native.c', join(folder, 'tread.c'), '-lm', '-o', program);
    return execFileSync(program).toString().trim().split(' ').map(BigInt);
}

test('the package gives the same bits as the native library', (t) => {
    const world = new World();
    const heights = Float32Array.from({ length: SIDE * SIDE }, (_, i) => ((i * i) % 23) / 64);
    t.after(() => world.dispose());
    world.addHeightField({ heights, columns: SIDE }, { id: 1 });
    const players = [Walker, Car, XrRig].map((Type) => new Type(world, { position: at(60, 1, 60) }));
    const [walk, drive, glide] = players.map((player) => player.command);
    Object.assign(drive, { throttle: 1, steer: 0.5 });
    Object.assign(glide, { hasFocus: true, forward: 1 });
    for (const part of [glide.head, glide.leftHand, glide.rightHand]) part.track(at(0, 1.5, 0), IDENTITY);
    for (let tick = 0; tick < 600; tick++) {
        Object.assign(walk, { forward: 1, yaw: tick / 50, jump: tick % 90 > 80 });
        glide.turn = tick % 90 > 80 ? 1 : 0;
        for (const player of players) player.step(DT);
    }
    assert.deepEqual(players.map((player) => player.hash()), playNatively(t));
});
