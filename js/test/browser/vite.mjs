// A new project with no configuration, which has installed the packed package.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { freshProject } from '../project.mjs';
import { near } from '../support.mjs';
import { fingersOf, hold, openPage, PHONE, play, serveBuilt, setPad, until } from './support.mjs';

const root = freshProject();
cpSync(new URL('../projects/plain', import.meta.url), root, { recursive: true });

const state = (page) => page.evaluate(() => {
    const { walker, car, camera } = window.app;
    const { throttle, brake, steer, handbrake } = car.command;
    const { forward, right, sprint } = walker.command;
    return {
        ...walker.position,
        yaw: camera.yaw,
        forward,
        right,
        sprint,
        pedals: [throttle, brake, steer, handbrake],
    };
});

async function checkKeys(page) {
    await hold(page, 'w', 1);
    const { x, z } = await state(page);
    assert.ok(x < -4 && Math.abs(z) < 0.01, `it went to ${x}, ${z}, and not along its starting yaw`);
}

const built = {};
for (const release of ['vite-6', 'vite-7', 'vite']) {
    const vite = await import(release);
    built[release] = await serveBuilt(vite, root);

    test(`Vite ${vite.version} serves it in development`, async (t) => {
        const cacheDir = join(root, 'node_modules', `.${release}`);
        const server = await vite.createServer({
            root,
            cacheDir,
            logLevel: 'error',
            server: { host: '127.0.0.1' },
        });
        await server.listen();
        try {
            await checkKeys(await openPage(t, server.resolvedUrls.local[0]));
        } finally {
            t.after(() => server.close()); // The page must close first, or it complains of its lost socket.
        }
    });

    test(`Vite ${vite.version} builds it, and the page fetches only the files that it needs`, async (t) => {
        const fetched = [];
        const prepare = (page) => page.on('request', (request) => fetched.push(request.url()));
        await checkKeys(await openPage(t, built[release], { prepare }));
        const names = fetched.map((url) => /(tread(?:-car|-level)?)-.*(\.\w+)$/.exec(url)?.slice(1).join(''));
        assert.deepEqual(names.filter(Boolean).sort(), ['tread-car.wasm', 'tread-level.wasm', 'tread.wasm']);
    });
}

test('a gamepad walks, looks, jumps and drives', async (t) => {
    const page = await openPage(t, built.vite);
    await setPad(page, [0.1, -0.1, 0.1, 0]);
    await play(page, 0.5);
    near(await state(page), { x: 0, z: 0, yaw: Math.PI / 2 });
    await setPad(page, [0, -0.575, 1, 0], { 0: 1 });
    await play(page, 0.25);
    const { forward, y, yaw } = await state(page);
    near(
        [forward, yaw],
        [0.5, Math.PI / 2 - 0.25 * (await page.evaluate(() => window.app.camera.tuning.stickTurnRate))],
    );
    assert.ok(y > 0.5);
    await page.evaluate(() => (window.app.isDriving = true));
    await setPad(page, [-1, 0, 0, 0], { 7: 0.5, 0: 1 });
    await play(page, 0.1);
    assert.deepEqual((await state(page)).pedals, [0.5, 0, -1, true]);
});

test('two thumbs walk and look at once, and a tap between frames jumps', async (t) => {
    const page = await openPage(t, built.vite, PHONE);
    const touch = await fingersOf(page);
    await touch([80, 400]);
    await touch([80, 400], [250, 200]);
    await touch([80, 300], [300, 200]);
    await play(page, 0.5);
    const { forward, right, sprint, yaw } = await state(page);
    near([forward, right, sprint, yaw], [1, 0, 1, Math.PI / 2 - 3 * 50 * 0.002]);
    await touch();
    const { x, y } = await page.locator('[data-action=jump]').boundingBox();
    await touch([x + 30, y + 30]);
    await touch();
    await play(page, 0.3);
    const after = await state(page);
    assert.deepEqual([after.forward, after.y > 0.5], [0, true]);
    await page.evaluate(() => window.app.input.dispose());
    assert.equal(await page.locator('.tread-touch').count(), 0);
});

for (const type of ['Input', 'PointerLockInput']) {
    test(`with no pointer lock in the browser, ${type} takes keys and a drag, but not typing`, async (t) => {
        const prepare = (page) => page.addInitScript((name) => {
            delete Element.prototype.requestPointerLock;
            window.inputType = name;
        }, type);
        const page = await openPage(t, built.vite, { prepare });
        await checkKeys(page);
        await page.mouse.move(100, 100);
        await page.mouse.down();
        await page.mouse.move(200, 100);
        await page.mouse.up();
        await page.mouse.move(300, 100);
        await page.focus('input');
        await hold(page, 'w', 0.1);
        near(await state(page), { forward: 0, yaw: Math.PI / 2 - 0.2 });
        assert.equal(await page.inputValue('input'), 'w');
    });
}

test('PointerLockInput waits for the lock, which asks for raw motion first', async (t) => {
    const prepare = (page) => page.addInitScript(() => {
        const { requestPointerLock } = Element.prototype;
        Object.assign(window, { inputType: 'PointerLockInput', requests: [] });
        Element.prototype.requestPointerLock = function (options) {
            window.requests.push(options?.unadjustedMovement ?? false);
            return options
                ? Promise.reject(new DOMException('', 'NotSupportedError'))
                : requestPointerLock.call(this);
        };
    });
    const page = await openPage(t, built.vite, { prepare });
    await hold(page, 'w', 0.5);
    near((await state(page)).x, 0);
    await page.mouse.click(100, 100);
    await until(page, () => window.app.input.isLocked);
    assert.deepEqual(await page.evaluate(() => window.requests), [true, false]);
    await checkKeys(page);
});
