// Reads XML in one pass and without recursion, for property lists and Starling's atlases.
//
// No general XML parser is used. The strict ones without a DOM would add several kilobytes to the
// download; the tiny ones accept a truncated file as whole, and overflow the stack on deep nesting.
import { MAX_DEPTH, finite, show } from '../../runtime/checks.js';
import type { Fields } from './fields.js';

/** An element that has been closed, and turned into a value. */
export interface XmlChild {
  tag: string;
  value: unknown;
}

export interface XmlElement {
  tag: string;
  /** As written; see `readAttributes`. */
  attributes: string;
  /** What comes before its first child. */
  text: string;
  children: XmlChild[];
}

export interface XmlDialect {
  allows(tag: string): boolean;
  read(element: XmlElement): unknown;
  /** For errors, the name of the part of an open element that is being read. */
  placeIn?(element: XmlElement): unknown;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const ATTRIBUTE = /\s*([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/gy;

/** Each match is some text and the markup after it. They end where the XML is broken. */
function markupOf(source: string): Iterable<RegExpMatchArray> {
  const data = /!\[CDATA\[([^]*?)]]/.source;
  const commentOrDeclaration = /!--[^]*?--|[!?]\w[^>]*/.source;
  const tag = /(\/?)([\w:.-]+)(?=[\s/>])/.source;
  // A quoted value may hold a `>`.
  const attributes = /([^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*){0,100})/.source;
  return source.matchAll(RegExp(`([^<]*)<(?:${data}|${commentOrDeclaration}|${tag}${attributes})>`, 'gy'));
}

function decode(text: string): string {
  return text.replace(/&(?:#(\d+)|#x([\da-fA-F]+)|(amp|lt|gt|quot|apos));/g, (_, decimal, hex, name) =>
    name ? ENTITIES[name] : String.fromCodePoint(hex ? parseInt(hex, 16) : Number(decimal)),
  );
}

export function rootTagOf(source: string): string | undefined {
  for (const [, , , , tag] of markupOf(source)) if (tag) return tag;
}

export function readAttributes({ attributes }: XmlElement): Fields {
  const values: Fields = Object.create(null);
  let end = 0;
  for (const [whole, name, inDoubleQuotes, inSingleQuotes] of attributes.matchAll(ATTRIBUTE)) {
    values[name] = decode(inDoubleQuotes ?? inSingleQuotes);
    end += whole.length;
  }
  const rest = attributes.slice(end).trim();
  if (rest && rest !== '/') throw new TypeError(`an attribute must be name="value", but is ${show(rest)}`);
  return values;
}

/** The outermost elements, of which there is at least one. */
export function readXml(source: string, dialect: XmlDialect): XmlChild[] {
  const document: XmlElement = { tag: '', attributes: '', text: '', children: [] };
  /** The innermost comes first. */
  const open = [document];
  let at = 0;
  try {
    for (const [whole, text, data = '', endSlash, tag, attributes] of markupOf(source)) {
      if (tag && (endSlash ? tag !== open[0].tag : !dialect.allows(tag))) break;
      at += whole.length;
      if (!open[0].children.length) open[0].text += decode(text) + data;
      if (!tag) continue;
      if (!endSlash) {
        open.unshift({ tag, attributes, text: '', children: [] });
        finite(open.length, 'the nesting', 0, MAX_DEPTH);
      }
      if (endSlash || attributes.endsWith('/')) {
        open[1].children.push({ tag, value: dialect.read(open[0]) });
        open.shift();
      }
    }
    if (open[0] === document && document.children.length) return document.children;
    throw new TypeError(`it is broken or cut short at ${show(source.slice(at).trim())}`);
  } catch (error) {
    const line = source.slice(0, at).split(/\r\n?|\n/).length;
    const places = open.reverse().flatMap((element) => dialect.placeIn?.(element) ?? []);
    const path = places.map((place) => `, in ${show(place)}`).join('');
    throw new TypeError(`line ${line}${path}: ${(error as Error).message}`, { cause: error });
  }
}
