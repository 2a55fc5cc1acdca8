// npm run bench                          every workload, in Node and in Chromium
// npm run bench -- instances 'tweens*'   these workloads: file names in tests/bench/workloads
// npm run bench -- start-up              the time from import to first frame
// npm run bench -- gpu                   the main thread's time with tweenwarp/gpu, in Chromium
//   --node, --chromium                   in one of them only
//   --engines=tweenwarp,loop             these engines only
//   --seconds=1                          how long each engine is measured, after warming up
//   --no-build                           on dist/ as it is
import { parseArgs } from 'node:util';
import { buildPackage } from './build/package.js';
import { main } from './toolchain/shell.js';

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      node: { type: 'boolean' },
      chromium: { type: 'boolean' },
      engines: { type: 'string' },
      seconds: { type: 'string', default: '1' },
      'no-build': { type: 'boolean' },
    },
  });
  const seconds = Number(values.seconds);
  if (!(seconds > 0)) throw new Error(`--seconds must be a positive number, but is ${values.seconds}`);
  if (!values['no-build']) await buildPackage({ quick: true });
  // Imported late, since it needs the npm packages.
  const { runBenchmarks } = await import('../tests/bench/run.js');
  const hosts = ['node', 'chromium'].filter((host) => values[host] || !(values.node || values.chromium));
  await runBenchmarks({ patterns: positionals, hosts, engines: values.engines?.split(','), seconds });
});
