import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { freshProject } from './project.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const project = freshProject();
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: 'utf8' });

test('packed and installed elsewhere, it runs hello.mjs', () => {
    copyFileSync(join(ROOT, 'examples/hello.mjs'), join(project, 'hello.mjs'));
    assert.equal(run(process.execPath, 'hello.mjs'), 'The player ends up at 0.00, 0.80, -9.69\n');
});

test('its types need no other package, catch mistakes, and accept the frozen programs', () => {
    const frozen = readdirSync(join(ROOT, '../tests/frozen')).filter((name) => name.endsWith('.ts'));
    assert.ok(frozen.length > 0);
    for (const name of frozen) copyFileSync(join(ROOT, '../tests/frozen', name), join(project, name));
    copyFileSync(join(ROOT, 'test/user.ts'), join(project, 'user.ts'));
    const tsc = join(ROOT, 'node_modules/.bin/tsc');
    const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
    assert.equal(run(tsc, ...options, 'user.ts', ...frozen), '');
});

test('it says when it is not loaded, and can be loaded from bytes after a failure', () => {
    writeFileSync(join(project, 'load.mjs'), `
        import { readFileSync } from 'node:fs';
        import { Clock, init, World } from 'tread';
        try { new World(); } catch (error) { console.log(error.code, error.message); }
        await init(new Uint8Array(9)).catch((error) => console.log(error.code, error.message));
        await init(readFileSync(new URL(import.meta.resolve('tread/tread.wasm'))));
        console.log(new Clock(50).tickSeconds);`);
    assert.match(
        run(process.execPath, 'load.mjs'),
        /^notLoaded .*await init\(\) first\nnotLoaded tread\.wasm could not.*init\(url\).*\n0\.02\n$/,
    );
});

test('the Rapier example pushes its crate', () => {
    const printed = run(process.execPath, join(ROOT, 'examples/on-rapier.mjs'));
    assert.ok(Number(printed.match(/crate at z = (\S+)/)[1]) < -5, printed);
});

test('a car needs its own file, from the same build, which may come late', () => {
    writeFileSync(join(project, 'part.mjs'), `
        import { readFileSync } from 'node:fs';
        import { Car, init, Walker, World } from 'tread';
        await init();
        const world = new World();
        const walker = new Walker(world);
        try { new Car(world); } catch (error) { console.log(error.code, error.message); }
        const bytes = readFileSync(new URL(import.meta.resolve('tread/tread-car.wasm')));
        const foreign = Buffer.from(bytes);
        foreign[foreign.indexOf('table') - 2] ^= 1;
        await Car.init(foreign).catch((error) => console.log(error.code, error.message));
        await Car.init(bytes);
        const car = new Car(world);
        for (const each of [car, walker]) each.step(0.1);
        console.log(car.position.y < 0, walker.position.y < 0);`);
    assert.match(run(process.execPath, 'part.mjs'),
        /^notLoaded .*await Car\.init\(\) first\nnotLoaded tread-car\.wasm could not.*\ntrue true\n$/);
});

test('a game with no three.js level needs only tread.wasm', () => {
    writeFileSync(join(project, 'bare.mjs'), `
        import { Group } from ${JSON.stringify(import.meta.resolve('three'))};
        import { Car, init, World } from 'tread';
        await Promise.all([init(undefined, null), Car.init()]);
        try { new World().addLevel(new Group()); } catch (error) { console.log(error.message); }`);
    assert.match(run(process.execPath, 'bare.mjs'), /^tread-level\.wasm is not loaded/);
});

for (const [file, kilobytes] of [['tread.wasm', 140], ['tread-level.wasm', 25]]) {
    test(`${file} is within its budget of ${kilobytes} KB gzipped`, () => {
        const { length } = gzipSync(readFileSync(join(project, 'node_modules/tread/dist', file)));
        assert.ok(length <= 1000 * kilobytes, `${length} bytes`);
    });
}

test('the lock file names no registry', () => {
    const { packages } = JSON.parse(read('package-lock.json'));
    assert.deepEqual(Object.keys(packages).filter((name) => 'resolved' in packages[name]), []);
});
