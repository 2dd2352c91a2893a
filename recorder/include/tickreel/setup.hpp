#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <tickreel/state/literal.hpp>

namespace tickreel {

/// All that a game may know before its first tick. What it reads here is noted in the reel.
class Setup {
public:
    struct Source;
    explicit Setup(std::shared_ptr<Source> source) : source_(std::move(source)) {}

    [[nodiscard]] std::uint64_t seed() const;

    /// The value of `--set name=VALUE`, or `fallback`. Read options in the game's constructor: one that is
    /// given and not read there is an error.
    template <Number T> [[nodiscard]] T option(std::string_view name, T fallback) const {
        read_option(name, scalar_of(fallback));
        return fallback;
    }
    [[nodiscard]] std::string option(std::string_view name, std::string_view fallback) const;

    /// The bytes of a file under `--assets`. The reel keeps its hash. A copy of the set-up may load assets
    /// later.
    [[nodiscard]] std::string asset(std::string_view path) const;

private:
    void read_option(std::string_view name, Scalar value) const;

    std::shared_ptr<Source> source_;
};

} // namespace tickreel
