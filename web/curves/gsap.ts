// Reads the names of GSAP's eases that are not also the names of families here.
import { positive } from '../runtime/checks.js';
import { linear, power } from './families.js';
import { Family, Mode, Op } from './generated.js';
import { tabulate } from './table.js';
import { makeCurve, parameter } from './tree.js';
import type { Curve } from './types.js';

const NAME = /^([a-z]+\d?)(?:\.(in|out|inout))?(?:\(([^)]*)\))?$/;
const FAMILIES = ['sine', 'expo', 'circ', 'back', 'elastic', 'bounce'];
const MODES = { in: Mode.In, out: Mode.Out, inout: Mode.InOut };
type ModeName = keyof typeof MODES;

/** A swing of `amplitude` that halves ten times. Below an amplitude of 1 it is slower instead of smaller. */
function elastic(mode: ModeName, amplitude = 1, period = mode === 'inout' ? 0.45 : 0.3): Curve {
  const height = Math.max(positive(amplitude, 'the amplitude'), 1);
  const rate = (2 * Math.PI * Math.min(amplitude, 1)) / positive(period, 'the period');
  const out = (t: number) =>
    t < 1 ? 1 + height * 2 ** (-10 * t) * Math.sin(rate * t - Math.asin(1 / height)) : 1;
  const forms = {
    out,
    in: (t: number) => 1 - out(1 - t),
    inout: (t: number) => (t < 0.5 ? 1 - out(1 - 2 * t) : 1 + out(2 * t - 1)) / 2,
  };
  return tabulate(forms[mode], 'elastic');
}

/** `text` is in lower case. Without a mode, GSAP means `out`; `known` gives the curve of a name that has one. */
export function readGsapEase(text: string, known: (name: string) => Curve | undefined): Curve | undefined {
  const [, name, given = 'out', inside] = NAME.exec(text) ?? [];
  const mode = given as ModeName;
  const numbers = inside?.split(',').map((part) => (part.trim() ? Number(part) : NaN));
  if (numbers && name === 'elastic' && numbers.length <= 2) return elastic(mode, ...numbers);
  if (numbers && name === 'back' && numbers.length === 1) {
    // Unlike `curves.back.inOut`, GSAP's does not enlarge the overshoot.
    return makeCurve({ op: Op.Family, family: Family.Back, mode: MODES[mode] }, [
      parameter(numbers[0], 'the overshoot'),
    ]);
  }
  if (numbers || !name) return undefined;
  if (name === 'none') return linear;
  if (FAMILIES.includes(name)) return known(`${name}.${mode}`);
  const exponent = name === 'strong' ? 5 : /^power[0-4]$/.test(name) && Number(name.at(-1)) + 1;
  return exponent ? power(exponent)[mode === 'inout' ? 'inOut' : mode] : undefined;
}
