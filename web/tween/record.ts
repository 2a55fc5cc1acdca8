// A record describes one tween to the core, which answers with a result. See cpp/tween/tween.hpp.
// Places and lengths are in doubles.
import { heap } from '../runtime/memory.js';
import type { FieldLayout } from './field-layout.js';
import {
  EasingCode,
  HeaderField,
  HeaderWord,
  type InterpolationKind,
  OptionMask,
  OptionShift,
  ResultField,
} from './generated.js';

/** Where a result's values start. */
export const VALUES_OFFSET = ResultField.Sizeof;

export interface Header {
  origin: number;
  duration: number;
  gap: number;
  repeats: number;
  shifts: number;
  /** Undefined for a function of the user's. */
  easingCode: number | undefined;
  interpolationCode: InterpolationKind;
  yoyo: boolean;
  reversed: boolean;
}

/** Without a layout, the record asks for the timing alone. */
export function writeRecord(at: number, header: Header, layout: FieldLayout | undefined): void {
  const { f64, i32 } = heap();
  const length = layout ? layout.length : 0;
  f64[at + HeaderField.Origin] = header.origin;
  f64[at + HeaderField.Duration] = header.duration;
  f64[at + HeaderField.Gap] = header.gap;
  f64[at + HeaderField.Repeats] = header.repeats;
  f64[at + HeaderField.Shifts] = header.shifts;
  f64[at + HeaderField.LastRunUntil] = -Infinity;
  i32[2 * at + HeaderWord.Options] =
    ((header.easingCode ?? EasingCode.Linear) << OptionShift.Easing) |
    (header.interpolationCode << OptionShift.Interpolation) |
    (header.yoyo ? OptionMask.Yoyo : 0) |
    (header.reversed ? OptionMask.Reversed : 0);
  i32[2 * at + HeaderWord.BodyLength] = length;
  for (let index = 0; index < length; index++) f64[at + HeaderField.Sizeof + index] = layout!.numbers[index];
}

export function recordLength(layout: FieldLayout | undefined): number {
  return HeaderField.Sizeof + (layout ? layout.length : 0);
}

export function resultLength(layout: FieldLayout | undefined): number {
  return ResultField.Sizeof + (layout ? layout.values : 0);
}
