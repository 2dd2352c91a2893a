#pragma once

#include <functional>
#include <string>
#include <tickreel/state/value.hpp>

namespace tickreel {

/// A value on one line, such as `{id=3, pos={x=1.5, y=2}}`. Past about `limit` characters it ends in "...".
std::string to_text(const Value& value, std::size_t limit = std::string::npos);

/// Calls `visit` with the path and text of every number, string and empty container in `root`.
void for_each_leaf(const Value& root,
                   const std::function<void(std::string_view path, std::string_view text)>& visit);

} // namespace tickreel
