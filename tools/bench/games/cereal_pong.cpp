// The same game with cereal alone, saved and loaded once.

#include <algorithm>
#include <cereal/archives/binary.hpp>
#include <sstream>

struct Pong {
    struct Input {
        bool up = false, down = false;
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(up), CEREAL_NVP(down)); }
    };

    void step(const Input& input) {
        bat = std::clamp(bat + (input.down ? 6.0F : 0.0F) - (input.up ? 6.0F : 0.0F), 0.0F, 460.0F);
        if (y + vy < 0 || y + vy > 540) vy = -vy;
        if (x + vx < 20 || x + vx > 960) vx = -vx;
        x += vx;
        y += vy;
    }

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(x), CEREAL_NVP(y), CEREAL_NVP(vx), CEREAL_NVP(vy), CEREAL_NVP(bat));
    }

    float x = 480, y = 270, vx = 7.5F, vy = 1.1F, bat = 230;
};

int main(int argc, char** /*argv*/) {
    Pong pong;
    Pong::Input input{.up = argc > 1};
    pong.step(input);
    std::stringstream stream;
    cereal::BinaryOutputArchive{stream}(pong, input);
    cereal::BinaryInputArchive{stream}(pong, input);
}
