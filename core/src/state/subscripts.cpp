#include "state/subscripts.hpp"
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <unordered_set>

namespace tickreel {
namespace {

template <class Test> bool all_of(const Items& items, Test test) {
    // Flat rows have one shape, so the first speaks for all.
    const std::size_t count = items.flat_bytes().empty() ? items.size() : 1;
    for (std::size_t i = 0; i < count; ++i)
        if (!test(items[i])) return false;
    return true;
}

} // namespace

Subscripts::Subscripts(const Value& sequence) : items_(sequence.items()) {
    if (sequence.kind() == Kind::map &&
        all_of(items_, [](const Value& row) { return row.member_count() == 2; }))
        basis_ = Basis::key;
    else if (!items_.empty() && all_of(items_, [](const Value& row) { return row.id().has_value(); }))
        basis_ = Basis::id;
    else if (sequence.kind() == Kind::set && all_of(items_, [](const Value& row) {
                 return is_number(row.kind()) || row.kind() == Kind::text;
             }))
        basis_ = Basis::element;
}

std::optional<Value> Subscripts::key(std::size_t i) const {
    switch (basis_) {
    case Basis::id: return items_[i].id();
    case Basis::key: return items_[i].member(0);
    case Basis::element: return items_[i];
    default: return {};
    }
}

const std::vector<std::string>& Subscripts::key_texts() {
    if (basis_ == Basis::position || !key_texts_.empty()) return key_texts_;
    for (std::size_t i = 0; i < size(); ++i) key_texts_.push_back(to_key_text(*key(i)));
    if (basis_ == Basis::id &&
        std::unordered_set<std::string_view>(key_texts_.begin(), key_texts_.end()).size() != size())
        use_positions();
    return key_texts_;
}

std::string Subscripts::text(std::size_t i) {
    const std::vector<std::string>& keys = key_texts();
    if (basis_ == Basis::position) return fmt::format("[{}]", i);
    return fmt::format("[{}{}]", basis_ == Basis::id ? "id=" : "", keys[i]);
}

void append_member(std::string& path, std::string_view name) {
    if (!path.empty()) path += '.';
    path += printable(name);
}

Nesting::Nesting(std::size_t& depth) : depth_(depth) {
    constexpr std::size_t most = 3 * max_link_depth;
    if (depth_ == most) throw Error(fmt::format("the state nests more than {} deep", most));
    ++depth_;
}

} // namespace tickreel
