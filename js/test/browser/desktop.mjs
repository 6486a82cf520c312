import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support.mjs';
import { openPage, play, screenshot, until } from './support.mjs';

const feet = (page, who = 'walker') => page.evaluate((name) => ({ ...window.app.game[name].position }), who);

async function lockPointer(page) {
    await page.mouse.click(400, 130);
    await until(page, () => window.app.input.isLocked);
}

async function hold(page, key, seconds) {
    await page.keyboard.down(key);
    await play(page, seconds);
    await page.keyboard.up(key);
}

/** A GLB of one triangle, 3 m up. */
function glbWith(nodeName) {
    const corners = Buffer.from(new Float32Array([-20, 3, 20, 20, 3, 20, 0, 3, -20]).buffer);
    const text = JSON.stringify({
        asset: { version: '2.0' },
        scenes: [{ nodes: [0] }],
        nodes: [{ name: nodeName, mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        accessors: [{
            bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-20, 3, -20], max: [20, 3, 20],
        }],
        bufferViews: [{ buffer: 0, byteLength: corners.length }],
        buffers: [{ byteLength: corners.length }],
    });
    const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    return Buffer.concat([
        Buffer.from('glTF'), words(2, 28 + json.length + corners.length),
        words(json.length), Buffer.from('JSON'), json, words(corners.length), Buffer.from('BIN\0'), corners,
    ]);
}

async function choose(page, name, buffer) {
    await page.setInputFiles('#file', { name, mimeType: 'model/gltf-binary', buffer });
    await until(page, (text) => document.getElementById('notice').textContent.includes(text), name);
    await play(page, 0.1);
}

async function checkLateLock(page) {
    await page.keyboard.down('s');
    await page.evaluate(() => document.dispatchEvent(new Event('pointerlockchange')));
    await play(page, 0.1);
    await page.keyboard.up('s');
    assert.equal(await page.evaluate(() => window.app.game.walker.command.forward), -1);
}

async function checkDriving(page) {
    await page.dispatchEvent('#drive', 'click');
    await lockPointer(page);
    await hold(page, 'w', 2.4);
    await screenshot(page, 'drive');
    await hold(page, 'w', 1.2);
    assert.ok((await feet(page, 'car')).y > 1, JSON.stringify(await feet(page, 'car')));
    await hold(page, 'a', 2);
    assert.ok((await feet(page, 'car')).x < 15);
}

async function checkFiles(page) {
    await choose(page, '<i>mine.glb', glbWith('<b>platform</b>'));
    await choose(page, '<u>bad.glb', Buffer.from('not a level'));
    assert.match(await page.textContent('#notice'), /^<u>bad\.glb cannot be played: ./);
    assert.match(await page.textContent('#readout'), /3\.0, .* on <b>platform<\/b>$/);
    assert.equal(await page.locator('footer p *').count(), 0);
}

test('on a desktop', async (t) => {
    const page = await openPage(t);

    await t.test('keys do nothing until the pointer is locked', async () => {
        await hold(page, 'w', 0.5);
        near(await feet(page), { x: 0, y: 0, z: 4 });
        await screenshot(page, 'start');
    });

    await t.test('W walks up the stairs', async () => {
        await lockPointer(page);
        await hold(page, 'w', 3.4);
        await play(page, 0.5);
        near((await feet(page)).y, 2);
        assert.match(await page.textContent('#readout'), /on terrace/);
    });

    await t.test('a tap of Space between two frames jumps', async () => {
        await page.keyboard.press('Space');
        await play(page, 0.4);
        assert.ok((await feet(page)).y > 2.8);
    });

    await t.test('the mouse turns the view', async () => {
        const yaw = () => page.evaluate(() => window.app.picture.lens.rotation.reorder('YXZ').y);
        const before = await yaw();
        await page.mouse.move(200, 130);
        await page.keyboard.press('v');
        await play(page, 1);
        near((await yaw()) - before, 200 * 0.002, 1e-6);
        await screenshot(page, 'walk');
    });

    await t.test('a late event for gaining the lock keeps the keys down', () => checkLateLock(page));

    await t.test('losing the lock lets go of the keys', async () => {
        await page.keyboard.down('s');
        await page.evaluate(() => new Promise((resolve) => {
            document.addEventListener('pointerlockchange', () => resolve());
            document.exitPointerLock();
        }));
        await play(page, 0.1);
        assert.equal(await page.evaluate(() => window.app.game.walker.command.forward), 0);
        await page.keyboard.up('s');
    });

    await t.test('the car takes the ramp, and steers', () => checkDriving(page));

    await t.test('names in a file stay text, and a bad file changes nothing', () => checkFiles(page));
});
