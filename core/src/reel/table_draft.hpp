#pragma once

#include "reel/prediction.hpp"
#include <tickreel/reel/codec.hpp>

namespace tickreel {

/// All that a chunk holds of one table, in the order in which the ticks brought it.
struct TableDraft {
    struct Column {
        Bytes gaps;
        std::vector<std::uint32_t> residuals; ///< Zigzagged.
    };

    std::shared_ptr<const Shape> shape;
    Bytes literals;
    std::vector<Column> columns;

    /// An empty draft with room for as much as this one holds, so that it seldom has to grow in a tick.
    [[nodiscard]] TableDraft successor() const;

    void lay_out(Section& out) const;
};

} // namespace tickreel
