#include <array>
#include <fmt/format.h>
#include <tickreel/recorder/claim.hpp>
#include <tickreel/reel/records.hpp>

namespace tickreel {
namespace {

constexpr std::uint64_t request_version = 1;

#ifdef __ELF__
/// Tells the preload library, before any code runs, that this program serves its own requests.
struct ElfNote {
    std::uint32_t name_size = sizeof name, data_size = 0, type = 1;
    std::array<char, sizeof serves_requests_note> name = std::to_array(serves_requests_note);
};
[[gnu::section(".note.tickreel"), gnu::used]] alignas(4) constexpr ElfNote serves_requests;
#endif

void put_tick(Bytes& out, std::optional<TickNumber> tick) { put_varint(out, zigzag(tick.value_or(-1))); }

std::optional<TickNumber> read_tick(ByteReader& in) {
    const TickNumber tick = unzigzag(in.varint());
    return tick < 0 ? std::nullopt : std::optional(tick);
}

/// Absolute, since the child may change its working directory.
void put_path(Bytes& out, const std::filesystem::path& path) {
    put_blob(out, std::as_bytes(std::span<const char8_t>((path.empty() ? path : absolute(path)).u8string())));
}

std::filesystem::path read_path(ByteReader& in) {
    const std::string text = in.text();
    return std::u8string(text.begin(), text.end());
}

} // namespace

Bytes encode_request(const Request& request) {
    Bytes out;
    put_varint(out, request_version);
    put_header(out, request.header);
    put_path(out, request.assets.empty() ? "." : request.assets);
    put_path(out, request.replay);
    put_tick(out, request.replay_until);
    put_varint(out, static_cast<std::uint64_t>(request.driver));
    put_path(out, request.script);
    put_text(out, request.script_name);
    put_tick(out, request.last_tick);
    put_path(out, request.pictures);
    put_tick(out, request.first_picture);
    put_options(out, request.conditions);
    put_path(out, request.output);
    put_path(out, request.error_file);
    return out;
}

Request decode_request(ByteSpan bytes) {
    ByteReader in(bytes);
    if (const std::uint64_t version = in.varint(); version != request_version)
        throw Error(fmt::format("this game takes requests of version {} and was sent version {}: "
                                "build it with the tickreel that runs it",
                                request_version, version));
    return {
        .header = read_header(in),
        .assets = read_path(in),
        .replay = read_path(in),
        .replay_until = read_tick(in),
        .driver = static_cast<Request::Driver>(in.up_to(static_cast<std::size_t>(Request::Driver::person))),
        .script = read_path(in),
        .script_name = in.text(),
        .last_tick = read_tick(in),
        .pictures = read_path(in),
        .first_picture = read_tick(in).value_or(0),
        .conditions = read_options(in),
        .output = read_path(in),
        .error_file = read_path(in),
    };
}

} // namespace tickreel
