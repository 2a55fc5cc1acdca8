// Sheets are plain data, which state libraries wrap in proxies or copy.
import { isObject, wrongType } from '../../runtime/checks.js';
import type { Sheet } from './types.js';

const TOKEN = /* @__PURE__ */ Symbol('sheet');
const originals = /* @__PURE__ */ new WeakMap<object, Sheet>();

/** Lets a sheet be found through a proxy, which passes the token on as it is: it is a function. A copy has none. */
export function markOriginal(sheet: Sheet): Sheet {
  const token = () => {};
  originals.set(token, sheet);
  return Object.defineProperty(sheet, TOKEN, { value: token });
}

/** The sheet, free of any proxy: it is then the same sheet however it is reached, and it outlives an Immer draft. */
export function readSheet(sheet: Sheet | undefined, where: string): Sheet {
  // This comes first, as reading an Immer draft's parts makes it a copy.
  const original = isObject(sheet) && originals.get(Object.getOwnPropertyDescriptor(sheet, TOKEN)?.value);
  if (original) return original;
  if (sheet?.frames && sheet.clips && sheet.images && sheet.layers) return sheet;
  throw wrongType(`${where}: sheet`, 'what parseSheet returns', sheet);
}
