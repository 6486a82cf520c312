// Writes the manual's blocks of JavaScript as modules, for the type checker: node tools/manual.mjs FOLDER
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PAGES = ['../README.md', '../../docs/web.md'];

const folder = process.argv[2];
const texts = PAGES.map((page) => readFileSync(new URL(page, import.meta.url), 'utf8'));
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const [index, [, code]] of [...texts.join('').matchAll(/^```js\n(.*?)^```/gms)].entries()) {
    writeFileSync(join(folder, `block-${index + 1}.mjs`), `${code}export {};\n`);
}
