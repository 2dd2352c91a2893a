#pragma once

#include <string_view>
#include <tickreel/state.hpp>
#include <tuple>

namespace tickreel {

/// What a game's `step` is given beside its input.
class Tick {
public:
    Tick(TickNumber number, detail::Rows& events) : number_(number), events_(events) {}

    /// The tick that this step yields. The first is 1.
    [[nodiscard]] TickNumber number() const { return number_; }

    /// Records an event, which is compared like state. It carries nothing, one value that cereal can save, or
    /// several: `emit("contact", CEREAL_NVP(a), CEREAL_NVP(b))`.
    template <class... Fields> void emit(std::string_view name, const Fields&... fields) {
        if constexpr (sizeof...(Fields) != 1 || (detail::is_a<Fields, cereal::NameValuePair> || ...))
            save(name, Payload<Fields...>{{fields...}});
        else if constexpr ((std::is_convertible_v<const Fields&, std::string_view> && ...))
            save(name, std::string(std::string_view(fields...)));
        else
            save(name, fields...);
    }

private:
    template <class... Fields> struct Payload {
        std::tuple<const Fields&...> fields;
        template <class Ar> void serialize(Ar& ar) { std::apply(ar, fields); }
    };

    template <class T> void save(std::string_view name, const T& payload) {
        events_.label = detail::Label(name);
        detail::save_row<T>(events_, &payload);
        events_.capture.let_go();
    }

    TickNumber number_;
    detail::Rows& events_;
};

} // namespace tickreel
