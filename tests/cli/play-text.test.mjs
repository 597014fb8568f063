// inb_play_text, compiled against the built library, gives what `inbetween sample` prints.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith } from './support/inbetween.mjs';

const PROGRAM = `
#include <stdio.h>
#include <inbetween/inbetween.h>

int main(int count, char **words) {
    inb_world *world;
    inb_motion motion;
    inb_error error;
    if (count != 2 || inb_world_create(NULL, &world)) return 1;
    if (inb_play_text(world, words[1], strlen(words[1]), NULL, NULL, &motion, &error)) return puts(error.message) < 0;
    for (int time = 0; time <= 750; time += 250) {
        inb_world_advance(world, time);
        printf("%.9g\\n", inb_world_values(world)[4 * motion.index]);
    }
    return 0;
}`;

test('one call plays all that a text says', (t) => {
  const cwd = new URL('../..', import.meta.url);
  const program = join(folderWith(t), 'play');
  execFileSync('cc', ['-Iinclude', '-xc', '-', '-xnone', 'build/libinbetween.a', '-o', program], { cwd, input: PROGRAM });
  const lines = (file, ...args) => execFileSync(file, args, { cwd, encoding: 'utf8' }).trim().split('\n');
  for (const [text, expected] of [
    ['attribute: position; to: 4 0 0; dur: 1000; easing: linear; speed: 2', [0, 2, 4, 4]],
    ['attribute: position; to: 4 0 0; dur: 1000; easing: linear; speed: -1', [4, 3, 2, 1]],
    ['mode: move; start: 1 0 0; end: 4 0 0; duration: 1000; playing: false', [1, 1, 1, 1]],
    ['attribute: scale; to: 5 5 5; dur: 1000; easing: linear; begin: click', [1, 2, 3, 4]],
    ['attribute: material.opacity; to: 0; dur: 1000; easing: linear', [1, 0.75, 0.5, 0.25]],
  ]) {
    const sampled = lines('build/inbetween', 'sample', text, '--at', '0,250,500,750').slice(1);
    assert.deepEqual(sampled.map((row) => Number(row.split(',')[1])), expected, text);
    assert.deepEqual(lines(program, text).map(Number), expected, text);
  }
  assert.match(lines(program, 'attribute: scale; durr: 5')[0], /durr/);
});
