// Starts the app, and connects the page's buttons to it.
import { Car, Figure } from 'tread';
import { App } from './app.js';
import { element, say } from './panel.js';
import { makePark } from './park.js';

/**
 * @param {string} what
 * @returns {(error: Error) => void}
 */
function complain(what) {
    return (error) => say('notice', `${what}: ${error.message}`);
}

/**
 * A button gives up the focus, or Space would press it again and not jump.
 * @param {string} id
 * @param {() => unknown} act
 */
function onClick(id, act) {
    element(id).addEventListener('click', () => {
        element(id).blur();
        act();
    });
}

/** @param {App} app */
function connectModes(app) {
    const drive = () => app.drive() || say('notice', 'A car does not fit here.');
    onClick('walk', () => app.walk());
    onClick('drive', drive);
    onClick('view', () => app.view++);
    document.addEventListener('keydown', ({ code, repeat }) => {
        if (code === 'KeyV' && !repeat) app.view++;
        if (code === 'KeyF' && !repeat) void (app.mode === 'drive' ? app.walk() : drive());
    });
}

/** @param {App} app */
async function connectVr(app) {
    if (!(await navigator.xr?.isSessionSupported('immersive-vr').catch(() => false))) return;
    element('vr').hidden = false;
    onClick('vr', () => app.enterVr().catch(complain('VR could not start')));
}

/** @param {App} app */
function connectFiles(app) {
    const chooser = /** @type {HTMLInputElement} */ (element('file'));
    /** @param {File | undefined} file */
    const open = (file) => file && import('./file-level.js')
        .then(async ({ readLevel }) => app.load(await readLevel(file)))
        .then((warnings) => say('notice', [`Playing ${file.name}`, ...warnings.slice(0, 2)].join('; ')))
        .catch(complain(`${file.name} cannot be played`))
        .finally(() => (chooser.value = ''));
    onClick('open', () => chooser.click());
    chooser.addEventListener('change', () => open(chooser.files?.[0]));
    window.addEventListener('dragover', (event) => event.preventDefault());
    window.addEventListener('drop', (event) => {
        event.preventDefault();
        open(event.dataTransfer?.files[0]);
    });
}

async function start() {
    await Promise.all([Car.init(), Figure.init()]);
    const app = new App(/** @type {HTMLCanvasElement} */ (element('picture')), makePark());
    connectModes(app);
    connectFiles(app);
    await connectVr(app);
    // Rapier is most of the download, so the game starts without it.
    const { default: rapier } = await import('@dimforge/rapier3d-compat');
    await rapier.init();
    app.startPhysics(rapier);
    Object.assign(window, { app }); // To play with in the console: app.game.walker.tuning.airJumps = 9
}

start().catch(complain('The page could not start'));
