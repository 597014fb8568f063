// Each download is held to the size that docs/performance.md gives for it. `node bench/size-report.mjs` rewrites that table.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { DOWNLOADS, kilobytesOf } from '../../bench/harness/sizes.mjs';

/** KB. Versions of zlib and esbuild differ by less than this. */
const TOLERANCE = 1;

const page = readFileSync(new URL('../../docs/performance.md', import.meta.url), 'utf8');
const totals = /^\| Total \|(.*)\|$/m.exec(page)[1].split('|').map(Number);

for (const [column, download] of DOWNLOADS.filter(({ limit }) => limit).entries()) {
  test(`${download.what} is no larger than the docs say`, () => {
    const size = kilobytesOf(download);
    assert.ok(size <= totals[column] + TOLERANCE, `it has grown from ${totals[column]} KB to ${size.toFixed(1)} KB`);
  });
}

test('`ease` alone brings little of the engine, and the error class none', () => {
  assert.ok(kilobytesOf({ program: "export { ease } from 'inbetween';" }) < 30);
  assert.ok(kilobytesOf({ program: "export { InbetweenError } from 'inbetween/three';" }) < 1);
});
