import { finite, options, outOfRange } from '../runtime/checks.js';
import { heap, withBytes } from '../runtime/memory.js';
import { curveCore } from './core.js';
import { Op, SpringField } from './generated.js';
import { makeCurve, parameter } from './tree.js';
import type { Spring, SpringOptions } from './types.js';

function physical(value: number, name: string): number {
  return parameter(value, `spring: ${name}`, 1e-9);
}

/** A damped spring, in closed form. Its `duration` is the default duration of a step that it eases. */
export function spring(settings?: SpringOptions): Spring {
  const given = options(settings, 'spring', ['stiffness', 'damping', 'mass', 'velocity', 'bounce']);
  const { stiffness = 100, mass = 1, velocity = 0, bounce } = given;
  let { damping = 10 } = given;
  const critical = 2 * Math.sqrt(physical(stiffness, 'stiffness') * physical(mass, 'mass'));
  if (bounce !== undefined) {
    if (given.damping !== undefined) throw new TypeError('spring: give bounce or damping, not both');
    if (finite(bounce, 'spring: bounce') >= 1) throw outOfRange('spring: bounce', 'below 1', bounce);
    damping = critical * (1 - bounce);
  }
  physical(damping, 'damping');
  parameter(velocity, 'spring: velocity');
  const numbers = withBytes(8 * SpringField.Sizeof, (address) => {
    curveCore().settleSpring(address, stiffness, damping, mass, velocity);
    return [...heap().f64.subarray(address >> 3, (address >> 3) + SpringField.Sizeof)];
  });
  return Object.assign(makeCurve(Op.Spring, numbers), { duration: numbers[SpringField.Seconds] * 1000 });
}
