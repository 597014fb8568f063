// Every link between the pages leads to a file, and to a heading in it.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';
import { root } from '../support/programs.mjs';

const tokensOf = (path) => new MarkdownIt().parse(readFileSync(path, 'utf8'), {});

/** As GitHub makes them. */
function anchorsOf(path) {
  const headings = tokensOf(path).filter((_, i, tokens) => tokens[i - 1]?.type === 'heading_open');
  return headings.map(({ content }) => content.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

function leadsSomewhere(link, page) {
  const [file, anchor] = link.split('#');
  const path = file ? join(dirname(page), file) : page;
  return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor));
}

test('no link is broken', () => {
  const pages = ['.', 'docs'].flatMap((folder) => readdirSync(join(root, folder)).map((name) => join(folder, name)));
  const links = pages.filter((page) => page.endsWith('.md')).flatMap((page) => tokensOf(join(root, page))
    .flatMap(({ children }) => children ?? [])
    .map((token) => ({ page, link: token.attrGet('href') ?? token.attrGet('src') }))
    .filter(({ link }) => link && !/^\w+:/.test(link)));
  assert.ok(links.length > 0);
  assert.deepEqual(links.filter(({ page, link }) => !leadsSomewhere(link, join(root, page))), []);
});

test('a missing file or heading is found', () => {
  const found = ['#limits', '#nothing', 'nothing.md'].map((link) => leadsSomewhere(link, join(root, 'README.md')));
  assert.deepEqual(found, [true, false, false]);
});
