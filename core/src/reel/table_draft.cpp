#include "reel/table_draft.hpp"
#include <array>
#include <bit>
#include <tickreel/reel/records.hpp>
#include <utility>

namespace tickreel {
namespace {

/// True for many large residuals that follow no pattern. In planes, their random low bytes are stored as they
/// are and their high bytes get a short code; but planes would cut each repeat into several.
bool is_noise(std::span<const std::uint32_t> residuals) {
    constexpr std::size_t sample = Section::shortest_part;
    if (residuals.size() < sample) return false;
    constexpr int slot_bits = 10;
    std::array<std::uint64_t, 1 << slot_bits> seen{};
    std::size_t novel = 0;
    for (std::size_t i = 1; i < sample; ++i) {
        const std::uint64_t pair = std::uint64_t{residuals[i - 1]} << 32 | residuals[i];
        const bool repeats = std::exchange(seen[pair * 0x9E3779B97F4A7C15 >> (64 - slot_bits)], pair) == pair;
        novel += !repeats && residuals[i] >= 0x80 ? 1 : 0;
    }
    return novel > sample * 3 / 4;
}

void put_planes(Bytes& out, ByteSpan rows, std::size_t width, std::size_t planes) {
    const std::size_t size = rows.size() / width * planes;
    put_varint(out, size);
    out.resize(out.size() + size);
    to_planes(rows, width, std::span(out).last(size));
}

void put_part(Section& out, ByteSpan bytes) {
    put_blob(out.bytes, bytes);
    out.mark_parts(1, bytes.size());
}

void put_residuals(Section& out, std::span<const std::uint32_t> residuals) {
    if (is_noise(residuals)) {
        std::uint32_t any = 0;
        for (const std::uint32_t residual : residuals) any |= residual;
        const auto planes = static_cast<std::size_t>(std::bit_width(any) + 7) / 8;
        put_varint(out.bytes, planes);
        put_planes(out.bytes, std::as_bytes(residuals), sizeof(Word), planes);
        out.mark_parts(planes, residuals.size());
    } else {
        Bytes varints;
        for (const std::uint32_t residual : residuals) put_varint(varints, residual);
        put_varint(out.bytes, 0);
        put_part(out, varints);
    }
}

} // namespace

TableDraft TableDraft::successor() const {
    const auto roomy = [](std::size_t size) { return size + size / 4; };
    TableDraft next{shape, {}, std::vector<Column>(columns.size())};
    next.literals.reserve(roomy(literals.size()));
    for (std::size_t c = 0; c < columns.size(); ++c) {
        next.columns[c].gaps.reserve(roomy(columns[c].gaps.size()));
        next.columns[c].residuals.reserve(roomy(columns[c].residuals.size()));
    }
    return next;
}

void TableDraft::lay_out(Section& out) const {
    put_shape(out.bytes, *shape);
    put_planes(out.bytes, literals, shape->width, shape->width);
    for (const Column& column : columns) put_part(out, column.gaps);
    for (const Column& column : columns)
        if (!column.gaps.empty()) put_residuals(out, column.residuals);
}

} // namespace tickreel
