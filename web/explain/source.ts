// One stack of the core, as `explain` reads it.
import { type Address, heap } from '../runtime/memory.js';
import type { Output } from '../timeline/output/output.js';
import type { ExplainedState } from './explanation.js';
import { ReportField } from './generated.js';

export interface Source {
  readonly output: Output;
  /** Has the core report on the first `count` layers. False if there are fewer. */
  report(count: number, address: Address): boolean;
  namesOf(channels: number): string[];
  stateOf(numbers: number[]): ExplainedState;
}

export interface Reading {
  /** 0 if it belongs to no play. */
  readonly trackId: number;
  readonly channels: string[];
  readonly state: ExplainedState;
}

/** The rest state, and then each layer that touches the instance. */
export function readLayers(source: Source): Reading[] {
  const readings: Reading[] = [];
  for (let count = 0; source.report(count, heap().scratch); count++) {
    const { f64, scratch } = heap();
    const report = Array.from(f64.subarray(scratch >> 3, (scratch >> 3) + ReportField.Sizeof));
    const channels = source.namesOf(report[ReportField.Channels]);
    if (count && !channels.length) continue;
    const state = source.stateOf(report.slice(ReportField.State));
    readings.push({ trackId: report[ReportField.TrackId], channels, state });
  }
  return readings;
}
