import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { near } from '../support.mjs';
import { DEMO } from './demo.mjs';
import { openPage, play, screenshot, until } from './support.mjs';

const IWER = fileURLToPath(new URL('../../node_modules/iwer/build/iwer.min.js', import.meta.url));
const SNAP = Math.PI / 6;

async function wearHeadset(page) {
    await page.addInitScript({ path: IWER });
    await page.addInitScript(() => {
        window.headset = new window.IWER.XRDevice(window.IWER.metaQuest3, { stereoEnabled: true });
        window.headset.installRuntime({ forceInstall: true });
    });
}

const control = (page, hand, method, ...values) => page.evaluate(
    (call) => window.headset.controllers[call.hand][call.method](...call.values), { hand, method, values },
);
const stick = (page, hand, x, y) => control(page, hand, 'updateAxes', 'thumbstick', x, y);

/** Plays on, and returns the rig and the eyes that the picture is drawn from. */
async function after(page, seconds) {
    await play(page, seconds);
    return page.evaluate(() => {
        const { game: { rig }, picture: { lens } } = window.app;
        const [x, y, z] = lens.matrixWorld.elements.slice(12);
        return { ...rig.position, yaw: rig.yaw, isHalted: rig.isHalted(), eyes: { x, y, z } };
    });
}

async function checkHalt(page, setTracking) {
    await stick(page, 'left', 0, -1);
    await page.evaluate(setTracking, false);
    const stopped = await after(page, 0.1);
    assert.ok(stopped.isHalted);
    assert.deepEqual(await after(page, 1), stopped);
    await page.evaluate(setTracking, true);
    assert.ok((await after(page, 0.5)).z < stopped.z - 0.5);
    await stick(page, 'left', 0, 0);
}

async function checkSnaps(page) {
    for (const [x, snaps] of [[1, 1], [0.5, 1], [1, 1], [0, 1], [1, 2], [0, 2], [-1, 1], [0, 1], [-1, 0]]) {
        await stick(page, 'right', x, 0);
        near((await after(page, 0.5)).yaw, -snaps * SNAP, 1e-9);
    }
    await stick(page, 'right', 0, 0);
}

test('in VR', async (t) => {
    const page = await openPage(t, DEMO, { prepare: wearHeadset });
    await page.dispatchEvent('#vr', 'click');
    await until(page, () => window.app.mode === 'vr');

    await t.test('the left stick moves the rig, and the eyes with it', async () => {
        const start = await after(page, 0.5);
        await stick(page, 'left', 0, -1);
        const end = await after(page, 1);
        await stick(page, 'left', 0, 0);
        near([end.x - start.x, end.z - start.z], [0, -2], 0.04); // A tick's walk is 0.033 m.
        near(end.eyes, { x: end.x, y: 1.6, z: end.z }, 0.04);
        await screenshot(page, 'vr-move');
    });

    await t.test('a snap turn latches until the stick is back in the middle', () => checkSnaps(page));

    await t.test('losing a controller stops the rig', () => checkHalt(page, (isTracked) => {
        window.headset.controllers.right.connected = isTracked;
    }));

    await t.test('losing the head stops the rig', () => checkHalt(page, (isTracked) => {
        // The emulator's head is never lost, so this gives the null pose that WebXR specifies.
        window.getViewerPose ??= XRFrame.prototype.getViewerPose;
        XRFrame.prototype.getViewerPose = isTracked ? window.getViewerPose : () => null;
    }));

    await t.test('losing focus stops the rig', () => checkHalt(page, (hasFocus) => {
        window.headset.updateVisibilityState(hasFocus ? 'visible' : 'visible-blurred');
    }));

    await t.test('B aims, and letting go teleports', async () => {
        await stick(page, 'left', 0, 1); // Back away from the stairs, whose risers refuse a landing.
        await play(page, 1);
        await stick(page, 'left', 0, 0);
        await control(page, 'right', 'updateButtonValue', 'b-button', 1);
        const start = await after(page, 0.5);
        await screenshot(page, 'vr-aim');
        await control(page, 'right', 'updateButtonValue', 'b-button', 0);
        assert.ok((await after(page, 0.2)).z < start.z - 3);
    });

    await t.test('ending the session goes back to walking', async () => {
        await page.evaluate(() => window.app.picture.renderer.xr.getSession().end());
        await until(page, () => window.app.mode === 'walk');
        await play(page, 0.2);
        assert.equal(await page.evaluate(() => window.app.game.rig), null);
        assert.ok(await page.evaluate(() => window.app.mannequin.visible));
    });
});
