// Installs the tarball outside the checkout, once, and uses it in every way that the manual promises.
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import puppeteer from 'puppeteer-core';
import { serveSite } from '../../scripts/site/serve.js';
import { firefoxPath, jscPath } from '../../scripts/toolchain/browsers.js';
import { root } from '../../scripts/toolchain/shell.js';
import { apps, partsIn, sourceOf } from '../support/apps.js';
import { launchChromium } from '../support/chromium.js';
import { valuesDeclaredIn } from './declarations.js';
import { buildPages, buildWithVite, bundlesOf, pageOf, resultOf, startViteDev } from './pages.js';
import { RESULT, createProject, exec, node, pack, temporaryFolder, tool, write } from './project.js';

const folder = temporaryFolder();
const bare = join(folder, 'bare');
const withThree = join(folder, 'with-three');
const withHosts = join(folder, 'with-hosts');
const installed = join(bare, 'node_modules/tweenwarp');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const entries = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => `tweenwarp${path.slice(1)}`);
const hosts = Object.keys(manifest.peerDependencies);
let tarball;

/** Makes `project` a copy of the bare one, with some of the checkout's packages. */
function copyWith(project, packages) {
  cpSync(bare, project, { recursive: true });
  for (const name of packages) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, 'node_modules', name), link);
  }
}

