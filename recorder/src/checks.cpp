#include <algorithm>
#include <tickreel/checks.hpp>

namespace tickreel {

void Checks::fail(std::string_view invariant, std::initializer_list<std::int64_t> entities) {
    if (std::ranges::find(broken_, invariant, &Breach::invariant) == broken_.end())
        broken_.push_back({std::string(invariant), entities});
}

} // namespace tickreel
