// The other tests load every part. These load one at a time, to show that each has all its code and data.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('parts-probe.mjs', import.meta.url));
const CLASSES = ['Walker', 'Car', 'XrRig', 'Hover', 'Figure', 'Remote', 'Pilot', 'Driver'];

const play = (name, ...others) =>
    execFileSync(process.execPath, [PROGRAM, name, ...others], { encoding: 'utf8' });

for (const name of CLASSES) {
    test(`${name} gives the same results and messages alone as among the others`, () => {
        const alone = play(name);
        assert.match(alone, /^\d+ .*\n.{20,}\n$/);
        assert.equal(alone, play(name, ...CLASSES));
    });
}
