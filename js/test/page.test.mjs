// The browser tests are imported into one file, so that they share a browser.
import './browser/desktop.mjs';
import './browser/vr.mjs';
