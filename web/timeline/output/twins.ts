// Two outputs may write the same number, as moveTo and valuesTo({ position: { x } }) do. A play that takes over from
// earlier ones has to find those twins, though features know nothing of each other.
import type { Output, WrittenNumber } from './output.js';

/** Reports each of a feature's outputs that writes this number, and the channel in which it does. */
export type Locator = (number: WrittenNumber, found: (output: Output, channel: number) => void) => void;

/** A feature adds its own when it makes an output. */
export const locators = /* @__PURE__ */ new Set<Locator>();

/** The animator's other outputs that write any number in these channels of `output`, each with its own channels. */
export function twinsOf(output: Output, channels: number): Map<Output, number> {
  const twins = new Map<Output, number>();
  const found = (twin: Output, channel: number) => {
    if (twin !== output && twin.scheduler === output.scheduler)
      twins.set(twin, channel | (twins.get(twin) ?? 0));
  };
  for (const number of output.numbers()) {
    if (number.channel & channels) for (const locate of locators) locate(number, found);
  }
  return twins;
}
