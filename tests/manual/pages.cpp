#include "manual/pages.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <regex>
#include <sstream>
#include <tickreel/files.hpp>

namespace tests {
namespace {

namespace fs = std::filesystem;

std::string slug(const std::string& heading) {
    std::string text;
    for (const unsigned char c : heading) {
        if (std::isalnum(c) != 0) text += static_cast<char>(std::tolower(c));
        if (c == ' ' && !text.empty()) text += '-';
    }
    return text;
}

void add_blocks(const fs::path& page, std::vector<Block>& blocks) {
    static const std::regex fence(R"( *``` *(\S*).*)"), mark(R"(<!-- (\S+) -->)");
    std::istringstream lines(tickreel::read_file(page));
    std::map<std::string, int> seen;
    std::string heading, above;
    for (std::string line; std::getline(lines, line); above = line) {
        if (line.starts_with('#')) heading = slug(line);
        std::smatch match;
        if (!std::regex_match(line, match, fence)) continue;
        Block& block = blocks.emplace_back(Block{.language = match[1]});
        const int number = ++seen[heading + '.' + block.language];
        block.name = fmt::format("{}/{}{}.{}", page.stem().string(), heading,
                                 number > 1 ? fmt::format("-{}", number) : "", block.language);
        if (std::regex_match(above, match, mark)) block.original = match[1];
        while (std::getline(lines, line) && !std::regex_match(line, fence)) block.code += line + '\n';
    }
}

} // namespace

std::vector<Block> manual_blocks() {
    std::vector<Block> blocks;
    add_blocks(TICKREEL_SOURCE_DIR "/README.md", blocks);
    for (const fs::path& page : fs::recursive_directory_iterator(TICKREEL_SOURCE_DIR "/docs"))
        if (page.extension() == ".md") add_blocks(page, blocks);
    return blocks;
}

std::string manual_code(const std::string& name) {
    const std::vector<Block> blocks = manual_blocks();
    const auto block = std::ranges::find(blocks, name, &Block::name);
    if (block == blocks.end()) throw std::runtime_error("the manual has no block " + name);
    return block->code;
}

std::string replaced(std::string text, const std::string& old, const std::string& replacement) {
    std::size_t at = text.find(old);
    if (at == std::string::npos) throw std::runtime_error(fmt::format("there is no {} in:\n{}", old, text));
    for (; at != std::string::npos; at = text.find(old, at + replacement.size()))
        text.replace(at, old.size(), replacement);
    return text;
}

} // namespace tests
