// These tests share one Chromium, since starting it takes longer than running them.
import './browser/desktop.mjs';
import './browser/phone.mjs';
import './browser/vr.mjs';
import './browser/vite.mjs';
import './browser/fiber.mjs';
