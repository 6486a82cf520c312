// Checks the package against the names that releases have promised, in tests/frozen/package*.txt.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as tread from 'tread';

const CLASS = /^export (?:declare )?class (\w+)(?:<.*?>)?(?: extends (\w+).*)? \{$([^]*?)^\}/gm;
const MEMBER = /^ {4}(?:static |readonly |get |set )*(\w+)/gm;

/** Returns the text of every file under a folder whose path matches a pattern. */
function readAll(folder, pattern) {
    const url = new URL(folder, import.meta.url);
    const paths = readdirSync(url, { recursive: true }).filter((path) => pattern.test(path));
    return paths.map((path) => readFileSync(new URL(path, url), 'utf8')).join('\n');
}

/** Lists "Class.member" for every member in the package's types, inherited members included. */
function declaredMembers() {
    const declarations = [...readAll('../dist/', /\.d\.ts$/).matchAll(CLASS)];
    const classes = new Map(declarations.map(([, name, base, body]) => [name, { base, body }]));
    const membersOf = ({ base, body }) => [
        ...[...body.matchAll(MEMBER)].map(([, member]) => member),
        ...(classes.has(base) ? membersOf(classes.get(base)) : []),
    ];
    return [...classes].flatMap(([name, parts]) => membersOf(parts).map((member) => `${name}.${member}`));
}

test('every export and member that a release has promised is there', () => {
    const present = new Set([...Object.keys(tread), ...declaredMembers()]);
    const promised = readAll('../../tests/frozen/', /^package.*\.txt$/).trim().split(/\s+/);
    assert.ok(promised.length > 100);
    assert.deepEqual(promised.filter((name) => !present.has(name)), []);
});
