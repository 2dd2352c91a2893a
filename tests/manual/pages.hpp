#pragma once

// The code blocks of the README and the manual, for the tests that compile and run them.

#include <string>
#include <vector>

namespace tests {

struct Block {
    /// Its page, heading and language, such as `kit/pools.cpp`. A second one there is `kit/pools-2.cpp`.
    std::string name;
    std::string language, code;
    /// The file that a comment on the line above says it is a copy of, if any.
    std::string original;
};

std::vector<Block> manual_blocks();

/// Throws if the manual has no such block.
std::string manual_code(const std::string& name);

/// Throws if there is nothing to replace.
std::string replaced(std::string text, const std::string& old, const std::string& replacement);

} // namespace tests
