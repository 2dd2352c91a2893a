#include <limits>
#include <tickreel/reel/records.hpp>

namespace tickreel {
namespace {

template <class Items, class PutItem> void put_list(Bytes& out, const Items& items, PutItem put_item) {
    put_varint(out, items.size());
    for (const auto& item : items) put_item(item);
}

template <class Item, class ReadItem>
void read_list(ByteReader& in, std::vector<Item>& items, ReadItem read_item) {
    items.clear();
    items.resize(in.item_count());
    for (Item& item : items) read_item(item);
}

template <class Pairs> void put_pairs(Bytes& out, const Pairs& pairs) {
    put_list(out, pairs, [&](const auto& pair) {
        const auto& [name, value] = pair;
        put_text(out, name);
        put_text(out, value);
    });
}

void read_pairs(ByteReader& in, std::vector<Assignment>& pairs) {
    read_list(in, pairs, [&](Assignment& pair) { pair = {in.text(), in.text()}; });
}

bool has_members(Kind kind) { return kind == Kind::record || kind == Kind::array; }

void put_field(Bytes& out, const Field& field) {
    put_text(out, field.name);
    put_varint(out, static_cast<std::uint64_t>(field.kind));
    if (is_integer(field.kind)) put_varint(out, field.scale);
    if (has_members(field.kind))
        put_list(out, field.members, [&](const Field& member) { put_field(out, member); });
}

void read_field(ByteReader& in, Field& field, std::size_t depth) {
    field.name = in.text();
    field.kind = static_cast<Kind>(in.up_to(static_cast<std::size_t>(Kind::array)));
    if (depth > max_record_depth || (field.kind == Kind::run && depth != 0))
        throw Malformed("a shape is ill-formed");
    if (is_integer(field.kind)) field.scale = static_cast<std::uint8_t>(in.up_to(max_fraction_bits));
    if (has_members(field.kind))
        read_list(in, field.members, [&](Field& member) { read_field(in, member, depth + 1); });
}

std::size_t items_in(const TickInput& input) {
    std::size_t items = input.changes.size();
    for (const InputEvent& event : input.events) items += 1 + event.fields.size();
    return items;
}

/// What a reader would refuse is not written.
void require_readable(std::size_t items, const char* what) {
    if (items > max_items) throw Error(std::string(what) + " are over the limit of 4,194,304");
}

} // namespace

void put_options(Bytes& out, const Options& options) { put_pairs(out, options); }

Options read_options(ByteReader& in) {
    std::vector<Assignment> pairs;
    read_pairs(in, pairs);
    Options options;
    for (Assignment& pair : pairs) options[pair.name] = std::move(pair.value);
    return options;
}

void put_header(Bytes& out, const Header& header) {
    put_text(out, header.game);
    put_text(out, header.way_in);
    put_varint(out, header.seed);
    put_varint(out, header.tick_rate);
    put_varint(out, header.with_scene ? 1 : 0);
    put_options(out, header.options);
}

Header read_header(ByteReader& in) {
    Header header;
    header.game = in.text();
    header.way_in = in.text();
    header.seed = in.varint();
    header.tick_rate = static_cast<std::uint32_t>(in.up_to(std::numeric_limits<std::uint32_t>::max()));
    if (header.tick_rate == 0) throw Malformed("the tick rate is zero");
    header.with_scene = in.up_to(1) == 1;
    header.options = read_options(in);
    return header;
}

void put_input(Bytes& out, const TickInput& input) {
    require_readable(items_in(input), "the inputs of one tick");
    put_pairs(out, input.changes);
    put_list(out, input.events, [&](const InputEvent& event) {
        put_text(out, event.name);
        put_pairs(out, event.fields);
    });
}

void read_input(ByteReader& in, TickInput& input) {
    in.restart_items();
    read_pairs(in, input.changes);
    read_list(in, input.events, [&](InputEvent& event) {
        event.name = in.text();
        read_pairs(in, event.fields);
    });
}

void put_log_entry(Bytes& out, const Frame& frame) {
    std::size_t items = items_in(frame.input) + frame.facts.size();
    for (const Breach& breach : frame.broken) items += 1 + breach.entities.size();
    require_readable(items, "the inputs, facts and culprits of one tick");
    put_input(out, frame.input);
    put_list(out, frame.facts, [&](const Fact& fact) {
        put_varint(out, static_cast<std::uint64_t>(fact.topic));
        put_text(out, fact.name);
        put_text(out, fact.value);
    });
    put_list(out, frame.broken, [&](const Breach& breach) {
        put_text(out, breach.invariant);
        put_list(out, breach.entities, [&](std::int64_t id) { put_varint(out, zigzag(id)); });
    });
}

void read_log_entry(ByteReader& in, Frame& frame) {
    read_input(in, frame.input);
    read_list(in, frame.facts,
              [&](Fact& fact) { fact = {static_cast<Fact::Topic>(in.up_to(255)), in.text(), in.text()}; });
    read_list(in, frame.broken, [&](Breach& breach) {
        breach.invariant = in.text();
        read_list(in, breach.entities, [&](std::int64_t& id) { id = unzigzag(in.varint()); });
    });
}

void put_shape(Bytes& out, const Shape& shape) {
    require_readable(shape.field_count, "the fields of one row");
    put_text(out, shape.label);
    put_field(out, shape.root);
}

std::shared_ptr<const Shape> read_shape(ByteReader& in) {
    std::string label = in.text();
    Field root;
    read_field(in, root, 0);
    return std::make_shared<const Shape>(std::move(label), std::move(root));
}

} // namespace tickreel
