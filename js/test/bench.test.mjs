import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import loadJolt from 'jolt-physics/wasm-compat-multithread';
import { makeJolt } from '../bench/engine-jolt.mjs';
import { makeRapier } from '../bench/engine-rapier.mjs';
import { makeTread } from '../bench/engine-tread.mjs';
import { makeTerrain } from '../bench/levels.mjs';
import { timeEngines } from '../bench/timing.mjs';
import { DT, findSpawns, makeInputs, SPEED } from '../bench/workload.mjs';
import { near } from './support.mjs';

test("each of the benchmark's engines does the same walk", async () => {
    const [Jolt] = await Promise.all([loadJolt(), RAPIER.init()]);
    const level = makeTerrain(200);
    const makers = [makeTread, (loaded) => makeJolt(Jolt, loaded), makeRapier];
    for (const { metres, falls } of timeEngines(makers, level, findSpawns(level, 4), makeInputs(4, 240))) {
        near(metres / (240 * DT * SPEED), 1, 0.05);
        assert.equal(falls, 0);
    }
});
