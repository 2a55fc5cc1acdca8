// The GPU's picture against the core's. This also pins what the entry needs of three.js: that it calls an attribute's
// onUpload with the buffer still bound.
import { mkdirSync, writeFileSync } from 'node:fs';
import { REVISION } from 'three';
import { usePage } from './gpu/open.js';

describe.each([
  ['three-159', '159'],
  ['three', REVISION],
])('%s', (three, revision) => {
  const call = usePage('pixels-page.js', three);
  let seen;

  beforeAll(async () => {
    seen = await call('compare');
    mkdirSync('build/screenshots', { recursive: true });
    writeFileSync(`build/screenshots/gpu-${three}.png`, seen.picture.split(',')[1], 'base64');
  }, 120_000);

  test('that version is the one drawing, and its instances cast shadows', () => {
    expect(seen.revision).toBe(revision);
    expect(seen.inShadow).toBeGreaterThan(0.02);
  });

  test.each(['shadows', 'override', 'hover', 'ended'])('%s: the picture is the core’s', (name) => {
    const { mode, fromCore, fromEmpty } = seen.stages[name];
    expect(mode).toBe('gpu');
    expect(fromEmpty).toBeGreaterThan(0.1);
    expect(fromCore).toBeLessThan(0.0005);
  });
});
