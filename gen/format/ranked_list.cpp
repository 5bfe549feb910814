#include "gen/format/ranked_list.hpp"

namespace lockstep::gen {
namespace {

constexpr std::size_t max_block = 256;

}  // namespace

void RankedList::insert(Place place, Entry entry) {
  if (blocks_.empty()) {
    blocks_.emplace_back();
    lasts_.push_back(entry);
  }
  std::vector<Entry>& block = blocks_[place.block];
  block.insert(block.begin() + place.offset, entry);
  lasts_[place.block] = block.back();
  count(place.block, 1);
  if (block.size() < max_block) return;
  std::vector<Entry> upper(block.begin() + max_block / 2, block.end());
  block.resize(max_block / 2);
  lasts_.insert(lasts_.begin() + place.block, block.back());
  blocks_.insert(blocks_.begin() + place.block + 1, std::move(upper));
  sums_.clear();
}

void RankedList::erase(Place place) {
  std::vector<Entry>& block = blocks_[place.block];
  block.erase(block.begin() + place.offset);
  count(place.block, -1);
  if (!block.empty()) {
    lasts_[place.block] = block.back();
    return;
  }
  blocks_.erase(blocks_.begin() + place.block);
  lasts_.erase(lasts_.begin() + place.block);
  sums_.clear();
}

Value RankedList::rank(Place place) {
  if (place.block > 0) ensure_sums();
  auto rank = static_cast<Value>(place.offset);
  for (std::size_t end = place.block; end > 0; end &= end - 1) rank += sums_[end - 1];
  return rank;
}

RankedList::Entry RankedList::at(Value rank) {
  ensure_sums();
  std::size_t block = 0;
  for (std::size_t step = std::bit_floor(sums_.size()); step > 0; step /= 2) {
    if (block + step > sums_.size() || sums_[block + step - 1] > rank) continue;
    block += step;
    rank -= sums_[block - 1];
  }
  return blocks_[block][rank];
}

void RankedList::count(std::size_t block, int change) {
  size_ += change;
  for (; block < sums_.size(); block |= block + 1) sums_[block] += change;
}

void RankedList::ensure_sums() {
  if (!sums_.empty()) return;
  sums_.resize(blocks_.size());
  for (std::size_t block = 0; block < sums_.size(); ++block) {
    sums_[block] += std::ssize(blocks_[block]);
    if (const std::size_t up = block | (block + 1); up < sums_.size()) sums_[up] += sums_[block];
  }
}

}  // namespace lockstep::gen
