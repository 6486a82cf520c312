import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

/** Returns the folder of a new project that has installed the packed package, as a user would. */
export function freshProject() {
    const project = realpathSync(mkdtempSync(join(tmpdir(), 'tread-user-')));
    const npm = (...words) => execFileSync('npm', words, { cwd: project, encoding: 'utf8' });
    after(() => rmSync(project, { recursive: true }));
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    const archive = npm('pack', '--silent', fileURLToPath(new URL('..', import.meta.url))).trim();
    npm('install', '--offline', '--no-audit', '--no-fund', `./${archive}`);
    return project;
}
