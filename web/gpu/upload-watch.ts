// An attribute has one `onUpload` callback, but meshes may share the attribute, and its user may have a callback too.
import type { BufferAttribute } from 'three';

interface Watch {
  readonly listeners: Set<() => void>;
  /** It calls the listeners, and then `theirs`, the callback whose place it took. */
  readonly callback: () => void;
  readonly theirs: () => void;
}

const watches = /* @__PURE__ */ new WeakMap<BufferAttribute, Watch>();

/** Has `listener` called after each upload. True if it may have missed one, as when the callback has been replaced. */
export function watchUploads(attribute: BufferAttribute, listener: () => void): boolean {
  const known = watches.get(attribute);
  const theirs = attribute.onUploadCallback;
  const listeners = known?.listeners ?? new Set();
  const heard = theirs === known?.callback && listeners.has(listener);
  listeners.add(listener);
  if (theirs !== known?.callback) hook(attribute, listeners);
  return !heard;
}

function hook(attribute: BufferAttribute, listeners: Watch['listeners']): void {
  const theirs = attribute.onUploadCallback;
  const callback = () => {
    for (const listener of listeners) listener();
    theirs.call(attribute);
  };
  watches.set(attribute, { listeners, callback, theirs });
  attribute.onUpload(callback);
}

/** After its last listener, the attribute gets its own callback back. */
export function unwatchUploads(attribute: BufferAttribute, listener: () => void): void {
  const known = watches.get(attribute);
  known?.listeners.delete(listener);
  if (!known || known.listeners.size) return;
  if (attribute.onUploadCallback === known.callback) attribute.onUpload(known.theirs);
  watches.delete(attribute);
}
