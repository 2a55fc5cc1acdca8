#include "keyframes/keys.hpp"

namespace tw {
namespace {

// A key counts as reached this early, lest rounding leave a jump just out of reach.
constexpr double kProgressSlack = 1e-12;

// An ease bends the way between two keys, but not the keys themselves.
TW_INLINE bool isBetweenKeys(double share) { return share > 0 && share < 1; }

// As progressAt, but all in doubles: a float cannot tell where it is among thousands of keys.
void exactProgress(const TimeNode& node, const Times& times, int pairs, D2* progress) {
  const Span<D2> span = paired(node, node);
  const auto timesOfPair = [&](int pair) { return load<D2>(times.lanes + 2 * pair) + times.offset; };
  for (int pair = 0; pair < pairs; ++pair) progress[pair] = phasesAt(node, span, timesOfPair(pair)).phase;
  if (node.ease) node.ease->apply(progress, pairs);
  for (int pair = 0; pair < pairs; ++pair)
    progress[pair] = node.directed(select(timesOfPair(pair) < D2{}, D2{}, progress[pair]));
}

}  // namespace

int Keys::neighbourOf(int key, int direction) const {
  const int other = min(max(key + direction, 0), lastKey_);
  return timeOf(other) == timeOf(key) ? key : other;
}

double Keys::rateAround(int key) const {
  const double span = timeOf(neighbourOf(key, 1)) - timeOf(neighbourOf(key, -1));
  return span > kProgressSlack ? 1 / span : 0;
}

TW_INLINE int Keys::search(double progress, int guess, double& share) const {
  const double reached = progress + kProgressSlack;
  const auto isPast = [&](int key) __attribute__((always_inline)) {
    return reached >= timeOf(key + 1) && key + 1 < lastKey_;
  };
  int key = guess + (isPast(guess) ? 1 : 0);
  if ((reached < timeOf(key) && key > 0) || isPast(key)) {
    key = 0;
    for (int left = lastKey_; left > 1; left -= left / 2)
      key += timeOf(key + left / 2) <= reached ? left / 2 : 0;
  }
  const double start = timeOf(key);
  const double end = timeOf(key + 1);
  share = end - start > kProgressSlack ? (progress - start) / (end - start) : 0;
  // The first and last keys hold, unless they lie at the very ends and an ease overshoots those.
  if (reached >= end) share = end == 1 ? max(share, 1.0) : 1;
  if (start != 0) share = max(share, 0.0);
  if (interpolation == Interpolation::kStep) share = reached >= end ? 1 : 0;
  return key;
}

const Node& Keys::easeAfter(int key) const {
  const double start = recordOf(lastKey_ + 1)[table.easeCount == 1 ? 0 : key].value;
  return *reinterpret_cast<const Node*>(&table.keyCount + static_cast<int>(start));
}

int Keys::locate(double progress, double& share) const {
  const int key = search(progress, static_cast<int>(table.recentKey), share);
  table.recentKey = key;
  if (table.easeCount != 0 && isBetweenKeys(share)) share = nodeValue(easeAfter(key), share);
  return key;
}

void Keys::locate(const TimeNode& node, const Times& times, int count, KeyPlaces& places) const {
  auto& [keys, shares] = places;
  if (!times.lanes) {
    keys[0] = locate(progressAt(node, times.offset), shares[0]);
    for (int lane = 1; lane < count; ++lane) {
      keys[lane] = keys[0];
      shares[lane] = shares[0];
    }
    return;
  }
  const int pairs = count / 2;
  exactProgress(node, times, pairs, reinterpret_cast<D2*>(shares));
  // Neighbouring instances are mostly between the same two keys.
  int key = 0;
  for (int lane = 0; lane < count; ++lane) keys[lane] = key = search(shares[lane], key, shares[lane]);
  if (table.easeCount == 0) return;
  D2 eased[kBlockLanes / 2];
  for (int pair = 0; pair < pairs; ++pair) eased[pair] = asTime(load<D2>(shares + 2 * pair));
  const bool oneEase = table.easeCount == 1;
  if (oneEase) applyPairs(easeAfter(0), eased, pairs);
  for (int lane = 0; lane < count; ++lane) {
    if (!isBetweenKeys(shares[lane])) continue;
    shares[lane] = oneEase ? eased[lane / 2][lane % 2] : nodeValue(easeAfter(keys[lane]), shares[lane]);
  }
}

}  // namespace tw
