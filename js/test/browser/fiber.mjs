import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as vite from 'vite';
import { near } from '../support.mjs';
import { hold, openPage, serveBuilt, until } from './support.mjs';

// StrictMode acts only in React's development build.
const url = await serveBuilt(vite, fileURLToPath(new URL('../projects/fiber', import.meta.url)), {
    define: { 'process.env.NODE_ENV': '"development"' },
});

test('the React Three Fiber recipe plays under StrictMode, and leaves nothing behind', async (t) => {
    const page = await openPage(t, url);
    await hold(page, 'w', 1);
    const { x, y, z } = await page.evaluate(() =>
        window.app.body.getWorldPosition(window.app.body.position.clone()),
    );
    near([x, y], [3, 1]);
    assert.ok(z < -3.5, `z is ${z}`);
    assert.deepEqual(await page.evaluate(() => window.worlds), { made: 2, freed: 1 });
    await page.evaluate(() => window.app.root.unmount());
    await until(page, () => window.worlds.freed === 2);
});
