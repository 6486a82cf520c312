import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support.mjs';
import { DEMO } from './demo.mjs';
import { dracoLevel, liftLevel } from './files.mjs';
import { hold, openPage, play, screenshot, until } from './support.mjs';

const feet = (page, who = 'walker') => page.evaluate((name) => ({ ...window.app.game[name].position }), who);

async function lockPointer(page) {
    await page.mouse.click(400, 130);
    await until(page, () => window.app.input.isLocked);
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

async function checkCrates(page) {
    const places = () =>
        page.evaluate(() =>
            window.app.game.stage.root
                .getObjectsByProperty('name', 'crate-rigid')
                .map(({ position }) => ({ ...position })),
        );
    near((await places())[3].y, 0.9, 0.02);
    await page.evaluate(() => window.app.game.walker.teleport({ x: 2.6, y: 0, z: 0 }, 0));
    await hold(page, 'w', 2.5);
    const [pushed, , , above] = await places();
    assert.ok(pushed.z < -4 && above.y < 0.5, JSON.stringify([pushed, above]));
}

async function checkDriving(page) {
    await page.dispatchEvent('#drive', 'click');
    await lockPointer(page);
    await hold(page, 'w', 1.5);
    await screenshot(page, 'drive');
    await hold(page, 'w', 1.1);
    assert.ok((await feet(page, 'car')).y > 1, JSON.stringify(await feet(page, 'car')));
    await hold(page, 'a', 1.6);
    assert.ok((await feet(page, 'car')).x < 15);
}

async function checkFiles(page) {
    await choose(page, '<i>mine.glb', await liftLevel('<b>platform</b>'));
    await play(page, 0.9);
    near((await feet(page)).y, 4, 0.06);
    await choose(page, '<u>bad.glb', Buffer.from('not a level'));
    assert.match(await page.textContent('#notice'), /^<u>bad\.glb cannot be played: ./);
    assert.match(await page.textContent('#readout'), /^on <b>platform<\/b>$/);
    assert.equal(await page.locator('footer p *').count(), 0);
    await choose(page, 'draco.glb', await dracoLevel());
    near((await feet(page)).y, 3, 0.01);
}

test('on a desktop', async (t) => {
    const page = await openPage(t, DEMO);

    await t.test('the scene is drawn', async () => {
        await play(page, 0.05, true);
        assert.ok(await page.evaluate(() => window.app.picture.renderer.info.render.triangles > 1000));
        await screenshot(page, 'start');
    });

    await t.test('W walks up the stairs', async () => {
        await lockPointer(page);
        await hold(page, 'w', 1);
        await screenshot(page, 'walk');
        await hold(page, 'w', 2.6);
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

    await t.test('the walker knocks the crates over', () => checkCrates(page));

    await t.test('the car takes the ramp, and steers', () => checkDriving(page));

    await t.test(
        'compressed and animated files play, their names stay text, and a bad file changes nothing',
        () => checkFiles(page),
    );
});
