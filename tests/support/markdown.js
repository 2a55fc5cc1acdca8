// Reads the examples, links and headings of the manual's pages.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from '../../scripts/toolchain/shell.js';

const FENCED = /^( *)```(.*)\n([^]*?)^\1```$/gm;

export const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md') && existsSync(join(root, page)),
);

const read = (page) => readFileSync(join(root, page), 'utf8');
const prose = (page) => read(page).replace(FENCED, '');

/** A page's examples. A block marked `continued` is the rest of the one before; one marked `browser` needs a page. */
export function examplesOf(page) {
  const text = read(page);
  const examples = [];
  for (const { 2: info, 3: code, index } of text.matchAll(FENCED)) {
    if (!/^(jsx?|javascript)\b/.test(info)) continue;
    const place = `${page}:${text.slice(0, index).split('\n').length}`;
    if (/\bcontinued\b/.test(info)) examples.at(-1).code += code;
    else examples.push({ place, inBrowser: /\b(browser|jsx)\b/.test(info), code });
  }
  return examples;
}

export function relativeLinksOf(page) {
  const text = prose(page).replace(/`[^`]*`/g, '');
  return [...text.matchAll(/\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"/g)]
    .map((match) => match[1] ?? match[2])
    .filter((link) => !/^[a-z]+:/.test(link));
}

/** The fragments that GitHub gives a page's headings. */
export function anchorsOf(page) {
  return [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** Runs inside the example. Objects need match only in the keys that are shown. */
function checkShown(actual, shown, line) {
  const same = (a, b) => {
    if (typeof b === 'number') return typeof a === 'number' && (Object.is(a, b) || Math.abs(a - b) <= 1e-3);
    if (typeof b !== 'object' || !a || !b) return a === b;
    if (Array.isArray(b) && a.length !== b.length) return false;
    return Object.keys(b).every((key) => same(a[key], b[key]));
  };
  globalThis.unchecked.delete(line);
  if (!same(actual, shown)) throw new Error(`${line}\ngave ${JSON.stringify(actual)}`);
}

/** An example with each `expression; // => value` made a check, which stays in `unchecked` until it has run. */
export function withChecks(code) {
  const checks = [];
  const visit = (node) => {
    ts.forEachChild(node, visit);
    const shown = ts.isExpressionStatement(node) && code.slice(node.end).match(/^ *\/\/ => (.*)/);
    if (!shown) return;
    const line = node.getText() + shown[0];
    const call = `checkShown(${node.expression.getText()}, (${shown[1]}\n), ${JSON.stringify(line)});`;
    checks.push({ line, call, start: node.getStart(), end: node.end + shown[0].length });
  };
  visit(ts.createSourceFile('example.js', code, ts.ScriptTarget.Latest, true));
  if (checks.length !== code.split('// => ').length - 1) throw new Error('"// =>" must follow an expression');
  const body = checks.reduceRight(
    (text, { start, end, call }) => text.slice(0, start) + call + text.slice(end),
    code,
  );
  return `globalThis.unchecked = new Set(${JSON.stringify(checks.map(({ line }) => line))});\n${checkShown}\n${body}`;
}
