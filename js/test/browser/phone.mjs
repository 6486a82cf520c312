import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEMO } from './demo.mjs';
import { fingersOf, openPage, PHONE, play, screenshot } from './support.mjs';

test('on a phone, the controls are clear of the panels, and a thumb runs and drives', async (t) => {
    const page = await openPage(t, DEMO, PHONE);
    const touch = await fingersOf(page);
    const overlaps = await page
        .locator('header, footer, .tread-stick, .tread-button:visible')
        .evaluateAll((all) => {
            const boxes = all.map((each) => each.getBoundingClientRect());
            const meet = (a, b) =>
                a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            return boxes.map(
                (a) =>
                    boxes.filter((b) => meet(a, b)).length + (a.right > innerWidth || a.bottom > innerHeight),
            );
        });
    await screenshot(page, 'phone-start');
    assert.deepEqual(overlaps, Array(7).fill(1));
    await touch([80, 560]);
    await touch([80, 500]);
    await play(page, 0.5);
    await screenshot(page, 'phone');
    await touch();
    assert.ok(await page.evaluate(() => window.app.game.walker.position.z < 3));
    await page.dispatchEvent('#drive', 'click');
    await touch([80, 560]);
    await touch([80, 500]);
    await play(page, 1);
    await screenshot(page, 'phone-drive');
    assert.ok(await page.evaluate(() => window.app.game.car.speed > 5));
    assert.deepEqual(await page.locator('.tread-button:visible').allTextContents(), ['drift']);
});
