import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

// No collection can fall within a measurement, and optimising does not wait on another thread.
const FLAGS = ['--expose-gc', '--min-semi-space-size=64', '--no-concurrent-recompilation'];

test('frames make no garbage', () => {
    const probe = fileURLToPath(new URL('garbage-probe.mjs', import.meta.url));
    const { control, ...kinds } = JSON.parse(execFileSync(process.execPath, [...FLAGS, probe]));
    assert.ok(control >= 12, `the probe saw ${control} bytes of one boxed number`);
    assert.equal(Object.keys(kinds).length, 6);
    for (const [kind, bytes] of Object.entries(kinds)) {
        assert.ok(Math.abs(bytes) < 1, `${kind}: ${bytes} bytes a frame`);
    }
});
