#pragma once

namespace tw {

// The size of the area in which TypeScript passes data to and from one call.
constexpr int kScratchBytes = 64 * 1024;

}  // namespace tw
