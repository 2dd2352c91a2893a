#pragma once

// The file beside an open reel that takes each input before its step.

#include <filesystem>
#include <fstream>
#include <tickreel/reel/bytes.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

class JournalWriter {
public:
    JournalWriter(const std::filesystem::path& reel, std::uint64_t identity);

    void add(const TickInput& input);
    void amend(const TickInput& input);
    void remove();

private:
    std::filesystem::path path_;
    std::ofstream file_;
    std::uint64_t seed_;
    Bytes input_, record_;
};

class JournalReader {
public:
    JournalReader(const std::filesystem::path& reel, std::uint64_t identity);

    /// Whether there is a journal, and it is this reel's.
    [[nodiscard]] bool found() const { return found_; }

    /// Skips to the tick, which must not lie behind. False if the journal is not whole that far.
    bool read(TickNumber tick, TickInput& input);

private:
    bool read_record();

    std::ifstream file_;
    std::uint64_t size_ = 0;
    std::uint64_t identity_;
    bool found_ = false;
    TickNumber tick_ = 0;
    Bytes input_;
};

} // namespace tickreel
