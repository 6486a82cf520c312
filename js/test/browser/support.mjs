import assert from 'node:assert/strict';
import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { serve } from '../../examples/server.mjs';

const FLAGS = [
    '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run',
    '--disable-background-networking', '--disable-component-update', '--disable-sync',
];
const SHOTS = process.env.TREAD_SHOTS;
const VIEWPORT = SHOTS ? { width: 960, height: 540 } : { width: 480, height: 270 };

function findChromium() {
    const folders = process.env.PATH.split(delimiter);
    const paths = ['chromium', 'chromium-browser'].flatMap((name) => folders.map((path) => join(path, name)));
    return paths.find(existsSync) ?? assert.fail('the browser tests need chromium on PATH');
}

/**
 * Runs in the page. Frames come only from `runFrames`, each 1/20 s after the last, so that no
 * result depends on the machine's speed.
 */
function takeOverFrames() {
    const waiting = new Map();
    let [now, lastId] = [0, 0];
    window.requestAnimationFrame = (callback) => {
        waiting.set(++lastId, callback);
        return lastId;
    };
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    performance.now = () => now;
    window.runFrames = (count) => {
        for (let frame = 0; frame < count; frame++) {
            now += 50;
            for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
        }
    };
}

const server = await serve(0);
const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
after(async () => {
    await browser.close();
    server.close();
});

/** Opens the page. The test fails if the page logs an error, or asks anything of another server. */
export async function openPage(t, prepare = async () => {}) {
    const page = await browser.newPage({ viewport: VIEWPORT });
    const problems = [];
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => problems.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    await page.route((url) => url.protocol !== 'blob:' && !url.href.startsWith(server.url), (route) => {
        problems.push(`a request for ${route.request().url()}`);
        return route.abort();
    });
    t.after(async () => {
        await page.close();
        assert.deepEqual(problems, []);
    });
    await page.addInitScript(takeOverFrames);
    await prepare(page);
    await page.goto(server.url);
    await page.evaluate(async () => {
        window.app = (await import('./main.js')).app;
    });
    await play(page, 0.1);
    return page;
}

/** Only the last frame is drawn, since drawing in software is slow. */
export function play(page, seconds) {
    return page.evaluate((frames) => {
        window.app.picture.scene.visible = false;
        window.runFrames(frames - 1);
        window.app.picture.scene.visible = true;
        window.runFrames(1);
    }, Math.round(20 * seconds));
}

export function until(page, condition, argument) {
    return page.waitForFunction(condition, argument, { polling: 20 });
}

export async function screenshot(page, name) {
    if (!SHOTS) return;
    mkdirSync(SHOTS, { recursive: true });
    await page.screenshot({ path: join(SHOTS, `${name}.png`) });
}
