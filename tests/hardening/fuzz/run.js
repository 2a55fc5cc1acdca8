// node tests/hardening/fuzz/run.js <dist/esm or build/sanitized> <first seed> <seeds> [tight]
// Prints each seed as it starts, so that a hang or a crash names it, and then a summary.
import { writeSync } from 'node:fs';
import { fillMemory, isOutOfMemory } from '../ballast.js';
import { timelineCalls, tweenCalls } from './calls.js';
import { dice } from './dice.js';
import { scene } from './scene.js';

const CALLS = 120;
/** What the engine, rather than a check, says. */
const ACCIDENT =
  /Cannot (read|set|convert|mix|destructure|use 'in')|is not (a function|iterable)|call stack|Invalid \w* ?array length|out of bounds|detached/;

const [folder, first, seeds, tight] = process.argv.slice(2);
const load = (entry) => import(`../../../${folder}/${entry}.js`);
const library = { ...(await load('index')), ...(await load('three')), legacy: await load('legacy') };
const planted = new Error('thrown by a callback');
const summary = { accepted: 0, refused: 0, nested: 0, outOfMemory: 0, faults: {} };
performance.now = () => 0;
const ballast = tight && fillMemory(library);

function holdsNaN(list) {
  for (let at = 0; at < list.length; at++)
    if (typeof list[at] === 'object' ? holdsNaN(list[at]) : Number.isNaN(list[at])) return true;
  return false;
}

function fuzz(seed) {
  const random = dice(seed);
  const meddleOdds = random.pick([0, 0.3, 0.8]);
  const report = (fault, detail) => {
    const entry = (summary.faults[fault] ??= { seeds: [], detail });
    if (entry.seeds.length < 5 && !entry.seeds.includes(seed)) entry.seeds.push(seed);
  };
  /** How many more calls may be made from inside the one in hand. */
  let allowance = 0;

  function attempt(name, call) {
    try {
      call();
      summary.accepted++;
    } catch (error) {
      summary.refused++;
      // The second is the plain Error of Tween.js.
      if (!(error instanceof Error)) throw error;
      if (error === planted || error.cause === planted) return;
      if (error.message.startsWith('Can not call Tween.to()')) return;
      if (ballast && isOutOfMemory(error)) return void summary.outOfMemory++;
      const checked = error instanceof TypeError || error instanceof RangeError;
      // As in Tween.js, a wrong type given to a tween may fail wherever it is used.
      const lenient = error instanceof TypeError && name.startsWith('tween') && random.givesWrongTypes;
      if (!checked || (ACCIDENT.test(error.message) && !lenient))
        report(`${error} ${error.stack.split('\n')[1]}`, `${name}: ${error.stack}`);
    }
  }

  function meddle() {
    if (allowance <= 0 || !random.chance(meddleOdds)) return;
    allowance--;
    summary.nested++;
    if (random.chance(0.1)) throw planted;
    attempt(...random.pick(calls));
  }
  const hooks = { meddle, touch: () => allowance > 0 && random.chance(0.2) && meddle() };

  if (ballast) ballast.free(200);
  const world = scene(library, hooks.touch);
  if (ballast) {
    ballast.refill();
    ballast.free(random.integer(1, 40));
  }
  const { usedBytes } = library.diagnostics();
  const features = [timelineCalls(library, random, world, hooks)];
  if (random.chance(0.3)) features.push(tweenCalls(library, random, hooks));
  const calls = features.flatMap((feature) => feature.calls);

  function checkWritten(after) {
    const spoilt = Object.entries(world.written()).find(([, numbers]) => holdsNaN(numbers));
    if (spoilt) report(`NaN in ${spoilt[0]}`, `after ${after}`);
    return !spoilt;
  }

  for (let count = 0; count < CALLS; count++) {
    const [name, call] = random.pick(calls);
    allowance = 4;
    attempt(name, call);
    allowance = 0;
    if (!name.startsWith('tween') && !checkWritten(`${name}, call ${count}`)) break;
  }
  for (const { stopAll } of features) attempt('stopping all', () => stopAll(attempt));
  checkWritten('stopping all');
  const leaked = library.diagnostics().usedBytes - usedBytes;
  if (leaked) report('leak', `${leaked} bytes`);
}

for (let seed = Number(first); seed < Number(first) + Number(seeds); seed++) {
  writeSync(1, `seed ${seed}\n`);
  fuzz(seed);
}
console.log(JSON.stringify(summary));
