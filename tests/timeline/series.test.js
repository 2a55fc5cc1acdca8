// Any series of calls gives the same state at 7, 60 and 240 frames a second and across one gap, and nothing moves at
// a call's own instant unless the call is one that jumps. SERIES_SEEDS sets how many are tried.
import { SCENES, describeSeries, faultOf, randomSeries, shrink } from './series.js';

const SEEDS = Number(process.env.SERIES_SEEDS ?? 60);

test.each(Object.entries(SCENES))(
  'on %s, neither the frame rate nor a call moves anything',
  (_, makeScene) => {
    const faults = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const calls = randomSeries(seed, makeScene().many);
      const fault = faultOf(calls, makeScene);
      if (fault) faults.push(`seed ${seed}: ${fault}\n${describeSeries(shrink(calls, makeScene))}`);
    }
    expect(faults).toEqual([]);
  },
);
