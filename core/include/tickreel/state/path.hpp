#pragma once

// Finds the way round a state by paths such as `bunnies[id=17].pos.x`.

#include <string>
#include <tickreel/state/value.hpp>
#include <vector>

namespace tickreel {

/// A member of a record or a row of a sequence.
struct Part {
    std::string path;
    Value value;
};

/// What a pointer owns, or else the value itself. An alias is not followed: it may lead back round.
Value content_of(Value value);

/// The first `most` parts of the value that lies at `path`.
std::vector<Part> parts_of(const Value& value, std::string_view path, std::size_t most = std::string::npos);

std::optional<Value> find_field(const Value& root, std::string_view path);

/// `bunnies[id=17].pos.x` becomes `bunnies[*].pos.x`.
std::string pattern_of(std::string_view path);

/// Whether the field is the one at `outer`, or lies in it.
bool lies_in(std::string_view path, std::string_view outer);

/// Whether the two hold the same, in the members that both have.
bool agree(const Value& a, const Value& b);

} // namespace tickreel
