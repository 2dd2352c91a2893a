#include <algorithm>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/hash.hpp>
#include <tickreel/state/capture.hpp>

namespace tickreel::detail {
namespace {

/// Below this depth each path has tables of its own. Deeper ones share, or a tree would have a table a node.
constexpr std::size_t distinct_path_depth = 5;

[[noreturn]] void fail_too_large() {
    throw Error(fmt::format("one tick's state is over the limit of {} MiB", max_snapshot_bytes >> 20));
}

[[gnu::noinline]] void enlarge(std::vector<std::byte>& storage, std::size_t size) {
    if (size > max_snapshot_bytes + Rows::slack) fail_too_large();
    storage.resize(std::max(size, storage.size() + storage.size() / 2));
}

void ensure_size(std::vector<std::byte>& storage, std::size_t size) {
    if (storage.size() < size) [[unlikely]]
        enlarge(storage, size);
}

} // namespace

std::uint64_t hash_long_name(std::string_view name) { return hash_bytes(std::as_bytes(std::span(name))); }

void ShapeBuilder::leaf(const char* name, std::uint32_t index, Kind kind, int scale) {
    open_.back().members.push_back(
        {name != nullptr ? name : fmt::format("value{}", index), kind, static_cast<std::uint8_t>(scale)});
}

void ShapeBuilder::open(const char* name, std::uint32_t index, Kind kind) {
    if (open_.size() >= max_record_depth)
        throw Error(fmt::format("structs in the state nest more than {} deep", max_record_depth - 1));
    leaf(name, index, kind, 0);
    open_.emplace_back();
}

void ShapeBuilder::close() {
    std::vector<Field> members = std::move(open_.back().members);
    open_.pop_back();
    open_.back().members.back().members = std::move(members);
}

Field ShapeBuilder::finish() { return std::move(open_.front().members.front()); }

template <class MakeShape>
std::uint32_t Capture::table_for(std::uint64_t site, std::uint64_t signature, MakeShape make) {
    Guess& guess = guess_for(site);
    if (guess.site != site || signatures_[guess.table] != signature) [[unlikely]]
        guess = {site, find_table(site, signature, make)};
    return guess.table;
}

template <class MakeShape>
[[gnu::noinline]] std::uint32_t Capture::find_table(std::uint64_t site, std::uint64_t signature,
                                                    MakeShape make) {
    const std::uint64_t key = scramble(site) + signature;
    auto known = table_ids_.find(key);
    if (known == table_ids_.end()) {
        if (snapshot_.tables.size() == max_tables)
            throw Error(fmt::format("the state has more than {} different shapes", max_tables - 1));
        snapshot_.tables.push_back({make()});
        signatures_.push_back(signature);
        known = table_ids_.emplace(key, static_cast<std::uint32_t>(signatures_.size() - 1)).first;
    }
    return known->second;
}

std::vector<std::byte>& Rows::storage() {
    return table_ == 0 ? first_row_ : capture.snapshot_.tables[table_].storage;
}

std::byte* Rows::grow(std::byte* row, std::size_t size) {
    std::vector<std::byte>& bytes = storage();
    const auto offset = static_cast<std::size_t>(row - bytes.data());
    ensure_size(bytes, offset + size);
    end_ = bytes.data() + bytes.size();
    return bytes.data() + offset;
}

void Rows::start_run(std::uint32_t table) {
    table_ = table;
    signature_ = capture.signatures_[table];
    std::vector<std::byte>& bytes = storage();
    next = bytes.data() + capture.snapshot_.tables[table].size();
    end_ = bytes.data() + bytes.size();
}

Link Rows::end_run(const std::byte* end) {
    if (table_ == 0) return {};
    Table& table = capture.snapshot_.tables[table_];
    const auto added =
        static_cast<std::uint32_t>(static_cast<std::size_t>(end - table.storage.data()) - table.size());
    if (added == 0) return {};
    const std::uint32_t count = added == table.shape->width ? 1 : added / table.shape->width;
    table.rows += count;
    return {table_, count};
}

std::byte* Rows::change_table(std::byte* row, std::size_t width, std::uint64_t signature, Describe describe,
                              const void* object) {
    if (const Link run = end_run(row); run.count != 0) runs_.push_back(run);
    start_run(capture.table_for(site_, signature + label.hash, [&] {
        ShapeBuilder builder;
        if (describe(*this, builder, object) != signature)
            throw Error("a serialize function gave other fields when called again on the same object");
        return std::make_shared<const Shape>(std::string(label.text), builder.finish());
    }));
    return static_cast<std::byte*>(std::memcpy(reserve(next, std::max(width, slack)), row, width));
}

Capture::Capture() = default;
Capture::~Capture() = default;

Rows& Capture::begin() {
    forget_unused_shapes();
    for (Table& table : snapshot_.tables) table.rows = 0;
    let_go();
    forgotten_ = 0;
    depth_ = 0;
    return open(0);
}

const Snapshot& Capture::finish() {
    snapshot_.root = close();
    let_go();
    std::size_t size = 0;
    for (const Table& table : snapshot_.tables) size += table.size();
    if (size > max_snapshot_bytes) fail_too_large();
    return snapshot_;
}

/// Names made at run time can make new shapes for ever.
void Capture::forget_unused_shapes() {
    constexpr std::size_t table_cost = 16, always_kept = 1 << 16; // In fields.
    std::size_t used = 0, unused = 0;
    for (const Table& table : snapshot_.tables)
        if (table.shape) (table.rows != 0 ? used : unused) += table.shape->field_count + table_cost;
    if (unused <= always_kept + 4 * used) return;
    snapshot_.tables.resize(1);
    signatures_.resize(1);
    table_ids_.clear();
    guesses_ = {};
}

std::uint64_t Capture::site_of(std::uint64_t path) const {
    if (depth_ == 0 || depth_ > distinct_path_depth) return scramble(path + depth_ + 1);
    return scramble(path + levels_[depth_ - 1]->site_);
}

Rows& Capture::open(std::uint64_t path, const Label& label) {
    if (depth_ == levels_.size()) [[unlikely]] {
        if (depth_ == max_link_depth)
            throw Error(fmt::format("containers and pointers in the state nest more than {} deep; "
                                    "keep long chains in a container and link them by id",
                                    max_link_depth));
        levels_.push_back(std::make_unique<Rows>(*this));
    }
    Rows& rows = *levels_[depth_];
    rows.label = label;
    rows.site_ = site_of(path ^ label.hash);
    rows.runs_.clear();
    const Guess& guess = guess_for(rows.site_);
    rows.start_run(guess.site == rows.site_ ? guess.table : 0);
    ++depth_;
    return rows;
}

Link Capture::close() {
    Rows& rows = *levels_[--depth_];
    const Link last = rows.end_run(rows.next);
    if (rows.runs_.empty()) return last;
    rows.runs_.push_back(last);
    return append(~rows.site_, Kind::run, rows.runs_.data(), rows.runs_.size());
}

Link Capture::append(std::uint64_t site, Kind kind, const void* data, std::size_t count) {
    if (count == 0) return {};
    const std::uint32_t id = table_for(site, static_cast<std::uint64_t>(kind) + 1,
                                       [=] { return std::make_shared<const Shape>("", Field{"", kind}); });
    Table& table = snapshot_.tables[id];
    const std::size_t width = table.shape->width, used = table.rows * width;
    ensure_size(table.storage, used + count * width);
    table.rows += static_cast<std::uint32_t>(count);
    std::memcpy(table.storage.data() + used, data, count * width);
    return {id, static_cast<std::uint32_t>(count)};
}

[[gnu::flatten]] Link Capture::numbers(std::uint64_t path, Kind kind, const void* data, std::size_t count) {
    return append(site_of(path), kind, data, count);
}

[[gnu::flatten]] Link Capture::box(std::uint64_t path, const Label& label, SaveRow save, const void* object) {
    save(open(path, label), object);
    return close();
}

/// The type counts too, since an object and its first member have one address.
std::uint32_t& Capture::shared_slot(const void* address, const std::type_info& type) {
    for (std::uint64_t probe = scramble(reinterpret_cast<std::uintptr_t>(address));; ++probe) {
        std::uint32_t& slot = shared_slots_[probe & (shared_slots_.size() - 1)];
        if (slot == 0 || (shared_[slot - 1].object.get() == address && *shared_[slot - 1].type == type))
            return slot;
    }
}

void Capture::forget_shared_objects() {
    // The table shrinks to what was needed, so that one large value does not slow down many small ones.
    shared_slots_.assign(std::min(shared_slots_.size(), 16 * std::bit_ceil(shared_.size())), 0);
    forgotten_ += static_cast<std::uint32_t>(shared_.size());
    shared_.clear();
}

Link Capture::shared(std::uint64_t path, const Label& label, SaveRow save, std::shared_ptr<const void> object,
                     const std::type_info& type) {
    if (shared_slots_.size() < 4 * (shared_.size() + 1)) {
        shared_slots_.assign(std::max<std::size_t>(16, 2 * shared_slots_.size()), 0);
        std::uint32_t place = 0;
        for (const SharedObject& held : shared_) shared_slot(held.object.get(), *held.type) = ++place;
    }
    const void* address = object.get();
    std::uint32_t& slot = shared_slot(address, type);
    if (slot != 0) return {forgotten_ + slot, 0};
    shared_.push_back({std::move(object), &type});
    slot = static_cast<std::uint32_t>(shared_.size());
    return box(path, label, save, address);
}

} // namespace tickreel::detail
