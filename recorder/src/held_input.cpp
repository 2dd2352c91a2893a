#include "listing.hpp"
#include <fmt/format.h>
#include <numeric>
#include <tickreel/recorder/input_archive.hpp>
#include <tickreel/recorder/inputs.hpp>

namespace tickreel {
namespace {

struct Lister final : InputVisitor {
    void number(const std::string& path, Scalar value, std::span<const int> choices) override {
        fields.push_back({path, value.literal(), value.kind, value.scale, {choices.begin(), choices.end()}});
    }
    void text(const std::string& path, std::string& value) override { fields.push_back({path, value}); }

    std::vector<InputField> fields;
};

struct Loader final : InputVisitor {
    struct Wanted {
        std::string_view value;
        const InputField* held = nullptr; ///< Null for a change.
        bool taken = false;
    };

    const Wanted* take(const std::string& path, Kind kind, int scale) {
        const auto found = wanted.find(path);
        if (found == wanted.end()) return nullptr;
        // Another alternative of a variant may have a field of that name, and of another type.
        if (const InputField* held = found->second.held; held != nullptr && !held->is_of(kind, scale))
            return nullptr;
        found->second.taken = true;
        return &found->second;
    }
    void number(const std::string& path, Scalar value, std::span<const int> /*choices*/) override {
        try {
            if (const Wanted* found = take(path, value.kind, value.scale)) value.assign(found->value);
        } catch (const Error& error) {
            throw BadInput(path, fmt::format("{}: {}", printable(path), error.what()));
        }
    }
    void text(const std::string& path, std::string& value) override {
        if (const Wanted* found = take(path, Kind::text, 0)) value = found->value;
    }

    std::unordered_map<std::string_view, Wanted> wanted;
};

std::vector<InputField> list_fields(AnyGame& game) {
    Lister lister;
    game.list_input(lister);
    return std::move(lister.fields);
}

} // namespace

std::size_t detail::visit_count(InputVisitor& visitor, const std::string& path, std::size_t count,
                                std::size_t choices, std::size_t most) {
    std::vector<int> counts(choices);
    std::iota(counts.begin(), counts.end(), 0);
    std::uint64_t value = count;
    visitor.number(path, scalar_of(value), counts);
    if (value > most) throw BadInput(path, fmt::format("{} goes up to {}", printable(path), most));
    return static_cast<std::size_t>(value);
}

HeldInput::HeldInput(AnyGame& game) : game_(game), fields_(list_fields(game)) {
    std::unordered_set<std::string_view> paths;
    for (const InputField& field : fields_)
        if (!paths.insert(field.path).second)
            throw Error(fmt::format("the game's Input has two fields named {}", quote(field.path)));
}

/// Returns the fields as the game then has them.
std::vector<InputField> HeldInput::load(const std::vector<Assignment>& changes) {
    Loader loader;
    for (const InputField& field : fields_) loader.wanted[field.path] = {field.value, &field};
    for (const Assignment& change : changes) loader.wanted[change.name] = {change.value};
    game_.load_input(loader);

    std::vector<InputField> fields = list_fields(game_);
    for (const Assignment& change : changes) {
        if (loader.wanted[change.name].taken) continue;
        std::vector<std::string_view> paths;
        paths.reserve(fields.size());
        for (const InputField& field : fields) paths.emplace_back(field.path);
        throw BadInput(change.name,
                       fmt::format("the game has no input field {} (its fields: {}){}", quote(change.name),
                                   listing(paths), did_you_mean(change.name, paths)));
    }
    return fields;
}

std::vector<Assignment> HeldInput::changes_to(const std::vector<InputField>& fields) const {
    std::vector<Assignment> changes;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const InputField& field = fields[i];
        const auto held = i < fields_.size() && fields_[i].path == field.path
                              ? fields_.begin() + static_cast<std::ptrdiff_t>(i)
                              : std::ranges::find(fields_, field.path, &InputField::path);
        if (held == fields_.end() || held->value != field.value || !held->is_of(field.kind, field.scale))
            changes.push_back({field.path, field.value});
    }
    return changes;
}

void HeldInput::apply(std::vector<Assignment>& changes) {
    if (changes.empty()) return;
    std::vector<InputField> fields = load(changes);
    if (std::vector<Assignment> recorded = changes_to(fields); recorded != changes) {
        changes = std::move(recorded);
        fields = load(changes); // The game gets what a replay will give it.
    }
    fields_ = std::move(fields);
}

void HeldInput::apply_what_fits(std::vector<Assignment>& changes) {
    for (;;) {
        try {
            return apply(changes);
        } catch (const BadInput& bad) {
            if (std::erase_if(changes, [&](const Assignment& change) { return change.name == bad.field; }) ==
                0)
                throw;
            if (changes.empty()) load({}); // The game was left with part of them.
        }
    }
}

std::vector<Assignment> HeldInput::read(const Devices& devices) const {
    Lister lister;
    game_.read_devices(devices, lister);
    return changes_to(lister.fields);
}

} // namespace tickreel
