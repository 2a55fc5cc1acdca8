import { spawnSync } from 'node:child_process';
import { shownPart } from '../../scripts/site/catalog.js';
import { serveSite } from '../../scripts/site/serve.js';

const servers = [];
async function serve(options) {
  servers.push(await serveSite('demo', options));
  return servers.at(-1).url;
}
afterAll(() => Promise.all(servers.map((server) => server.close())));

test('it serves its own files, and nothing else', async () => {
  const url = await serve();
  const get = (path) => fetch(new URL(path, url));
  expect(await (await get('?count=3')).text()).toContain('<title>tweenwarp');
  expect((await get('kit/controls.css')).headers.get('content-type')).toMatch('text/css');
  for (const path of ['missing.js', 'package.json']) expect((await get(path)).status).toBe(404);
});

test('a taken port gives way to another, unless it was asked for', async () => {
  const taken = await serve();
  const port = Number(new URL(taken).port);
  await expect(serve({ port })).rejects.toThrow(`port ${port} is taken`);
  const other = await serve({ port, orAnyPort: true });
  expect(other).not.toBe(taken);
  expect((await fetch(other)).status).toBe(200);
});

test('npm start refuses a PORT that is no port', () => {
  const env = { ...process.env, PORT: 'eighty' };
  const { status, stderr } = spawnSync(process.execPath, ['scripts/start.js'], { env, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('PORT must be from 0 to 65535')]);
});

test.each(['tweenwarp', 'https://example.com/a/', '/a/../'])('npm run site refuses the base %s', (base) => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/site.js', '--base', base], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('--base must be a path')]);
});

test('a listing is the marked regions of a file, or all of it', () => {
  expect(shownPart('a\n  // #region x\n  b\n    c\n  // #endregion\nd\n// #region\ne\n// #endregion\n')).toBe(
    'b\n  c\n\ne',
  );
  expect(shownPart('a\nb\n')).toBe('a\nb');
});
