// One file, so that these share a browser.
import './browser/desktop.mjs';
import './browser/vr.mjs';
