#include "reel/chunks.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/hash.hpp>
#include <tickreel/reel/codec.hpp>
#include <tickreel/reel/records.hpp>

namespace tickreel {
namespace {

static_assert(sizeof(ChunkHeader) == 32);

struct Signature {
    std::array<char, 8> magic{'\x89', 'R', 'E', 'E', 'L', '\r', '\n', '\x1A'};
    std::uint32_t version = format_version;
};

template <class T> ByteSpan bytes_of(const T& object) { return std::as_bytes(std::span(&object, 1)); }

/// What is wrong with a file that starts like this, if anything.
std::optional<std::string> fault_in(const Signature& found, std::uint64_t file_size) {
    const Signature ours;
    const std::string_view start(found.magic.data(), std::min<std::uint64_t>(file_size, found.magic.size()));
    if (file_size == 0) return "is empty";
    if (start == "version ") return "is a Git LFS pointer, not a reel: run git lfs pull";
    if (!std::string_view(ours.magic.data(), ours.magic.size()).starts_with(start))
        return start.starts_with("\x89REEL")
                   ? "is damaged, as by a change of line endings: put \"*.reel binary\" in .gitattributes"
                   : "is not a reel";
    if (file_size < sizeof ours) return "is cut off before its first tick";
    if (found.version == 0) return "is damaged: its format version is 0";
    if (found.version <= ours.version) return {};
    return fmt::format(
        "has format version {}, and this tickreel reads up to version {}: it needs a newer tickreel",
        found.version, ours.version);
}

} // namespace

std::uint64_t checksum_of(const ChunkHeader& header, ByteSpan payload) {
    return hash_bytes(payload, hash_bytes(bytes_of(header).first(offsetof(ChunkHeader, checksum))));
}

ChunkReader::ChunkReader(const std::filesystem::path& path) : file_(open_to_read(path)) {
    const std::streamoff size = file_.seekg(0, std::ios::end).tellg();
    if (size < 0) throw Error(fmt::format("{} is a pipe: a reel must be a file", shown(path)));
    size_ = static_cast<std::uint64_t>(size);
    try {
        Signature signature;
        offset = std::min<std::uint64_t>(size_, sizeof signature);
        read_at(0, &signature, static_cast<std::size_t>(offset));
        if (const auto fault = fault_in(signature, size_))
            throw Error(fmt::format("{} {}", shown(path), *fault));

        version_ = signature.version;

        Bytes payload;
        const ChunkHeader head = read(payload);
        if (head.tag != head_tag) throw Malformed("it does not start with its set-up");
        ByteReader in(payload);
        header_ = read_header(in);
        if ((in.empty() ? 1 : in.varint()) != version_)
            throw Malformed("its format version has been changed");
        identity_ = head.checksum;
        first_offset_ = offset;
    } catch (const Malformed& fault) {
        throw Error(fmt::format("{} is damaged before its first tick: {}", shown(path), fault.what()));
    }
}

void ChunkReader::read_at(std::uint64_t position, void* to, std::size_t size) {
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(position));
    if (position > size_ || size > size_ - position ||
        !file_.read(static_cast<char*>(to), static_cast<std::streamsize>(size)))
        throw Malformed("the file is cut off");
}

ChunkHeader ChunkReader::read_chunk_header(std::uint64_t position) {
    ChunkHeader header;
    read_at(position, &header, sizeof header);
    if (header.size > size_ - position - sizeof header) throw Malformed("the file is cut off");
    return header;
}

ChunkHeader ChunkReader::read(Bytes& payload) {
    const ChunkHeader header = read_chunk_header(offset);
    payload.resize(static_cast<std::size_t>(header.size));
    read_at(offset + sizeof header, payload.data(), payload.size());
    if (header.checksum != checksum_of(header, payload))
        throw Malformed(fmt::format("the chunk at byte {} fails its checksum", offset));
    offset += sizeof header + header.size;
    return header;
}

Ending read_ending(ByteReader& in) {
    return {static_cast<Ending::Cause>(in.up_to(static_cast<std::size_t>(Ending::Cause::hung))), in.text()};
}

std::vector<IndexEntry> ChunkReader::stored_index() {
    read_at(size_ - sizeof offset, &offset, sizeof offset);
    Bytes payload;
    if (read(payload).tag != end_tag) throw Malformed("there is no index");
    ByteReader in(payload);
    read_ending(in);
    std::vector<IndexEntry> index;
    std::uint64_t tick = 0, position = 0;
    for (std::size_t left = in.count(); left > 0; --left) {
        tick += in.up_to(ticks_per_chunk);
        position += in.varint();
        index.push_back({static_cast<TickNumber>(tick), position});
    }
    return index;
}

std::vector<IndexEntry> ChunkReader::index() {
    const std::uint64_t resume = offset;
    std::vector<IndexEntry> index;
    try {
        index = stored_index();
    } catch (const Malformed&) {
        TickNumber tick = 0;
        for (std::uint64_t position = first_offset_; position + sizeof(ChunkHeader) <= size_;) {
            ChunkHeader header;
            read_at(position, &header, sizeof header);
            if (header.first_tick != tick || header.size > size_) break;
            if (header.holds_ticks()) index.push_back({tick, position});
            tick += header.tick_count;
            position += sizeof header + header.size;
        }
    }
    if (index.empty() || index.front().first_tick != 0) index = {{0, first_offset_}};
    offset = resume;
    return index;
}

ChunkWriter::ChunkWriter(const std::filesystem::path& path, const Header& header)
    : path_(path), file_(open_to_write(path)), offset_(sizeof(Signature)) {
    write_through(file_, as_text(bytes_of(Signature{})), path_);
    Bytes payload;
    put_header(payload, header);
    put_varint(payload, format_version); // Again, where a checksum covers it.
    identity_ = write(head_tag, 0, payload);
}

ChunkWriter::ChunkWriter(const std::filesystem::path& path, std::vector<IndexEntry> index, TickNumber ticks)
    : path_(path), file_(open_to_write(path, std::ios::app)), offset_(std::filesystem::file_size(path)),
      next_tick_(ticks), index_(std::move(index)) {}

std::uint64_t ChunkWriter::write(Tag tag, std::uint32_t tick_count, ByteSpan payload) {
    ChunkHeader header{tag, tick_count, next_tick_, payload.size()};
    header.checksum = checksum_of(header, payload);
    write_through(file_, as_text(bytes_of(header)), path_);
    write_through(file_, as_text(payload), path_);
    offset_ += sizeof header + payload.size();
    next_tick_ += tick_count;
    return header.checksum;
}

void ChunkWriter::write_ticks(std::uint32_t count, std::span<const Section> sections) {
    Bytes payload;
    for (const Section& section : sections) put_blob(payload, compress(section));
    index_.push_back({next_tick_, offset_});
    write(sections.size() == 1 ? inputs_tag : ticks_tag, count, payload);
}

void ChunkWriter::write_end(const Ending& ending) {
    Bytes payload;
    put_varint(payload, static_cast<std::uint64_t>(ending.cause));
    put_text(payload, ending.detail);
    put_varint(payload, index_.size());
    IndexEntry previous{0, 0};
    for (const IndexEntry& entry : index_) {
        put_varint(payload, static_cast<std::uint64_t>(entry.first_tick - previous.first_tick));
        put_varint(payload, entry.offset - previous.offset);
        previous = entry;
    }
    put_u64(payload, offset_);
    write(end_tag, 0, payload);
}

} // namespace tickreel
