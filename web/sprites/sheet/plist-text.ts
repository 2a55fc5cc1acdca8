// Reads the XML form of a property list.
import { show } from '../../runtime/checks.js';
import { type Entry, fileOrder, numeric } from './fields.js';
import { type XmlChild, type XmlElement, readXml } from './xml-text.js';

export function isPlistTag(tag: string): boolean {
  return /^(plist|dict|array|key|string|integer|real|true|false|data|date)$/.test(tag);
}

function readDictionary(children: XmlChild[]): object {
  const entries: Entry[] = [];
  for (let at = 0; at < children.length; at += 2) {
    const key = children[at];
    const item = children[at + 1];
    if (key.tag !== 'key') throw new TypeError(`<${key.tag}> ${show(key.value)} has no key`);
    if (!item || item.tag === 'key') throw new TypeError(`<key> ${show(key.value)} has no value`);
    entries.push([key.value as string, item.value]);
  }
  const result = Object.fromEntries(entries);
  fileOrder.set(result, entries);
  return result;
}

function readValue({ tag, children, text }: XmlElement): unknown {
  if (tag === 'dict') return readDictionary(children);
  if (tag === 'array') return children.map(({ value }) => value);
  if (tag === 'plist') return children[0]?.value;
  if (tag === 'true' || tag === 'false') return tag === 'true';
  return tag === 'integer' || tag === 'real' ? numeric(text) : text;
}

/** The key whose value is being read. */
function openKey({ children }: XmlElement): unknown {
  const last = children.at(-1);
  return last?.tag === 'key' ? last.value : undefined;
}

export function readPlistText(source: string): unknown {
  return readXml(source, { allows: isPlistTag, read: readValue, placeIn: openKey })[0].value;
}
