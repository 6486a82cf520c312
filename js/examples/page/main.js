// Starts the app, and connects the page's buttons to it.
import { Car, XrRig } from 'tread';
import { App } from './app.js';
import { readLevel } from './file-level.js';
import { element, say } from './panel.js';
import { makePark } from './park.js';

/**
 * @param {string} what
 * @returns {(error: Error) => void}
 */
function complain(what) {
    return (error) => say('notice', `${what}: ${error.message}`);
}

/** @param {App} app */
function connectModes(app) {
    element('walk').addEventListener('click', () => app.mode !== 'vr' && app.switchTo('walk'));
    element('drive').addEventListener('click', () => {
        if (app.game.car === null) say('notice', 'A car does not fit where this level starts.');
        else if (app.mode !== 'vr') app.switchTo('drive');
    });
    document.addEventListener('keydown', (event) => {
        if (event.code === 'KeyV' && !event.repeat) app.view++;
    });
}

/** @param {App} app */
async function connectVr(app) {
    if (!(await navigator.xr?.isSessionSupported('immersive-vr').catch(() => false))) return;
    say('vr', 'Enter VR');
    element('vr').removeAttribute('disabled');
    element('vr').addEventListener('click', () => app.enterVr().catch(complain('VR could not start')));
}

/** @param {App} app */
function connectFiles(app) {
    const chooser = /** @type {HTMLInputElement} */ (element('file'));
    element('open').addEventListener('click', () => chooser.click());
    chooser.addEventListener('change', () => {
        const file = chooser.files?.[0];
        if (file === undefined) return;
        readLevel(file)
            .then((stage) => app.load(stage))
            .then(() => say('notice', `Playing ${file.name}`), complain(`${file.name} cannot be played`))
            .finally(() => (chooser.value = ''));
    });
}

async function start() {
    await Promise.all([Car.init(), XrRig.init()]);
    const started = new App(/** @type {HTMLCanvasElement} */ (element('picture')), makePark());
    connectModes(started);
    connectFiles(started);
    await connectVr(started);
    return started;
}

export const app = await start().catch(complain('The page could not start'));
