import { type Entry, type Fields, fileOrder } from './fields.js';

/** The index of the quote that closes the one at `start`. */
function endOfString(source: string, start: number): number {
  let at = start + 1;
  while (source[at] !== '"') at += source[at] === '\\' ? 2 : 1;
  return at;
}

/** Parses JSON, and notes the entries of a `frames` hash as the file has them. */
export function readJsonText(source: string): unknown {
  const root = JSON.parse(source) as Fields | null;
  let entries: Entry[] | undefined;
  let depth = 0;
  /** Where the latest top-level key starts, or inside `frames`, the entry in hand. */
  let start = 0;
  // The text is valid, so finding the commas between frames takes only skipping strings and counting brackets.
  for (let at = 0; at < source.length; at++) {
    const char = source[at];
    if (char === '"') {
      if (depth < 2) start = at;
      at = endOfString(source, at);
    } else if (char === '{' || char === '[') {
      depth++;
      if (depth !== 2) continue;
      const isHash = source.startsWith('"frames"', start) && char === '{';
      entries = isHash ? [] : undefined;
      if (entries) fileOrder.set(Object(root?.frames), entries);
      start = at + 1;
    } else if (char === ',' || char === '}' || char === ']') {
      if (depth === 2 && entries) {
        entries.push(...Object.entries(JSON.parse(`{${source.slice(start, at)}}`)));
        start = at + 1;
      }
      if (char !== ',') depth--;
    }
  }
  return root;
}
