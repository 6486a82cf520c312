import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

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

const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
after(() => browser.close());

export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } };

/** Builds a project with a release of Vite, serves the result on loopback, and returns its URL. */
export async function serveBuilt(vite, root, options = {}) {
    const outDir = mkdtempSync(join(tmpdir(), 'tread-built-'));
    const config = {
        root,
        logLevel: 'error',
        ...options,
        build: { outDir, reportCompressedSize: false, minify: false },
    };
    await vite.build(config);
    const server = await vite.preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    server.httpServer.unref();
    process.on('exit', () => rmSync(outDir, { recursive: true }));
    return server.resolvedUrls.local[0];
}

/**
 * Opens a page, and waits for it to set `window.app`. The test fails if the page logs an error, or asks
 * anything of another server.
 */
export async function openPage(t, url, { prepare = async () => {}, ...device } = {}) {
    const page = await browser.newPage({ viewport: VIEWPORT, ...device });
    const problems = [];
    const failure = new Promise((_, reject) => page.on('pageerror', reject));
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => problems.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    await page.route(({ protocol, href }) => protocol !== 'blob:' && !href.startsWith(url), (route) => {
        problems.push(`a request for ${route.request().url()}`);
        return route.abort();
    });
    t.after(async () => {
        await page.close();
        assert.deepEqual(problems, []);
    });
    await page.addInitScript(takeOverFrames);
    await prepare(page);
    await Promise.race([failure, page.goto(url).then(() => until(page, () => 'app' in window))]);
    await play(page, 0.1);
    return page;
}

/** Returns a function that puts the fingers on the screen at some points, or moves them there. */
export async function fingersOf(page) {
    const session = await page.context().newCDPSession(page);
    let count = 0;
    return async (...points) => {
        const type = points.length === 0 ? 'touchEnd' : (points.length > count ? 'touchStart' : 'touchMove');
        count = points.length;
        await session.send('Input.dispatchTouchEvent', {
            type,
            touchPoints: points.map(([x, y], id) => ({ x, y, id })),
        });
    };
}

/** Chromium has no emulated gamepad, so this gives the page one as the Gamepad API describes it. */
export function setPad(page, axes, values = {}) {
    return page.evaluate((pad) => {
        const buttons = Array.from({ length: 17 }, (_, i) => pad.values[i] ?? 0)
            .map((value) => ({ value, pressed: value > 0.1 }));
        navigator.getGamepads = () => [
            null,
            { mapping: 'standard', connected: true, axes: pad.axes, buttons },
        ];
    }, { axes, values });
}

/** The demo's scene is drawn only for a screenshot, since drawing in software is slow. */
export function play(page, seconds, isDrawn = false) {
    return page.evaluate((run) => {
        const scene = window.app.picture?.scene ?? {};
        scene.visible = false;
        window.runFrames(run.frames - 1);
        scene.visible = run.isDrawn;
        window.runFrames(1);
    }, { frames: Math.round(20 * seconds), isDrawn });
}

export async function hold(page, key, seconds) {
    await page.keyboard.down(key);
    await play(page, seconds);
    await page.keyboard.up(key);
}

export function until(page, condition, argument) {
    return page.waitForFunction(condition, argument, { polling: 20 });
}

export async function screenshot(page, name) {
    if (!SHOTS) return;
    mkdirSync(SHOTS, { recursive: true });
    await play(page, 0.05, true);
    await page.screenshot({ path: join(SHOTS, `${name}.png`) });
}
