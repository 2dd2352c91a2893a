#pragma once

#include <tickreel/state/save.hpp>
#include <tickreel/tickreel.h>

namespace tickreel::detail {

/// Writes a row whose fields are named at run time. `put_fields` may be called twice.
template <class PutFields> void write_loose_row(Rows& rows, const PutFields& put_fields) {
    const auto describe = [](Rows& same_rows, ShapeBuilder& builder, const void* put) {
        Row row{same_rows, nullptr, &builder};
        (*static_cast<const PutFields*>(put))(row);
        return row.signature;
    };
    Row row{rows, rows.reserve(rows.next, Rows::slack)};
    put_fields(row);
    row.seek(row_width(row.size), 0);
    rows.next = rows.commit(row.data, row.size, row.signature, describe, &put_fields);
}

/// The entities that a C game gives one by one. Most have the fields of an earlier one, so only their values
/// are kept.
class EntityList {
public:
    void add(std::int64_t id, std::span<const TickreelField> fields);
    void clear();

    /// As a vector of structs would be saved.
    void save(Rows& rows);

    bool mentioned = false; ///< On this tick. Otherwise it is absent, as any name that was not observed.

private:
    struct Layout {
        struct Field {
            std::string name;
            std::uint64_t hash;
            Kind kind;
        };

        [[nodiscard]] bool fits(std::span<const TickreelField> given) const;
        static std::uint64_t describe(Rows& rows, ShapeBuilder& builder, const void* layout);

        std::vector<Field> fields;   ///< The id comes first.
        std::uint64_t signature = 0; ///< Zero until it is first saved.
    };

    /// Entities in a row that have one layout.
    struct Run {
        std::size_t layout, count;
    };

    std::size_t layout_for(std::span<const TickreelField> fields);
    Link save_entities(Capture& capture);

    std::vector<Layout> layouts_;
    std::vector<Run> runs_;
    std::vector<std::uint64_t> values_; ///< A number's bits, or a text's size.
    std::string texts_;
};

} // namespace tickreel::detail
