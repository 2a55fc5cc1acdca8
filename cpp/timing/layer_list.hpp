// A stack's layers, in order. Most stacks have one or two, which need no allocation for the list.
#pragma once

#include "timing/layer.hpp"

namespace tw {

class LayerList {
 public:
  LayerList() = default;
  LayerList(const LayerList&) = delete;
  LayerList& operator=(const LayerList&) = delete;
  ~LayerList() {
    for (const Layer* layer : *this) delete layer;
    freeItems();
  }

  // Takes `layer` over, even if it fails for lack of memory.
  [[nodiscard]] bool insert(size_t index, Layer* layer);
  // Deletes a layer, and leaves a null in its place until `closeGaps`.
  void drop(size_t index);
  void closeGaps();

  size_t size() const { return size_; }
  Layer** begin() const { return items_; }
  Layer** end() const { return items_ + size_; }
  Layer*& operator[](size_t index) const { return items_[index]; }

 private:
  static constexpr uint32_t kInlineCapacity = 2;

  void freeItems() {
    if (items_ != inlineItems_) deallocate(static_cast<void*>(items_), capacity_ * sizeof(Layer*));
  }

  Layer** items_ = inlineItems_;
  uint32_t size_ = 0, capacity_ = kInlineCapacity;
  Layer* inlineItems_[kInlineCapacity] = {};
};

}  // namespace tw
