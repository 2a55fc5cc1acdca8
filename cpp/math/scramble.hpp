#pragma once

#include "math/lanes.hpp"

namespace tw {

// Scrambles bits, of one word or of four. It is all in integers, and so the same on every platform.
template <class Words>
TW_INLINE Words scramble(Words bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
  return bits ^ (bits >> 16);
}

}  // namespace tw
