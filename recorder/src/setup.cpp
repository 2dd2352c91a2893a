#include "listing.hpp"
#include "setup_source.hpp"
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>
#include <tickreel/hash.hpp>

namespace tickreel {

std::uint64_t Setup::seed() const { return source_->header.seed; }

std::string Setup::option(std::string_view name, std::string_view fallback) const {
    const auto given = source_->header.options.find(name);
    std::string value(given != source_->header.options.end() ? given->second : fallback);
    if (source_->options_read.emplace(name).second)
        source_->news.push_back({Fact::Topic::option, std::string(name), value});
    return value;
}

void Setup::read_option(std::string_view name, Scalar value) const {
    const std::string text = option(name, value.literal());
    try {
        if (source_->header.options.contains(name)) value.assign(text);
    } catch (const Error& error) {
        throw Error(fmt::format("option {}: {}", printable(name), error.what()));
    }
}

std::string Setup::asset(std::string_view path) const {
    std::string bytes;
    try {
        // A reel's option may name it, and a device or a pipe might never end.
        const std::filesystem::path file = source_->assets / path;
        if (std::error_code absent; is_other(file, absent)) throw Error(shown(file) + " is not a plain file");
        bytes = read_file(file);
    } catch (const Error& error) {
        throw Error(fmt::format("the asset {} is missing ({}); --assets names the folder", printable(path),
                                error.what()));
    }
    if (source_->assets_read.emplace(path).second)
        source_->news.push_back({Fact::Topic::asset, std::string(path),
                                 fmt::format("{:016x}", hash_bytes(std::as_bytes(std::span(bytes))))});
    return bytes;
}

void Setup::Source::require_options_read() const {
    for (const auto& [name, value] : header.options)
        if (!options_read.contains(name))
            throw Error(fmt::format("{} does not read the option {} (its options: {}){}", header.game,
                                    quote(name), listing(options_read),
                                    did_you_mean(name, {options_read.begin(), options_read.end()})));
}

} // namespace tickreel
