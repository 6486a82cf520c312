import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as tread from 'tread';

const DIST = new URL('../dist/', import.meta.url);
const FROZEN = new URL('../../tests/frozen/package.txt', import.meta.url);
const MEMBER = /^ {4}(?:static |readonly |get |set )*(\w+)/gm;

function declaredMembers() {
    const files = readdirSync(DIST).filter((name) => name.endsWith('.d.ts'));
    const text = files.map((name) => readFileSync(new URL(name, DIST), 'utf8')).join('\n');
    const classes = [...text.matchAll(/^export (?:declare )?class (\w+).*?\{$(.*?)^\}/gms)];
    return classes.flatMap(([, owner, body]) =>
        [...body.matchAll(MEMBER)].map(([, name]) => `${owner}.${name}`));
}

test("the first release's exports and members are all there", () => {
    const present = new Set([...Object.keys(tread), ...declaredMembers()]);
    const promised = readFileSync(FROZEN, 'utf8').trim().split(/\s+/);
    assert.ok(promised.length > 100);
    assert.deepEqual(promised.filter((name) => !present.has(name)), []);
});
