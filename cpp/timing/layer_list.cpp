#include "timing/layer_list.hpp"

namespace tw {

bool LayerList::insert(size_t index, Layer* layer) {
  if (size_ == capacity_) {
    auto** larger = static_cast<Layer**>(allocate(2 * capacity_, sizeof(Layer*)));
    if (!larger) {
      delete layer;
      return false;
    }
    for (size_t at = 0; at < size_; ++at) larger[at] = items_[at];
    freeItems();
    items_ = larger;
    capacity_ *= 2;
  }
  for (size_t above = size_++; above > index; --above) items_[above] = items_[above - 1];
  items_[index] = layer;
  return true;
}

void LayerList::drop(size_t index) {
  delete items_[index];
  items_[index] = nullptr;
}

void LayerList::closeGaps() {
  uint32_t kept = 0;
  for (Layer* layer : *this) {
    if (layer) items_[kept++] = layer;
  }
  size_ = kept;
}

}  // namespace tw
