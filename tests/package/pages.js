// Builds the main job into pages, in each way that a user might.
import { spawn } from 'node:child_process';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { root } from '../../scripts/toolchain/shell.js';
import { env, exec, node, tool, write } from './project.js';

const page = (body) => `<!doctype html><link rel="icon" href="data:,">${body}`;
const module = (src) => `<script type="module" src="${src}"></script>`;
const policy = (sources) => `<meta http-equiv="Content-Security-Policy" content="script-src ${sources}">`;
const library = '<script src="tweenwarp.min.js"></script>';

export const pageOf = (src) => page(module(src));

/** Builds the project's index.html into site/vite/, which it returns. */
export async function buildWithVite(project) {
  await exec(project, tool('vite'), 'build', '--base=./', '--outDir=site/vite');
  return join(project, 'site/vite');
}

function runWebpack(project) {
  const webpack = `require(process.argv[1])({ mode: 'production' }, (error, stats) => {
    if (error || stats.hasErrors()) throw error ?? stats.toString();
  })`;
  return node(project, '--input-type=commonjs', '-e', webpack, join(root, 'node_modules/webpack'));
}

/** Fills the project's site/ folder. No bundler is given any configuration. */
export async function buildPages(project) {
  const site = join(project, 'site');
  write(project, { 'index.html': page(module('./mesh.js')), 'src/index.js': "import '../mesh.js';" });
  await buildWithVite(project);
  await exec(project, tool('esbuild'), 'mesh.js', '--bundle', '--minify', '--outfile=site/esbuild.js');
  await runWebpack(project);

  cpSync(join(project, 'dist/main.js'), join(site, 'webpack.js'));
  cpSync(join(project, 'job.js'), join(site, 'job.js'));
  cpSync(join(project, 'node_modules/tweenwarp/dist/tweenwarp.min.js'), join(site, 'tweenwarp.min.js'));
  write(site, {
    'esbuild.html': page(module('esbuild.js')),
    'webpack.html': page(module('webpack.js')),
    // A classic script is read in its page's encoding.
    'legacy-encoding.html': page('<meta charset="windows-1252"><script src="webpack.js"></script>'),
    'tag.html': page(library + module('tag.js')),
    'tag.js': "import { runJob } from './job.js'; console.log('result: ' + runJob(tweenwarp));",
    'worker.html': page(`<script>
      new Worker('worker.js', { type: 'module' }).onmessage = ({ data }) => console.log(data);
    </script>`),
    'worker.js': "console.log = (text) => postMessage(text); import('./esbuild.js');",
    'policy.html': page(policy("'self' 'wasm-unsafe-eval'") + module('esbuild.js')),
    'forbidden.html': page(policy("'self'") + library + module('forbidden.js')),
    'forbidden.js': `import { runJob } from './job.js';
      try { runJob(tweenwarp); } catch ({ message }) { console.log('result:', tweenwarp.isSupported() + ', ' + message); }`,
  });
  return site;
}

/** What each bundler makes of the module `source`, which is written into a new folder `name` of the project. */
export async function bundlesOf(project, name, source) {
  const folder = join(project, name);
  write(folder, { 'src/index.js': source, 'index.html': page(module('./src/index.js')) });
  await exec(folder, tool('vite'), 'build', '--outDir=vite', '--assetsDir=.');
  await exec(folder, tool('esbuild'), 'src/index.js', '--bundle', '--minify', '--outdir=esbuild');
  await runWebpack(folder);
  const codeIn = (output) => {
    const script = readdirSync(join(folder, output)).find((file) => file.endsWith('.js'));
    return readFileSync(join(folder, output, script), 'utf8');
  };
  return { vite: codeIn('vite'), esbuild: codeIn('esbuild'), webpack: codeIn('dist') };
}

export function startViteDev(project) {
  const server = spawn(tool('vite'), ['--host', '127.0.0.1'], { cwd: project, env });
  return new Promise((resolve, reject) => {
    let printed = '';
    server.stderr.on('data', (data) => (printed += data));
    server.stdout.on('data', (data) => {
      const url = stripVTControlCharacters((printed += data)).match(/http:\S+\/\s/)?.[0];
      if (url) resolve({ url: url.trim(), close: () => server.kill() });
    });
    server.on('exit', () => reject(new Error(printed)));
  });
}

/** The result that the page at `url` logs. */
export async function resultOf(browser, url) {
  const tab = await browser.newPage();
  const result = new Promise((resolve, reject) => {
    tab.on('console', (message) => message.text().startsWith('result:') && resolve(message.text()));
    // Firefox reports what a policy blocks as an error of the page, even when it is caught.
    tab.on('pageerror', (error) => /Content-Security-Policy/.test(error.message) || reject(error));
  });
  try {
    return (await Promise.all([result, tab.goto(url)]))[0];
  } finally {
    await tab.close();
  }
}