beforeAll(async () => {
  tarball = await pack(join(folder, 'packed'));
  await createProject(bare, tarball);
  // The same jobs, as CommonJS that requires the installed package.
  const entryPoints = ['job.js', 'plain.js', 'mesh.js'];
  await build({ absWorkingDir: bare, entryPoints, outdir: 'cjs', format: 'cjs', tsconfigRaw: {} });
  write(bare, { 'cjs/package.json': '{}' });
  copyWith(withThree, ['three', '@types/three']);
  copyWith(withHosts, [...hosts, 'react-dom', '@types/three', '@types/react']);
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('installing it brings nothing else', () => {
  expect(readdirSync(join(bare, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
    'tweenwarp',
  ]);
});

describe('in Node', () => {
  test.each([
    ['as an ES module', withThree, 'mesh.js'],
    ['as CommonJS', withThree, 'cjs/mesh.js'],
    ['as an ES module, without three.js', bare, 'plain.js'],
    ['as CommonJS, without three.js', bare, 'cjs/plain.js'],
  ])('the main job runs %s', async (_, project, file) => {
    expect(await node(project, file)).toBe(RESULT);
  });

  // three.js ships only as an ES module, which Jest does not load by default.
  test('the main job runs in Jest with its default configuration', async () => {
    const project = join(bare, 'cjs');
    write(project, {
      'job.test.js': `test('job', () => {
        process.stdout.write('result: ' + require('./job.js').runJob(require('tweenwarp')));
      });`,
    });
    expect(await exec(project, tool('jest'))).toBe(RESULT);
  });

  describe.each([
    ['import', 'module'],
    ['require', 'commonjs'],
  ])('by %s', (load, type) => {
    const loadAll = `Promise.all(['tweenwarp', 'tweenwarp/legacy', 'tweenwarp/three', 'tweenwarp/json', 'tweenwarp/gpu'].map((name) => ${load}(name)))`;
    const evaluate = (code) => node(withThree, `--input-type=${type}`, '-e', code);

    test('every entry loads, with the exports that its types declare', async () => {
      // PixiJS reads the navigator at import. React Three Fiber requires three.js, which must not be loading just then.
      const script = `globalThis.navigator ??= { userAgent: '' };
        (async () => {
          const names = [];
          for (const name of ${JSON.stringify(entries)}) names.push(Object.keys(await ${load}(name)).sort());
          console.log(JSON.stringify(names));
        })()`;
      const loaded = JSON.parse(await node(withHosts, `--input-type=${type}`, '-e', script));
      const files = entries.map((name) => manifest.exports[name.replace('tweenwarp', '.')][load].types);
      expect(loaded).toEqual(valuesDeclaredIn(files.map((file) => join(installed, file))));
    });

    test('all entries share one core', async () => {
      const printed = await evaluate(`${loadAll}.then(([main, legacy, three]) => {
        const grid = new main.Grid({ width: 1, height: 1, columns: 1, rows: 1 });
        main.Easing.Sinusoidal.In(0.5);
        WebAssembly.Instance = undefined;
        legacy.Easing.Sinusoidal.In(0.5);
        console.log(legacy.Easing.Cubic.In(0.5), three.gridGeometry(grid).attributes.position.count);
      })`);
      expect(printed).toBe('0.125 4');
    });

    test('nothing runs at import', async () => {
      const printed = await evaluate(`${load === 'import' ? 'await ' : ''}${load}('three');
        const touched = [];
        for (const name of ['WebAssembly', 'atob', 'window', 'document', 'matchMedia', 'requestAnimationFrame', 'setTimeout'])
          Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
        const globals = () => Reflect.ownKeys(globalThis).length;
        const before = globals();
        ${loadAll}.then(([main]) => console.log(touched.length, globals() - before, main.isSupported()));`);
      expect(printed).toBe('0 0 false');
    });
  });
});

describe('the files', () => {
  test('load nothing and evaluate no text', () => {
    const files = readdirSync(installed, { recursive: true });
    expect(files.filter((name) => name.endsWith('.wasm'))).toEqual([]);
    const code = files
      .filter((name) => name.endsWith('.js'))
      .map((name) => readFileSync(join(installed, name), 'utf8'));
    const text = code.join('\n').replace(/"[%&(-}]{500,}"/g, '');
    expect(
      text.match(/import\.meta|\b(fetch|eval|Function|import)\(|\b(XMLHttpRequest|process\.|Buffer\.)/g),
    ).toBeNull();
    const modules = [...text.matchAll(/(?:^import |^(?:import .*|}) from |\brequire\()"([^.][^"]*)"/gm)];
    expect(new Set(modules.map(([, name]) => name))).toEqual(new Set(hosts));
  });

  test('run embind, and map a stack trace to the sources', async () => {
    const chunks = readdirSync(join(installed, 'dist/esm')).filter((name) => name.endsWith('.js'));
    const code = chunks.map((name) => readFileSync(join(installed, 'dist/esm', name), 'utf8')).join();
    expect(code).toContain('_embind_register_function');
    for (const load of ['import', 'require']) {
      const script = `(async () => (await ${load}('tweenwarp')).rotate('x'))().catch(({ stack }) => console.log(stack))`;
      expect(await node(bare, '--enable-source-maps', '-e', script)).toMatch(/web\/pose\/[\w/-]+\.ts:\d+/);
    }
  });

  test.each(['tween', 'pose'])('give the %s app only its own parts, in every bundler', async (name) => {
    for (const [bundler, code] of Object.entries(await bundlesOf(bare, name, sourceOf(apps[name])))) {
      expect([bundler, partsIn(code)]).toEqual([bundler, new Set(['base', ...apps[name].parts])]);
      expect([bundler, code.match(/pageTurn|frameTags/)]).toEqual([bundler, null]);
    }
  });

  test.each([
    ['tweenwarp', []],
    ['tweenwarp/legacy', []],
    ['tweenwarp/json', []],
    ['tweenwarp/gpu', []],
    ['tweenwarp/three', ['three']],
    ['tweenwarp/pixi', ['pixi.js']],
    ['tweenwarp/react', ['@react-three/fiber', 'react', 'three']],
  ])('let %s be bundled, with no warning, given only %j', async (entry, external) => {
    const stdin = { contents: `export * from '${entry}';`, resolveDir: bare };
    const { warnings } = await build({ stdin, external, bundle: true, format: 'esm', write: false });
    expect(warnings).toEqual([]);
  });

  test('hold the licences', () => {
    expect(readFileSync(join(installed, 'LICENSE'), 'utf8')).toMatch('MIT');
    expect(readFileSync(join(installed, 'NOTICE'), 'utf8')).toMatch('Emscripten authors');
  });

  test('pass publint', () => exec(root, tool('publint'), 'run', '--strict', tarball));
  test('pass attw', () => exec(root, tool('attw'), tarball));

  const minified = async (names) => {
    const stdin = { contents: `export ${names} from 'tweenwarp';`, resolveDir: bare };
    return (await build({ stdin, bundle: true, minify: true, format: 'esm', write: false })).outputFiles[0]
      .text;
  };

  const features = {
    Tween: 'onEveryStart',
    Animator: 'reducedMotion',
    warps: 'pageTurn',
    parseSheet: 'frameTags',
  };
  test.each(Object.keys(features))('give a bundle of %s no other feature', async (name) => {
    const code = await minified(`{ ${name} }`);
    expect(Object.keys(features).filter((each) => code.includes(features[each]))).toEqual([name]);
  });
});

test.each([
  ['without three.js', bare, 'typed.ts', '--skipDefaultLibCheck'],
  ['with three.js', withThree, 'typed-three.ts', '--skipDefaultLibCheck'],
  // The declarations of the other hosts do not pass these options themselves.
  ['with every host', withHosts, 'typed-hosts.ts', '--skipLibCheck'],
])('strict TypeScript compiles %s, as an ES module and as CommonJS', async (_, project, file, skip) => {
  const files = [file, `cjs/${file}`];
  cpSync(join(project, files[0]), join(project, files[1]));
  const options = ['--strict', '--exactOptionalPropertyTypes', '--isolatedModules', '--noEmit', skip];
  expect(
    await exec(project, tool('tsc'), ...options, '--module', 'nodenext', '--target', 'es2022', ...files),
  ).toBe('');
});

const jsc = jscPath();

(jsc ? describe : describe.skip)('in JavaScriptCore, where `jsc` is installed', () => {
  async function printedBy(contents) {
    const outfile = join(bare, 'jsc.js');
    const banner = { js: 'var console = { log: print, error: print };' };
    await build({ stdin: { contents, resolveDir: withThree }, bundle: true, banner, outfile });
    return exec(bare, jsc, outfile);
  }

  test('the main job runs', async () => {
    expect(await printedBy("import './mesh.js';")).toBe(RESULT);
  });

  test.each(Object.keys(apps))('the %s app runs', async (name) => {
    expect(Number(await printedBy(`${sourceOf(apps[name])} print(shown);`))).toBeCloseTo(
      apps[name].expected,
      4,
    );
  });
});

describe('every entry, with its host, in Chromium', () => {
  let browser;
  beforeAll(async () => {
    write(withHosts, { 'index.html': pageOf('./hosts.js') });
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test('hosts.js imports them all', () => {
    const source = readFileSync(join(withHosts, 'hosts.js'), 'utf8');
    expect(entries.filter((name) => !source.includes(`from '${name}'`))).toEqual([]);
  });

  test.each([
    ['built by Vite', async () => serveSite(await buildWithVite(withHosts))],
    ["from Vite's dev server", () => startViteDev(withHosts)],
  ])(
    'works %s',
    async (_, serve) => {
      const server = await serve();
      try {
        expect(await resultOf(browser, server.url)).toBe(
          'result: gpu 4 4, json 4, legacy 2, three 4, pixi 8 go_1, react 4',
        );
      } finally {
        server.close();
      }
    },
    180_000,
  );
});

describe('in browsers', () => {
  let site, dev;
  beforeAll(async () => {
    site = await serveSite(await buildPages(withThree));
    dev = await startViteDev(withThree);
  }, 180_000);
  afterAll(() => [site, dev].forEach((server) => server?.close()));

  describe.each([
    ['Chromium', launchChromium],
    ['Firefox', () => puppeteer.launch({ browser: 'firefox', executablePath: firefoxPath() })],
  ])('%s', (_, launch) => {
    let browser;
    beforeAll(async () => void (browser = await launch()), 180_000);
    afterAll(() => browser?.close());

    test.each([
      ['built by Vite', 'vite/index.html'],
      ['built by webpack', 'webpack.html'],
      ['built by esbuild', 'esbuild.html'],
      ['from a script tag', 'tag.html'],
      ['in a Worker', 'worker.html'],
      ["under script-src 'self' 'wasm-unsafe-eval'", 'policy.html'],
    ])('the main job runs %s', async (_, path) => {
      expect(await resultOf(browser, site.url + path)).toBe(RESULT);
    });

    // From a file, since the server would declare UTF-8.
    test('the main job runs in a page that is not UTF-8', async () => {
      const { href } = pathToFileURL(join(withThree, 'site/legacy-encoding.html'));
      expect(await resultOf(browser, href)).toBe(RESULT);
    });

    test("the main job runs from Vite's dev server", async () => {
      expect(await resultOf(browser, dev.url)).toBe(RESULT);
    });

    test('a policy that forbids WebAssembly gives an error that names the remedy', async () => {
      expect(await resultOf(browser, `${site.url}forbidden.html`)).toMatch(
        /^result: false, .*add 'wasm-unsafe-eval'/,
      );
    });
  });
});
