#include "window/gui.hpp"
#include <array>
#include <numbers>

namespace tickreel::embedded {
extern const std::string_view font;
}

namespace tickreel::view {
namespace {

ImFont* add_font(float height, float density) {
    // Latin, Greek, Cyrillic and punctuation.
    static constexpr std::array<ImWchar, 7> letters{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2026, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(embedded::font.data()),
                                                      static_cast<int>(embedded::font.size()),
                                                      height * density, &config, letters.data());
}

Owned<SDL_Texture> texture_of(SDL_Renderer* renderer, Uint32 format, int width, int height,
                              const void* pixels) {
    Owned<SDL_Texture> texture(SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STATIC, width, height));
    SDL_UpdateTexture(texture.get(), nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

/// An id is a pointer or an integer, by Dear ImGui's version.
ImTextureID id_of(const Owned<SDL_Texture>& texture) { return reinterpret_cast<ImTextureID>(texture.get()); }

/// Strokes the list's path, and clears it.
void stroke_path(ImDrawList& list, const Stroke& stroke) {
    constexpr float dash = 6, period = 10;
    if (!stroke.dashed) {
        list.PathStroke(im_colour(stroke.ink), ImDrawFlags_None, stroke.width);
        return;
    }
    const ImVector<ImVec2> path = list._Path;
    list.PathClear();
    float phase = 0;
    for (int i = 1; i < path.Size; ++i) {
        const Point from = point_of(path[i - 1]), way = point_of(path[i]) - from;
        const float length = way.length();
        for (int n = 0; length > 0 && static_cast<float>(n) * period - phase < length; ++n) {
            const float start = static_cast<float>(n) * period - phase;
            if (start + dash <= 0) continue;
            list.PathLineTo(im(from + way * (std::max(start, 0.0F) / length)));
            list.PathLineTo(im(from + way * (std::min(start + dash, length) / length)));
            list.PathStroke(im_colour(stroke.ink), ImDrawFlags_None, stroke.width);
        }
        phase = std::fmod(phase + length, period);
    }
}

void paint_outline(const Figure& figure, ImDrawList& list, Point origin) {
    const ImVec2 a = im(origin + figure.a), b = im(origin + figure.b);
    if (figure.form == Figure::Form::circle) {
        const int sides = std::clamp(static_cast<int>(7 * std::sqrt(figure.b.x)), 8, 500);
        list.AddCircleFilled(a, figure.b.x, im_colour(figure.stroke.fill), sides);
        list.PathArcTo(a, figure.b.x, 0, 2 * std::numbers::pi_v<float>, sides);
    } else if (figure.form == Figure::Form::box) {
        list.AddRectFilled(a, b, im_colour(figure.stroke.fill));
        list.PathRect(a, b);
        list.PathLineTo(a);
    } else {
        list.PathLineTo(a);
        list.PathLineTo(b);
    }
    if (figure.stroke.ink != 0) stroke_path(list, figure.stroke);
    list.PathClear();
}

void paint_text(const Figure& figure, ImDrawList& list, Point origin, ImFont* font) {
    const Point size = point_of(font->CalcTextSizeA(text_height, FLT_MAX, 0, figure.text.c_str()));
    const Point corner = origin + figure.a - size * 0.5F;
    list.AddRectFilled(im(corner - text_padding), im(corner + size + text_padding),
                       im_colour(figure.stroke.fill), 3);
    list.AddText(font, text_height, im(corner), im_colour(figure.stroke.ink), figure.text.c_str());
}

} // namespace

Gui::Gui(SDL_Renderer* renderer, float density) : renderer_(renderer) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetStyle().AntiAliasedLinesUseTex = false;
    set_density(density);
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::set_density(float density) {
    if (std::exchange(density_, density) == density) return;
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    add_font(16, density);
    small_font_ = add_font(text_height, density);
    large_font_ = add_font(19, density);
    io.FontGlobalScale = 1 / density;

    unsigned char* pixels = nullptr;
    int width = 0, height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    glyphs_ = made(texture_of(renderer_, SDL_PIXELFORMAT_RGBA32, width, height, pixels).release());
    io.Fonts->SetTexID(id_of(glyphs_));
}

void Gui::lay_out(Point size, const std::function<void()>& content) {
    ImGui::GetIO().DisplaySize = im(size);
    images_.clear();
    ImGui::NewFrame();
    content();
    ImGui::Render();
}

void Gui::show(const Drawing& drawing, Point size) {
    lay_out(size, [&] { paint(drawing, *ImGui::GetBackgroundDrawList(), {}); });
    render();
}

void Gui::paint(const Drawing& drawing, ImDrawList& list, Point origin) {
    constexpr int most_vertices = 4'000'000; // Dear ImGui does not survive running out of memory.
    for (const Figure& figure : drawing) {
        if (list.VtxBuffer.Size > most_vertices && figure.form != Figure::Form::text) continue;
        if (figure.form == Figure::Form::image)
            paint_image(figure, list, origin);
        else if (figure.form == Figure::Form::text)
            paint_text(figure, list, origin, small_font_);
        else
            paint_outline(figure, list, origin);
    }
}

void Gui::paint_image(const Figure& image, ImDrawList& list, Point origin) {
    const auto columns = static_cast<int>(image.columns),
               rows = static_cast<int>(image.pixels.size()) / columns;
    // An image that is too large for the renderer is left out.
    if (auto texture = texture_of(renderer_, SDL_PIXELFORMAT_RGBA8888, columns, rows, image.pixels.data()))
        list.AddImage(id_of(images_.emplace_back(std::move(texture))), im(origin + image.a),
                      im(origin + image.b), {0, 0}, {1, 1}, im_colour(image.stroke.fill));
}

/// Debian's Dear ImGui lacks the back end for SDL's renderer.
void Gui::render() const {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList* list = data.CmdLists[i];
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const SDL_Rect area{static_cast<int>(clip.x), static_cast<int>(clip.y),
                                static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y)};
            if (area.w <= 0 || area.h <= 0 || command.ElemCount == 0) continue;
            SDL_RenderSetClipRect(renderer_, &area);
            const ImDrawVert* first = list->VtxBuffer.Data + command.VtxOffset;
            constexpr int stride = sizeof(ImDrawVert);
            SDL_RenderGeometryRaw(renderer_, reinterpret_cast<SDL_Texture*>(command.GetTexID()),
                                  &first->pos.x, stride, reinterpret_cast<const SDL_Color*>(&first->col),
                                  stride, &first->uv.x, stride,
                                  list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                                  list->IdxBuffer.Data + command.IdxOffset,
                                  static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer_, nullptr);
}

} // namespace tickreel::view
