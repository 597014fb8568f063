// The pixel tests of crowds that are too slow for `make test`: see tests/browser/crowds.test.mjs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, testCases } from '../browser/support/crowd-cases.mjs';

testCases('webgl', ['cascades', 'pointLight', 'orthographic']);
testCases('webgl', ['plain', 'shared', 'colors', 'bases', 'levels', 'shadowFromOutside', 'pointLight', 'override', 'twoCameras'], 'r147');
testCases('webgpu', [
  'plain', 'bases', 'rigidParts', 'levels', 'shadowFromOutside', 'override', 'twoCameras', 'arrayCamera', 'cascades', 'pointLight',
  'orthographic', 'manyAttributes', 'nodePasses',
]);

test("WebGPURenderer's WebGL backend draws a crowd", () => compare('fallback', 'colors'));

test('r170 draws members that share palettes in one call for each mesh', async () => {
  // The floor, the body and what it holds. This release does not count the calls for shadows.
  assert.equal((await compare('webgl', 'shared', 'r170')).drawCalls, 3);
});
