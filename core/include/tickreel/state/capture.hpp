#pragma once

#include <array>
#include <cstring>
#include <string_view>
#include <tickreel/state/snapshot.hpp>
#include <typeinfo>
#include <unordered_map>

namespace tickreel::detail {

constexpr std::uint64_t scramble(std::uint64_t x) {
    x *= 0x9E3779B97F4A7C15;
    x ^= x >> 32;
    x *= 0xD6E8FEB86659FD93;
    return x ^ (x >> 29);
}

std::uint64_t hash_long_name(std::string_view name);

template <class T> std::uint64_t word_at(const char* text) {
    T word = 0;
    std::memcpy(&word, text, sizeof word);
    return word;
}

/// Free of loops, so that the compiler reduces a literal name to a constant. Its reads overlap to cover the
/// name.
TICKREEL_INLINE inline std::uint64_t hash_name(std::string_view name) {
    using std::uint8_t, std::uint32_t, std::uint64_t;
    const char* text = name.data();
    const std::size_t size = name.size();
    uint64_t head = 0, tail = 0;
    if (size > 32) return hash_long_name(name);
    if (size >= 16) {
        head = scramble(word_at<uint64_t>(text)) + word_at<uint64_t>(text + 8);
        tail = scramble(word_at<uint64_t>(text + size - 16)) + word_at<uint64_t>(text + size - 8);
    } else if (size >= 8) {
        head = word_at<uint64_t>(text);
        tail = word_at<uint64_t>(text + size - 8);
    } else if (size >= 4) {
        head = word_at<uint32_t>(text) << 32 | word_at<uint32_t>(text + size - 4);
    } else if (size > 0) {
        head = word_at<uint8_t>(text) << 16 | word_at<uint8_t>(text + size / 2) << 8 |
               word_at<uint8_t>(text + size - 1);
    }
    return scramble(scramble(scramble(size + 1) ^ head) ^ tail);
}

/// A field's name, or its place among the unnamed.
struct Name {
    const char* text = nullptr;
    std::uint32_t index = 0;
    std::uint64_t hash = 0;
};

/// The text must outlive the rows that it labels.
struct Label {
    Label() = default;
    explicit Label(std::string_view label) : text(label), hash(label.empty() ? 0 : hash_name(label)) {}

    std::string_view text;
    std::uint64_t hash = 0;
};

/// Takes down the fields of a row whose shape is new.
class ShapeBuilder {
public:
    void leaf(const char* name, std::uint32_t index, Kind kind, int scale);
    void open(const char* name, std::uint32_t index, Kind kind);
    void close();
    Field finish();

private:
    std::vector<Field> open_{1};
};

class Capture;

/// The list that is being written at one depth. A row's shape is known only at its end, so each is written
/// into the table of the row before it, and moved if that guess was wrong.
class Rows {
public:
    /// The bytes that a row may write without asking for room.
    static constexpr std::size_t slack = 512;

    /// Visits the object again, for its names. Returns its signature.
    using Describe = std::uint64_t (*)(Rows&, ShapeBuilder&, const void* object);

    explicit Rows(Capture& owner) : capture(owner) {}

    /// Makes room for `size` bytes from `row`, and returns where the row now is.
    std::byte* reserve(std::byte* row, std::size_t size) {
        return static_cast<std::size_t>(end_ - row) >= size ? row : grow(row, size);
    }

    /// Files the row under its shape, and returns the place for the next.
    std::byte* commit(std::byte* row, std::size_t width, std::uint64_t signature, Describe describe,
                      const void* object) {
        if (signature + label.hash != signature_) [[unlikely]]
            row = change_table(row, width, signature, describe, object);
        return row + width;
    }

    Label label; ///< Of the rows that follow.
    Capture& capture;
    std::byte* next = nullptr;

private:
    friend Capture;

    std::byte* grow(std::byte* row, std::size_t size);
    std::byte* change_table(std::byte* row, std::size_t width, std::uint64_t signature, Describe describe,
                            const void* object);
    std::vector<std::byte>& storage();
    void start_run(std::uint32_t table);
    Link end_run(const std::byte* end);

    std::byte* end_ = nullptr;
    std::uint64_t signature_ = 0;
    std::uint64_t site_ = 0;
    std::uint32_t table_ = 0;
    std::vector<Link> runs_;
    std::vector<std::byte> first_row_; ///< Where a row goes while there is no table to guess.
};

using SaveRow = void (*)(Rows&, const void* object);

/// Builds one snapshot after another, keeping their shapes and memory.
class Capture {
public:
    Capture();
    ~Capture();
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;

    /// Starts a snapshot and opens its root list.
    Rows& begin();
    const Snapshot& finish();

    /// `path` tells the list from the others that its row holds.
    Rows& open(std::uint64_t path, const Label& label = {});
    Rows& innermost() { return *levels_[depth_ - 1]; }
    Link close();

    Link numbers(std::uint64_t path, Kind kind, const void* data, std::size_t count);
    Link box(std::uint64_t path, const Label& label, SaveRow save, const void* object);
    Link shared(std::uint64_t path, const Label& label, SaveRow save, std::shared_ptr<const void> object,
                const std::type_info& type);
    /// Call it before the game runs on. A shared object may then change or die, so it is saved anew when next
    /// met.
    void let_go() {
        if (!shared_.empty()) forget_shared_objects();
    }

private:
    friend Rows;

    struct Guess {
        std::uint64_t site = 0;
        std::uint32_t table = 0;
    };
    struct SharedObject {
        std::shared_ptr<const void> object; ///< Held, or a temporary's address could be used twice.
        const std::type_info* type;
    };

    [[nodiscard]] std::uint64_t site_of(std::uint64_t path) const;
    Guess& guess_for(std::uint64_t site) {
        return guesses_[static_cast<std::size_t>(site) % guesses_.size()];
    }
    template <class MakeShape>
    std::uint32_t table_for(std::uint64_t site, std::uint64_t signature, MakeShape make);
    template <class MakeShape>
    std::uint32_t find_table(std::uint64_t site, std::uint64_t signature, MakeShape make);
    Link append(std::uint64_t site, Kind kind, const void* data, std::size_t count);
    void forget_unused_shapes();
    std::uint32_t& shared_slot(const void* address, const std::type_info& type);
    void forget_shared_objects();

    Snapshot snapshot_{{}, std::vector<Table>(1)};
    std::vector<std::uint64_t> signatures_{0};
    std::unordered_map<std::uint64_t, std::uint32_t> table_ids_;
    std::array<Guess, 512> guesses_{};
    std::vector<std::unique_ptr<Rows>> levels_;
    std::size_t depth_ = 0;
    std::vector<SharedObject> shared_;
    std::uint32_t forgotten_ = 0;             ///< The shared objects of this snapshot that came before those.
    std::vector<std::uint32_t> shared_slots_; ///< Open addressing, by address: each object's place from 1.
};

} // namespace tickreel::detail
