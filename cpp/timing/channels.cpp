#include "timing/channels.hpp"

namespace tw {

void ChannelLanes::add(Channels channels, Lanes lanes) {
  for (int channel = 0; channel < kChannelCount; ++channel) {
    if (has(channels, channel)) of[channel] |= lanes;
  }
}

void ChannelLanes::add(const ChannelLanes& other) {
  for (int channel = 0; channel < kChannelCount; ++channel) of[channel] |= other.of[channel];
}

void ChannelLanes::remove(Channels channels, Lanes lanes) {
  for (int channel = 0; channel < kChannelCount; ++channel) {
    if (has(channels, channel)) of[channel] &= ~lanes;
  }
}

void ChannelLanes::remove(const ChannelLanes& other) {
  for (int channel = 0; channel < kChannelCount; ++channel) of[channel] &= ~other.of[channel];
}

void ChannelLanes::intersect(const ChannelLanes& other) {
  for (int channel = 0; channel < kChannelCount; ++channel) of[channel] &= other.of[channel];
}

Lanes ChannelLanes::inAny(Channels channels) const {
  Lanes lanes = 0;
  for (int channel = 0; channel < kChannelCount; ++channel) {
    if (has(channels, channel)) lanes |= of[channel];
  }
  return lanes;
}

Lanes ChannelLanes::inAll(Channels channels) const {
  Lanes lanes = ~Lanes{0};
  for (int channel = 0; channel < kChannelCount; ++channel) {
    if (has(channels, channel)) lanes &= of[channel];
  }
  return lanes;
}

Channels ChannelLanes::at(int lane) const {
  Channels channels = 0;
  for (int channel = 0; channel < kChannelCount; ++channel) {
    if (has(of[channel], lane)) channels |= 1 << channel;
  }
  return channels;
}

ChannelLanes ChannelLanes::from(int first) const {
  ChannelLanes shifted;
  for (int channel = 0; channel < kChannelCount; ++channel) shifted.of[channel] = of[channel] >> first;
  return shifted;
}

}  // namespace tw
