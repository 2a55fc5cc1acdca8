#include "timing/chase/offsets.hpp"

#include "timing/layer.hpp"

namespace tw {

void Offsets::write(const Layer& layer, double time, int lane, int count, LaneNumbers& out) const {
  const double* stretch = layer.spread().from(lane).stretch;
  if (count == 1) {
    const double rate = stretch ? 1 / *stretch : 1;
    const auto [ofOffset, ofVelocity] = path.at(time * rate, lead * rate);
    const double* start = starts.data() + lane;
    for (int number = 0; number < numberCount; ++number, start += 2 * layer.count)
      out.numbers[number] = ofOffset * start[0] + ofVelocity * start[layer.count];
    return;
  }

  Response<D2> responses[kBlockLanes / 2];
  const Response<double> shared = path.at(time, lead);
  for (int quad = 0; quad < count / 4; ++quad) {
    Response<D2>* pairs = responses + 2 * quad;
    pairs[0] = pairs[1] = {splat<D2>(shared.offset), splat<D2>(shared.velocity)};
    if (!stretch) continue;
    const F4 own = narrow(load<D2>(stretch + 4 * quad), load<D2>(stretch + 4 * quad + 2));
    const auto [offset, velocity] = path.at(splat<F4>(time) / own, splat<F4>(lead) / own);
    pairs[0] = {D2{offset[0], offset[1]}, D2{velocity[0], velocity[1]}};
    pairs[1] = {D2{offset[2], offset[3]}, D2{velocity[2], velocity[3]}};
  }
  for (int number = 0; number < numberCount; ++number) {
    if (!moves(number / 3)) continue;
    const double* start = starts.data() + 2 * number * count;
    for (int at = 0; at < count; at += 2) {
      const auto [ofOffset, ofVelocity] = responses[at / 2];
      store(out.numbers + number * count + at,
            ofOffset * load<D2>(start + at) + ofVelocity * load<D2>(start + count + at));
    }
  }
}

}  // namespace tw
