// The spring of a chase or a scrub.
import { finite, outOfRange } from '../../runtime/checks.js';
import type { PlayScheduler } from './scheduler.js';

/** The spring of `chase` and `scrub`. Give `stiffness`, `damping` and `mass`, or else `duration` and `bounce`. */
export interface ChaseSpring {
  /** How hard it is pulled to its goal; 170 by default. */
  stiffness?: number;
  /** How much its speed is resisted; 26 by default. */
  damping?: number;
  /** A heavier spring is slower and swings for longer; 1 by default. */
  mass?: number;
  /** The milliseconds that one swing would take without damping, by which it looks all but there. */
  duration?: number;
  /** 0 arrives soonest without passing the goal. Towards 1 it swings for longer, and below 0 it creeps. */
  bounce?: number;
}

export const SPRING_KEYS = ['stiffness', 'damping', 'mass', 'duration', 'bounce'];

/** As the core takes it: `frequency` is in radians a millisecond. */
export interface Spring {
  readonly frequency: number;
  readonly dampingRatio: number;
}

function physical(value: number, name: string, key: string): number {
  if (typeof value === 'number' && value >= 1e-6 && value <= 1e9) return value;
  if (value === 0 && key === 'damping')
    throw outOfRange(`${name}: damping`, 'greater than 0, or the spring would never come to rest', value);
  return finite(value, `${name}: ${key}`, 1e-6, 1e9);
}

/** `name` is that of the method, for errors. */
export function readSpring(given: ChaseSpring, name: string): Spring {
  const { stiffness, damping, mass, duration, bounce } = given;
  const byFeel = duration !== undefined || bounce !== undefined;
  if (byFeel && (stiffness !== undefined || damping !== undefined || mass !== undefined))
    throw new TypeError(
      `${name}: give stiffness, damping and mass, or duration and bounce, but not both kinds`,
    );
  const ownMass = mass === undefined ? 1 : physical(mass, name, 'mass');
  const perSecond = Math.sqrt(
    (stiffness === undefined ? 170 : physical(stiffness, name, 'stiffness')) / ownMass,
  );
  const frequency =
    duration === undefined ? perSecond / 1000 : (2 * Math.PI) / physical(duration, name, 'duration');
  if (!byFeel) {
    const ownDamping = damping === undefined ? 26 : physical(damping, name, 'damping');
    return { frequency, dampingRatio: ownDamping / (2 * ownMass * perSecond) };
  }
  if (bounce !== undefined && finite(bounce, `${name}: bounce`, -1e9) >= 1)
    throw outOfRange(`${name}: bounce`, 'below 1, or the spring would never come to rest', bounce);
  return { frequency, dampingRatio: 1 - (bounce ?? 0) };
}

export function sameSpring(a: Spring, b: Spring): boolean {
  return a.frequency === b.frequency && a.dampingRatio === b.dampingRatio;
}

export function warnOfSpringInSeconds(scheduler: PlayScheduler, { duration }: ChaseSpring): void {
  if (duration === undefined || duration >= 5) return;
  const advice = 'times are in milliseconds, so write 500 for half a second';
  scheduler.warn('seconds', `a spring has a duration below 5; ${advice}`);
}
