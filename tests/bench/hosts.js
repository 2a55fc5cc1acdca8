// Where engines run: each in a process, or a page, of its own, so that none warms up or slows down another.
// A host's `open` gives `{ figures, turn(), close() }`; see measure.js.
// Its `withFreshModule(code, use)` calls `use` in a new process or page, with the URL of `code`.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { launchChromium } from '../support/chromium.js';

const folder = fileURLToPath(new URL('.', import.meta.url));

export function node() {
  return {
    version: `Node.js ${process.versions.node}`,
    async open(workload, engine, seconds) {
      const execArgv = ['--expose-gc', '--max-old-space-size=4096'];
      const child = fork('in-node.js', [workload, engine, seconds], { cwd: folder, execArgv, silent: true });
      let errors = '';
      child.stderr.on('data', (text) => (errors += text));
      const failed = once(child, 'close').then(() => {
        throw new Error(errors.match(/^\w*Error.*/m)?.[0] ?? errors);
      });
      const answer = async () => (await Promise.race([once(child, 'message'), failed]))[0];
      return {
        figures: await answer(),
        turn: () => (child.send('turn'), answer()),
        close: () => child.kill(),
      };
    },
    withFreshModule(code, use) {
      const temporary = mkdtempSync(join(tmpdir(), 'tweenwarp-bench-'));
      const [app, main] = ['app.mjs', 'main.mjs'].map((name) => join(temporary, name));
      try {
        writeFileSync(app, code);
        writeFileSync(main, `console.log(JSON.stringify(await (${use})('${pathToFileURL(app)}')));`);
        return JSON.parse(execFileSync(process.execPath, [main]));
      } finally {
        rmSync(temporary, { recursive: true });
      }
    },
    close() {},
  };
}

async function bundle(workload) {
  const contents = `
    import { prepare } from './measure.js';
    import workload from './workloads/${workload}.js';
    // Chromium counts array buffers, but not wasm memory, as part of the heap.
    const scriptBytes = () => performance.memory.usedJSHeapSize;
    globalThis.prepare = async (engine, seconds) => {
      globalThis.prepared = await prepare(workload, engine, seconds, scriptBytes);
      return prepared.figures;
    };`;
  const stdin = { contents, resolveDir: folder };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  return outputFiles[0].text;
}

export async function chromium() {
  const browser = await launchChromium(['--js-flags=--expose-gc', '--enable-precise-memory-info']);
  const server = createServer((request, response) => {
    // Only an isolated page gets a clock finer than 0.1 ms.
    response.writeHead(200, {
      'Content-Type': 'text/html',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    });
    response.end('<!doctype html><title>benchmark</title>');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    version: (await browser.version()).replace(/.*\//, 'Chromium '),
    async open(workload, engine, seconds) {
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      await page.addScriptTag({ content: await bundle(workload), type: 'module' });
      await page.waitForFunction('globalThis.prepare && crossOriginIsolated', { timeout: 10_000 });
      return {
        figures: await page.evaluate((...args) => globalThis.prepare(...args), engine, seconds),
        turn: () => page.evaluate('prepared.turn()'),
        close: () => context.close(),
      };
    },
    async withFreshModule(code, use) {
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      const url = await page.evaluate(
        (text) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' })),
        code,
      );
      // A new page's process is still busy starting.
      await setTimeout(100);
      return page.evaluate(use, url).finally(() => context.close());
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
