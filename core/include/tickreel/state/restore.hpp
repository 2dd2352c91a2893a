#pragma once

// Hands out a snapshot's rows in the order in which they were saved. The part of loading that is no template.

#include <algorithm>
#include <tickreel/state/polymorphic.hpp>

namespace tickreel::detail {

[[noreturn]] void fail_load(std::string_view why);
[[noreturn]] void fail_misread();
[[noreturn]] void fail_construct(const std::type_info& type);

long double read_long_double(std::string_view digits);

/// One table, as it is being read.
struct Source {
    std::shared_ptr<const Shape> shape;
    const std::byte* next = nullptr;
    std::uint32_t left = 0;
    std::uint32_t width = 0;
    Kind kind = Kind::record; ///< Of a whole row.

    /// Whether its fields lie at offsets that a type can work out, with `Rows::slack` to read from each row.
    bool plain = false;
    /// The type that has read a row field by field, and may now read the others at speed.
    const std::type_info* proven = nullptr;
    const Derived* derived = nullptr; ///< What the label names, once it is looked up.
};

/// Rows that follow one another in a table.
struct Stretch {
    Source* source = nullptr;
    const std::byte* at = nullptr;
    std::uint32_t count = 0;
};

/// The rows that a link leads to, whatever their shapes.
class List {
public:
    List() = default;
    List(Restore& restore, Link link);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// At least one row.
    Stretch take(std::size_t most) {
        if (rows_.count == 0) next_run();
        Stretch taken = rows_;
        taken.count = static_cast<std::uint32_t>(std::min<std::size_t>(most, rows_.count));
        rows_.at += std::size_t{taken.count} * rows_.source->width;
        rows_.count -= taken.count;
        size_ -= taken.count;
        return taken;
    }

private:
    void count_runs();
    void next_run();

    Restore* restore_ = nullptr;
    Stretch rows_, runs_;
    std::size_t size_ = 0;
};

class Restore {
public:
    /// An object that shared pointers point to, as the type that it was made as.
    struct Shared {
        std::shared_ptr<void> object;
        const std::type_info* type = nullptr;
        const Derived* derived = nullptr;
    };

    Restore();
    ~Restore();
    Restore(const Restore&) = delete;
    Restore& operator=(const Restore&) = delete;

    using LoadRoot = void (*)(Restore&, Stretch row, void* object);
    /// The shared objects are held only until it returns.
    void run(const Snapshot& snapshot, LoadRoot load, void* object);

    /// The link's count is not zero.
    Stretch take(Link link) {
        if (link.table >= sources_.size() || link.count > sources_[link.table].left) fail_misread();
        Source& source = sources_[link.table];
        const Stretch taken{&source, source.next, link.count};
        source.next += std::size_t{link.count} * source.width;
        source.left -= link.count;
        return taken;
    }

    const std::byte* numbers(Link link, Kind kind) {
        if (link.count == 0) return nullptr;
        const Stretch rows = take(link);
        if (rows.source->kind != kind) fail_kind(rows.source->shape->root, kind);
        return rows.at;
    }

    // These follow a row that is read field by field, and throw where the type does not fit it.
    void enter(Stretch row);
    std::size_t offset_of(Kind kind);
    void open(Kind kind);
    void close();
    /// The next row of a list of unnamed values, if the fields have come to one.
    Stretch unnamed_row();

    /// A shared object, as the type that a pointer wants.
    void* shared_as(std::size_t place, const std::type_info& type) const;

    std::vector<Shared> shared; ///< In the order in which they were met.

private:
    struct Level {
        const Field *next, *end;
        const std::byte* row;
        List rest;
    };

    /// Returns the root row.
    Stretch begin(const Snapshot& snapshot);
    [[noreturn]] static void fail_kind(const Field& saved, Kind wanted);
    const Field& next_field(Kind kind);

    std::vector<Source> sources_;
    std::vector<Level> levels_;
};

inline List::List(Restore& restore, Link link) : restore_(&restore), size_(link.count) {
    if (link.count == 0) return;
    rows_ = restore.take(link);
    if (rows_.source->kind == Kind::run) count_runs();
}

} // namespace tickreel::detail
