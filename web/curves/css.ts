// The easing functions of CSS.
import { MAX_NODES, finite, isList, oneOf, outOfRange, whole, wrongType } from '../runtime/checks.js';
import { BezierField, Op, StepsField } from './generated.js';
import { makeCurve, parameter } from './tree.js';
import type { Curve, PointStop, StepPosition } from './types.js';

const POSITIONS = ['jump-start', 'start', 'jump-both', 'jump-end', 'end', 'jump-none'] as const;

/** CSS's `cubic-bezier()`. `x1` and `x2` are in [0, 1]. */
export function cubicBezier(x1: number, y1: number, x2: number, y2: number): Curve {
  const numbers: number[] = [];
  numbers[BezierField.X] = finite(x1, 'cubicBezier: x1', 0, 1);
  numbers[BezierField.X + 1] = finite(x2, 'cubicBezier: x2', 0, 1);
  numbers[BezierField.Y] = parameter(y1, 'cubicBezier: y1');
  numbers[BezierField.Y + 1] = parameter(y2, 'cubicBezier: y2');
  return makeCurve(Op.Bezier, numbers);
}

/** CSS's `steps()`. */
export function steps(count: number, position: StepPosition = 'jump-end'): Curve {
  oneOf(position, 'steps: position', POSITIONS);
  const jumpsAtStart = Number(['jump-start', 'start', 'jump-both'].includes(position));
  const jumpsAtEnd = Number(['jump-end', 'end', 'jump-both'].includes(position));
  const numbers: number[] = [];
  numbers[StepsField.Steps] = whole(count, 'steps: count', position === 'jump-none' ? 2 : 1, 1e9);
  numbers[StepsField.JumpsAtStart] = jumpsAtStart;
  numbers[StepsField.Jumps] = count - 1 + jumpsAtStart + jumpsAtEnd;
  return makeCurve(Op.Steps, numbers);
}

/** CSS's `linear()`: straight lines through stops. Stops that name no position are spread evenly. */
export function points(stops: ArrayLike<PointStop>): Curve {
  if (!isList(stops)) throw wrongType('points: stops', 'an array', stops);
  finite(stops.length, 'points: the number of stops', 2, MAX_NODES);
  const numbers: number[] = [];
  let reached = -Infinity;
  // The last point so far whose position is known.
  let placed = 0;
  for (let index = 0; index < stops.length; index++) {
    const name = `points: stop ${index}`;
    const stop: unknown = stops[index];
    const [given, ...positions] = isList(stop) ? Array.from(stop) : [stop];
    const value = parameter(given, name);
    if (positions.length > 2) throw outOfRange(name, 'a value with at most two positions', stop);
    if (!positions.length) {
      if (index && index < stops.length - 1) numbers.push(0, value);
      else positions.push(index ? 1 : 0);
    }
    for (const position of positions) {
      reached = Math.max(reached, parameter(position, `${name}'s position`));
      const here = numbers.push(reached, value) - 2;
      for (let at = placed + 2; at < here; at += 2) {
        numbers[at] = numbers[placed] + ((reached - numbers[placed]) * (at - placed)) / (here - placed);
      }
      placed = here;
    }
  }
  return makeCurve(Op.Points, numbers);
}
