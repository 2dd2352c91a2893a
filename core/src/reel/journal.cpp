#include "reel/journal.hpp"
#include <tickreel/files.hpp>
#include <tickreel/hash.hpp>
#include <tickreel/reel/records.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {
namespace {

Bytes signature(std::uint64_t identity) {
    Bytes bytes;
    put_raw(bytes, std::as_bytes(std::span(std::string_view("REELJRNL"))));
    put_u64(bytes, identity);
    return bytes;
}

/// The input's size, and half of a hash that is seeded by the reel and the tick.
std::uint64_t record_prefix(ByteSpan input, std::uint64_t seed) {
    return hash_bytes(input, seed) << 32 | input.size();
}

bool read_exactly(std::ifstream& file, void* to, std::size_t size) {
    return static_cast<bool>(file.read(static_cast<char*>(to), static_cast<std::streamsize>(size)));
}

} // namespace

std::filesystem::path journal_path(const std::filesystem::path& reel) {
    return std::filesystem::path(reel) += ".journal";
}

JournalWriter::JournalWriter(const std::filesystem::path& reel, std::uint64_t identity)
    : path_(journal_path(reel)), file_(open_to_write(path_)), seed_(identity) {
    write_through(file_, as_text(signature(identity)), path_);
}

void JournalWriter::add(const TickInput& input) {
    input_.clear();
    put_input(input_, input);
    record_.clear();
    put_u64(record_, record_prefix(input_, ++seed_));
    put_raw(record_, input_);
    write_through(file_, as_text(record_), path_);
}

void JournalWriter::amend(const TickInput& input) {
    file_.seekp(-static_cast<std::streamoff>(record_.size()), std::ios::cur);
    --seed_;
    add(input);
}

void JournalWriter::remove() {
    file_.close();
    std::filesystem::remove(path_);
}

JournalReader::JournalReader(const std::filesystem::path& reel, std::uint64_t identity)
    : identity_(identity) {
    std::error_code absent;
    size_ = std::filesystem::file_size(journal_path(reel), absent);
    if (absent) return; // Or it is a pipe, which would never open.
    file_.open(journal_path(reel), std::ios::binary);
    const Bytes expected = signature(identity);
    Bytes start(expected.size());
    found_ = read_exactly(file_, start.data(), start.size()) && start == expected;
}

bool JournalReader::read_record() {
    std::uint64_t prefix = 0;
    if (!read_exactly(file_, &prefix, sizeof prefix) || static_cast<std::uint32_t>(prefix) > size_)
        return false;
    input_.resize(static_cast<std::uint32_t>(prefix));
    return read_exactly(file_, input_.data(), input_.size()) &&
           prefix == record_prefix(input_, identity_ + static_cast<std::uint64_t>(++tick_));
}

bool JournalReader::read(TickNumber tick, TickInput& input) {
    input = {};
    if (tick == 0) return found_; // Set-up takes no input.
    while (tick_ < tick)
        if (!found_ || !read_record()) return false;
    ByteReader in(input_);
    read_input(in, input);
    return true;
}

} // namespace tickreel
