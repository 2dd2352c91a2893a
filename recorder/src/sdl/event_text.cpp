#include "sdl/event_text.hpp"
#include "listing.hpp"
#include "sdl/keys.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/recorder/inputs.hpp>

namespace tickreel {
namespace {

/// How a member is spelt. One that is zero, or as the others imply, is left out.
enum class Spelling { number, key, keycode, window, text, owned_text };

struct Member {
    std::string_view name;
    std::size_t offset;
    Kind kind;
    Spelling spelling = Spelling::number;
};

struct Layout {
    std::string_view name;
    Uint32 type;
    std::vector<Member> members;
    std::size_t pressed = 0; ///< The offset of a `state` that is SDL_PRESSED.
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name members
#define AT(member) offsetof(SDL_Event, member)
#define NUMBER(part, member)                                                                                 \
    Member { #member, AT(part.member), kind_of<decltype(SDL_Event{}.part.member)>() }
#define WINDOW(part)                                                                                         \
    Member { "window", AT(part.windowID), Kind::u32, Spelling::window }
// NOLINTEND(bugprone-macro-parentheses)

std::vector<Layout> make_layouts() {
    const std::vector key{Member{"key", AT(key.keysym.scancode), Kind::i32, Spelling::key},
                          Member{"sym", AT(key.keysym.sym), Kind::i32, Spelling::keycode},
                          NUMBER(key.keysym, mod), NUMBER(key, repeat), WINDOW(key)};
    const std::vector button{NUMBER(button, button), NUMBER(button, x),     NUMBER(button, y),
                             NUMBER(button, clicks), NUMBER(button, which), WINDOW(button)};
    const std::vector finger{
        NUMBER(tfinger, touchId), NUMBER(tfinger, fingerId), NUMBER(tfinger, x),        NUMBER(tfinger, y),
        NUMBER(tfinger, dx),      NUMBER(tfinger, dy),       NUMBER(tfinger, pressure), WINDOW(tfinger)};
    // A controller's events are laid out as a joystick's.
    const std::vector stick_axis{NUMBER(jaxis, which), NUMBER(jaxis, axis), NUMBER(jaxis, value)};
    const std::vector stick_button{NUMBER(jbutton, which), NUMBER(jbutton, button)};
    const std::vector stick{NUMBER(jdevice, which)};
    const std::vector drop{Member{"text", AT(drop.file), Kind::text, Spelling::owned_text}, WINDOW(drop)};
    const Member text{"text", AT(text.text), Kind::text, Spelling::text};
    return {
        {"quit", SDL_QUIT},
        {"window",
         SDL_WINDOWEVENT,
         {NUMBER(window, event), NUMBER(window, data1), NUMBER(window, data2), WINDOW(window)}},
        {"key_down", SDL_KEYDOWN, key, AT(key.state)},
        {"key_up", SDL_KEYUP, key},
        {"text", SDL_TEXTINPUT, {text, WINDOW(text)}},
        {"editing", SDL_TEXTEDITING, {text, NUMBER(edit, start), NUMBER(edit, length), WINDOW(edit)}},
        {"motion",
         SDL_MOUSEMOTION,
         {NUMBER(motion, x), NUMBER(motion, y), NUMBER(motion, xrel), NUMBER(motion, yrel),
          NUMBER(motion, state), NUMBER(motion, which), WINDOW(motion)}},
        {"button_down", SDL_MOUSEBUTTONDOWN, button, AT(button.state)},
        {"button_up", SDL_MOUSEBUTTONUP, button},
        {"wheel",
         SDL_MOUSEWHEEL,
         {NUMBER(wheel, x), NUMBER(wheel, y), NUMBER(wheel, direction), NUMBER(wheel, preciseX),
          NUMBER(wheel, preciseY), WINDOW(wheel)}},
        {"joy_axis", SDL_JOYAXISMOTION, stick_axis},
        {"joy_hat", SDL_JOYHATMOTION, {NUMBER(jhat, which), NUMBER(jhat, hat), NUMBER(jhat, value)}},
        {"joy_down", SDL_JOYBUTTONDOWN, stick_button, AT(jbutton.state)},
        {"joy_up", SDL_JOYBUTTONUP, stick_button},
        {"joy_added", SDL_JOYDEVICEADDED, stick},
        {"joy_removed", SDL_JOYDEVICEREMOVED, stick},
        {"pad_axis", SDL_CONTROLLERAXISMOTION, stick_axis},
        {"pad_down", SDL_CONTROLLERBUTTONDOWN, stick_button, AT(cbutton.state)},
        {"pad_up", SDL_CONTROLLERBUTTONUP, stick_button},
        {"pad_added", SDL_CONTROLLERDEVICEADDED, stick},
        {"pad_removed", SDL_CONTROLLERDEVICEREMOVED, stick},
        {"finger_down", SDL_FINGERDOWN, finger},
        {"finger_up", SDL_FINGERUP, finger},
        {"finger_motion", SDL_FINGERMOTION, finger},
        {"drop_file", SDL_DROPFILE, drop},
        {"drop_text", SDL_DROPTEXT, drop},
        {"targets_reset", SDL_RENDER_TARGETS_RESET},
        {"device_reset", SDL_RENDER_DEVICE_RESET},
    };
}

const std::vector<Layout>& layouts() {
    static const auto* const all =
        new std::vector(make_layouts()); // Kept for games that poll on their way out.
    return *all;
}

template <class Named> std::string names_of(const std::vector<Named>& all) {
    std::vector<std::string_view> names(all.size());
    std::ranges::transform(all, names.begin(), &Named::name);
    return listing(names);
}

Scalar number_in(SDL_Event& event, const Member& member) {
    return {member.kind, 0, reinterpret_cast<char*>(&event) + member.offset};
}

std::string window_text(const std::string& id) {
    for (int ordinal = 0; window_id(ordinal) != 0; ++ordinal)
        if (std::to_string(window_id(ordinal)) == id) return ordinal == 0 ? "" : std::to_string(ordinal);
    return "";
}

/// Empty for a member that is left out.
std::string text_of(SDL_Event event, const Member& member) {
    const Scalar number = number_in(event, member);
    switch (member.spelling) {
    case Spelling::key: return key_name(event.key.keysym.scancode);
    case Spelling::keycode:
        return event.key.keysym.sym == usual_keycode(event.key.keysym.scancode) ? "" : number.literal();
    case Spelling::window: return window_text(number.literal());
    case Spelling::text: return event.text.text;
    case Spelling::owned_text: return event.drop.file;
    default: return number.literal() == "0" ? "" : number.literal();
    }
}

void assign(SDL_Event& event, const Member& member, const std::string& text) {
    switch (member.spelling) {
    case Spelling::key: event.key.keysym.scancode = key_named(text); break;
    case Spelling::window: {
        std::uint8_t ordinal = 0;
        scalar_of(ordinal).assign(text);
        number_in(event, member).assign(std::to_string(window_id(ordinal)));
        break;
    }
    case Spelling::text:
        if (SDL_strlcpy(event.text.text, text.c_str(), sizeof event.text.text) >= sizeof event.text.text)
            throw Error("one event takes up to 31 bytes of text");
        break;
    case Spelling::owned_text: event.drop.file = SDL_strdup(text.c_str()); break;
    default: number_in(event, member).assign(text);
    }
}

SDL_Event parse(const Layout& layout, const std::vector<Assignment>& fields) {
    SDL_Event event;
    SDL_zero(event);
    event.type = layout.type;
    if (layout.pressed != 0) reinterpret_cast<Uint8*>(&event)[layout.pressed] = SDL_PRESSED;
    for (const Assignment& field : fields)
        if (std::ranges::count(layout.members, field.name, &Member::name) == 0)
            throw Error(fmt::format("it has no field {} (its fields: {})", quote(field.name),
                                    names_of(layout.members)));
    for (const Member& member : layout.members) {
        const auto given = std::ranges::find(fields, member.name, &Assignment::name);
        if (given != fields.end())
            assign(event, member, given->value);
        else if (member.spelling == Spelling::keycode)
            event.key.keysym.sym = usual_keycode(event.key.keysym.scancode);
        else if (member.spelling == Spelling::window)
            assign(event, member, "0");
        else if (member.spelling == Spelling::owned_text)
            assign(event, member, "");
    }
    return event;
}

} // namespace

std::optional<InputEvent> to_input_event(const SDL_Event& event) {
    const auto layout = std::ranges::find(layouts(), event.type, &Layout::type);
    if (layout == layouts().end()) return {};
    InputEvent result{std::string(layout->name)};
    for (const Member& member : layout->members)
        if (std::string text = text_of(event, member); !text.empty())
            result.fields.push_back({std::string(member.name), std::move(text)});
    return result;
}

SDL_Event to_sdl_event(const InputEvent& event) {
    try {
        const auto layout = std::ranges::find(layouts(), event.name, &Layout::name);
        if (layout == layouts().end())
            throw Error(fmt::format("there is no such event (there are: {})", names_of(layouts())));
        return parse(*layout, event.fields);
    } catch (const Error& error) {
        throw BadInput('!' + event.name, fmt::format("!{}: {}", printable(event.name), error.what()));
    }
}

Uint32 window_id(int ordinal) {
    constexpr Uint32 highest_id = 256;
    for (Uint32 id = 1; id <= highest_id; ++id)
        if (SDL_GetWindowFromID(id) != nullptr && ordinal-- == 0) return id;
    return 0;
}

} // namespace tickreel
