#pragma once

#include <string>
#include <tickreel/state/value.hpp>
#include <vector>

namespace tickreel {

/// The rows of a sequence, with what identifies each: a map's key, a set's element, an `id`, or else its
/// position.
class Subscripts {
public:
    explicit Subscripts(const Value& sequence);

    enum class Basis { position, id, key, element };

    [[nodiscard]] Basis basis() const { return basis_; }
    [[nodiscard]] std::size_t size() const { return items_.size(); }

    /// What identifies the row, unless its position does.
    [[nodiscard]] std::optional<Value> key(std::size_t i) const;
    /// The row, or in a map its value.
    [[nodiscard]] Value content(std::size_t i) const {
        return basis_ == Basis::key ? items_[i].member(1) : items_[i];
    }
    [[nodiscard]] const Items& items() const { return items_; }

    /// The keys as text, in which equal values read the same. Rows whose ids repeat fall back to their
    /// positions.
    const std::vector<std::string>& key_texts();
    void use_positions() { basis_ = Basis::position; }

    /// The row's part of a path, such as `[id=17]`.
    std::string text(std::size_t i);

private:
    Items items_;
    Basis basis_ = Basis::position;
    std::vector<std::string> key_texts_;
};

/// Extends a path by a member's name.
void append_member(std::string& path, std::string_view name);

/// As `to_text`, with members in the order of their names.
std::string to_key_text(const Value& value);

/// Guards a recursion over a snapshot, which a hostile file could make as deep as it likes.
class Nesting {
public:
    explicit Nesting(std::size_t& depth);
    ~Nesting() { --depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

private:
    std::size_t& depth_;
};

} // namespace tickreel
