#include "state/kind_name.hpp"
#include <fmt/format.h>
#include <limits>
#include <sstream>
#include <tickreel/error.hpp>
#include <tickreel/state/literal.hpp>
#include <tickreel/state/restore.hpp>
#include <tickreel/state/unloadable.hpp>
#include <utility>

namespace tickreel::detail {
namespace {

Link link_at(const std::byte* at) {
    Link link;
    std::memcpy(static_cast<void*>(&link), at, sizeof link);
    return link;
}

} // namespace

void fail_load(std::string_view why) { throw Error(fmt::format("cannot restore the state: {}", why)); }

void fail_misread() { fail_load("load reads other fields than save wrote"); }

void Restore::fail_kind(const Field& saved, Kind wanted) {
    fail_load(fmt::format("{} was saved as {} and is loaded as {}",
                          saved.name.empty() ? "a value" : quote(saved.name), kind_name(saved.kind),
                          kind_name(wanted)));
}

// Not by from_chars, which libc++ lacks for this type.
long double read_long_double(std::string_view digits) {
    using Limits = std::numeric_limits<long double>;
    if (digits == "nan") return Limits::quiet_NaN();
    if (digits.ends_with("inf")) return digits == "inf" ? Limits::infinity() : -Limits::infinity();
    std::istringstream stream{std::string(digits)};
    stream.imbue(std::locale::classic());
    long double number = 0;
    stream >> number;
    return number;
}

void List::count_runs() {
    runs_ = std::exchange(rows_, {});
    size_ = 0;
    for (std::size_t i = 0; i < runs_.count; ++i) size_ += link_at(runs_.at + i * sizeof(Link)).count;
}

void List::next_run() {
    if (runs_.count == 0 || link_at(runs_.at).count == 0) fail_misread();
    --runs_.count;
    rows_ = restore_->take(link_at(std::exchange(runs_.at, runs_.at + sizeof(Link))));
}

Restore::Restore() = default;
Restore::~Restore() = default;

void Restore::run(const Snapshot& snapshot, LoadRoot load, void* object) {
    const auto let_go = [](Restore* restore) { restore->shared.clear(); };
    const std::unique_ptr<Restore, decltype(let_go)> guard(this);
    load(*this, begin(snapshot), object);
}

Stretch Restore::begin(const Snapshot& snapshot) {
    levels_.clear();
    sources_.resize(snapshot.tables.size());
    for (std::size_t id = 0; id < sources_.size(); ++id) {
        const Table& table = snapshot.tables[id];
        Source& source = sources_[id];
        source.next = table.storage.data();
        source.left = table.rows;
        if (table.rows == 0) continue;
        const Shape& shape = *table.shape;
        if (source.shape != table.shape)
            source = {table.shape, source.next, source.left, shape.width, shape.root.kind};
        // A captured table still has the slack that its last row was written with.
        source.plain = table.storage.size() - (table.size() - shape.width) >= Rows::slack &&
                       std::ranges::count(shape.links, Kind::rest, &Shape::LinkSlot::kind) == 0;
        if (!source.plain) source.proven = nullptr;
    }
    if (snapshot.root.count != 1) fail_load("the snapshot is not of one value");
    return take(snapshot.root);
}

void* Restore::shared_as(std::size_t place, const std::type_info& type) const {
    if (place >= shared.size()) fail_misread();
    const Shared& held = shared[place];
    if (!held.object)
        throw Unloadable(
            "cannot restore the state: an object that load_and_construct makes points back to itself");
    if (held.derived != nullptr) return held.derived->as(held.object.get(), type);
    if (*held.type != type) fail_misread();
    return held.object.get();
}

void Restore::enter(Stretch row) {
    const Field& root = row.source->shape->root;
    levels_.push_back({&root, &root + 1, row.at});
}

const Field& Restore::next_field(Kind kind) {
    Level& level = levels_.back();
    if (level.next == level.end) fail_load("load reads more fields than save wrote");
    if (level.next->kind != kind) fail_kind(*level.next, kind);
    return *level.next++;
}

std::size_t Restore::offset_of(Kind kind) { return next_field(kind).offset; }

void Restore::open(Kind kind) {
    const std::vector<Field>& members = next_field(kind).members;
    levels_.push_back({members.data(), members.data() + members.size(), levels_.back().row});
}

void Restore::close() {
    if (unnamed_row().count != 0 || levels_.back().next != levels_.back().end)
        fail_load("load reads fewer fields than save wrote");
    levels_.pop_back();
}

Stretch Restore::unnamed_row() {
    Level& level = levels_.back();
    if (level.rest.size() == 0 && level.next != level.end && level.next->kind == Kind::rest)
        level.rest = List(*this, link_at(level.row + level.next++->offset));
    return level.rest.size() == 0 ? Stretch{} : level.rest.take(1);
}

} // namespace tickreel::detail
