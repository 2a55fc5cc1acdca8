import { Group, Mesh, MeshBasicMaterial } from 'three';
import { Animator, diagnostics } from 'tweenwarp';

// PixiJS reads it at import.
globalThis.navigator ??= { userAgent: '' };
export const pixi = await import('pixi.js');

export const warnings = [];
export let animator;

beforeEach(() => {
  warnings.length = 0;
  animator = new Animator({ onWarning: (message) => warnings.push(message) });
});
afterEach(() => {
  animator.stop();
  expect(diagnostics().usedBytes).toBe(0);
});

export function frames(count, ms = 1000 / 60) {
  for (let frame = 0; frame < count; frame++) animator.advance(ms);
}

/** A group with a painted body, and two panes deeper down that share their glass. */
export function model() {
  const paint = new MeshBasicMaterial();
  const glass = new MeshBasicMaterial({ opacity: 0.25, transparent: true });
  const windows = new Group().add(new Mesh(undefined, glass), new Mesh(undefined, [glass]));
  const body = new Mesh(undefined, paint);
  return { car: new Group().add(body, windows), body, paint, glass };
}
