// Describes tweens to the core. See cpp/tween/tween.hpp and cpp/bindings/tween.cpp.
import { heap } from '../runtime/memory.js';
import { LINEAR } from './easing.js';
import type { FieldLayout } from './field-layout.js';

// Lengths and offsets are in doubles.
const HEADER_LENGTH = 9;
/** A result is a mark, the elapsed share, and then the values. */
export const VALUES_OFFSET = 2;

export interface Header {
  origin: number;
  duration: number;
  gap: number;
  repeats: number;
  shifts: number;
  /** Undefined for a function of the user's. */
  easingCode: number | undefined;
  interpolationCode: number;
  yoyo: boolean;
  reversed: boolean;
}

/** Without a layout, the record asks for the timing alone. */
export function writeRecord(at: number, header: Header, layout: FieldLayout | undefined): void {
  const { f64, i32 } = heap();
  const length = layout ? layout.length : 0;
  f64[at] = header.origin;
  f64[at + 1] = header.duration;
  f64[at + 2] = header.gap;
  f64[at + 3] = header.repeats;
  f64[at + 4] = header.shifts;
  f64[at + 5] = -Infinity;
  i32[2 * at + 16] =
    (header.easingCode ?? LINEAR) |
    (header.interpolationCode << 8) |
    (header.yoyo ? 1 << 10 : 0) |
    (header.reversed ? 1 << 11 : 0);
  i32[2 * at + 17] = length;
  for (let index = 0; index < length; index++) f64[at + HEADER_LENGTH + index] = layout!.numbers[index];
}

export function recordLength(layout: FieldLayout | undefined): number {
  return HEADER_LENGTH + (layout ? layout.length : 0);
}

export function resultLength(layout: FieldLayout | undefined): number {
  return VALUES_OFFSET + (layout ? layout.values : 0);
}
