// The two ways in which a part of a stack's state is picked out: by channel, and by lane.
#pragma once

#include <cstdint>

namespace tw {

// One bit for each part of a target's state that steps can change separately, such as an axis of the
// position.
using Channels = uint8_t;
constexpr int kChannelCount = 8;
constexpr Channels kAllChannels = 0xff;

// One bit for each lane of a block.
using Lanes = uint64_t;

constexpr bool has(Lanes lanes, int lane) { return lanes >> lane & 1; }

// Some lanes of each channel.
struct ChannelLanes {
  void add(Channels channels, Lanes lanes);
  void add(const ChannelLanes& other);
  void remove(Channels channels, Lanes lanes);
  void remove(const ChannelLanes& other);
  void intersect(const ChannelLanes& other);

  // The lanes that it has in any of these channels, and in all of them.
  Lanes inAny(Channels channels = kAllChannels) const;
  Lanes inAll(Channels channels) const;
  Channels at(int lane) const;
  // The same, with lanes counted from `first`.
  ChannelLanes from(int first) const;

  Lanes of[kChannelCount] = {};
};

}  // namespace tw
