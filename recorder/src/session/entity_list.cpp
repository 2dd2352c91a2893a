#include "session/entity_list.hpp"

namespace tickreel::detail {
namespace {

Kind kind_of(const TickreelField& field) {
    return field.kind == TICKREEL_KIND_INT     ? Kind::i64
           : field.kind == TICKREEL_KIND_FLOAT ? Kind::f64
                                               : Kind::text;
}

/// Names are too short to repay a call to strcmp. Their addresses prove nothing: a buffer may be used again.
bool same_name(const char* a, const char* b) {
    for (; *a == *b; ++a, ++b)
        if (*a == '\0') return true;
    return false;
}

} // namespace

bool EntityList::Layout::fits(std::span<const TickreelField> given) const {
    return std::ranges::equal(
        std::span(fields).subspan(1), given, [](const Field& field, const TickreelField& other) {
            return field.kind == kind_of(other) && same_name(field.name.c_str(), other.name);
        });
}

std::uint64_t EntityList::Layout::describe(Rows& rows, ShapeBuilder& builder, const void* layout) {
    Row row{rows, nullptr, &builder};
    row.open({""}, Kind::record);
    for (const Field& field : static_cast<const Layout*>(layout)->fields)
        row.put({field.name.c_str(), 0, field.hash}, field.kind, 0, std::uint64_t{0});
    row.close();
    return row.signature;
}

std::size_t EntityList::layout_for(std::span<const TickreelField> fields) {
    // Only the last few are tried, since names made at run time could give every entity its own.
    constexpr std::size_t most_tried = 16;
    for (std::size_t i = layouts_.size(); i > layouts_.size() - std::min(layouts_.size(), most_tried); --i)
        if (layouts_[i - 1].fits(fields)) return i - 1;
    Layout& layout = layouts_.emplace_back(Layout{{{"id", hash_name("id"), Kind::i64}}});
    for (const TickreelField& field : fields)
        layout.fields.push_back({field.name, hash_name(field.name), kind_of(field)});
    return layouts_.size() - 1;
}

void EntityList::add(std::int64_t id, std::span<const TickreelField> fields) {
    if (runs_.empty() || !layouts_[runs_.back().layout].fits(fields))
        runs_.push_back({layout_for(fields), 0});
    ++runs_.back().count;
    values_.push_back(static_cast<std::uint64_t>(id));
    for (const TickreelField& field : fields) {
        if (const Kind kind = kind_of(field); kind != Kind::text) {
            values_.push_back(kind == Kind::i64 ? static_cast<std::uint64_t>(field.integer)
                                                : std::bit_cast<std::uint64_t>(field.real));
        } else {
            const std::string_view text = field.text != nullptr ? field.text : "";
            values_.push_back(text.size());
            texts_ += text;
        }
    }
}

void EntityList::clear() {
    if (constexpr std::size_t most_kept = 64; layouts_.size() > most_kept) layouts_.clear();
    runs_.clear();
    values_.clear();
    texts_.clear();
}

/// Every field takes eight bytes, so a row is its values, with links in place of the texts.
Link EntityList::save_entities(Capture& capture) {
    Rows& rows = capture.open(0);
    const std::uint64_t* values = values_.data();
    const char* text = texts_.data();
    for (const Run& run : runs_) {
        Layout& layout = layouts_[run.layout];
        if (layout.signature == 0) {
            ShapeBuilder unused;
            layout.signature = Layout::describe(rows, unused, &layout);
        }
        const std::size_t count = layout.fields.size(), width = count * sizeof *values;
        for (std::size_t entity = 0; entity < run.count; ++entity, values += count) {
            std::byte* row = rows.reserve(rows.next, width);
            std::memcpy(row, values, width);
            for (std::size_t i = 0; i < count && !texts_.empty(); ++i) {
                if (layout.fields[i].kind != Kind::text) continue;
                const auto size = static_cast<std::size_t>(values[i]);
                const Link link =
                    capture.numbers(layout.fields[i].hash, Kind::u8, std::exchange(text, text + size), size);
                std::memcpy(row + i * sizeof *values, &link, sizeof link);
            }
            rows.next = rows.commit(row, width, layout.signature, Layout::describe, &layout);
        }
    }
    return capture.close();
}

void EntityList::save(Rows& rows) {
    const Link link = save_entities(rows.capture);
    write_loose_row(rows, [&](Row& row) { row.put({""}, Kind::list, 0, link); });
}

} // namespace tickreel::detail
