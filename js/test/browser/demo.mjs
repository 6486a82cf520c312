import { fileURLToPath } from 'node:url';
import * as vite from 'vite';
import { serveBuilt } from './support.mjs';

/** The URL of the demo page, built as `npm run page` builds it. */
export const DEMO = await serveBuilt(vite, fileURLToPath(new URL('../../examples/page', import.meta.url)));
