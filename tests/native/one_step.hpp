// Rows of one step, made from the words that web/timeline/compile/program.ts would write.
#pragma once

#include <cstring>
#include <vector>

#include "timing/row.hpp"

namespace tw {

// A linear step that starts at once.
inline NodeWords stepWords(double duration, double repeat = 0) {
  NodeWords node{};
  node.duration = duration;
  node.repeat = repeat;
  node.total = duration * (repeat + 1);
  node.end = 1;
  node.parent = -1;
  return node;
}

inline Row* loadStep(NodeWords node, const std::vector<double>& params) {
  MotionWords header{};
  header.nodeCount = 1;
  header.paramCount = node.paramCount = static_cast<double>(params.size());
  std::vector<double> words((sizeof header + sizeof node) / sizeof(double));
  std::memcpy(words.data(), &header, sizeof header);
  std::memcpy(words.data() + sizeof header / sizeof(double), &node, sizeof node);
  words.insert(words.end(), params.begin(), params.end());
  return Row::load(words.data());
}

}  // namespace tw
