#include "state/subscripts.hpp"
#include <algorithm>
#include <numeric>
#include <tickreel/state/text.hpp>
#include <unordered_map>

namespace tickreel {
namespace {

class Printer {
public:
    Printer(std::size_t limit, bool sort_members) : limit_(limit), sort_members_(sort_members) {}

    std::string text_of(const Value& value) {
        print(value);
        return std::move(out_);
    }

private:
    void print(const Value& value) {
        const Nesting nesting(depth_);
        out_ += printable(value.label());
        const bool wrapped = !value.label().empty() && value.kind() != Kind::record;
        if (wrapped) out_ += '{';
        print_content(value);
        if (wrapped) out_ += '}';
    }

    void print_content(const Value& value) {
        if (is_number(value.kind()))
            out_ += value.number().literal();
        else if (value.kind() == Kind::text)
            print_text(value.text());
        else if (is_pointer(value.kind()))
            print_pointer(value);
        else if (value.kind() == Kind::record)
            print_record(value);
        else
            print_sequence(value);
    }

    void print_text(std::string_view text) {
        out_ += quote(text.substr(0, limit_));
        if (text.size() > limit_) out_ += "...";
    }

    /// An alias inside a value is not followed: it may lead back round.
    void print_pointer(const Value& pointer) {
        const std::optional<Value> target = pointer.target();
        if (!target)
            out_ += "null";
        else if (!pointer.is_alias() || depth_ == 1)
            print(*target);
        else if (const auto id = pointer.id(); id && is_number(id->kind()))
            out_ += "&{id=" + id->number().literal() + '}';
        else
            out_ += "&{...}";
    }

    void print_record(const Value& record) {
        std::vector<const Field*> members;
        for (const Field& member : record.field().members) members.push_back(&member);
        if (sort_members_) std::ranges::stable_sort(members, {}, &Field::name);
        print_each("{}", members.size(), [&](std::size_t i) {
            out_ += printable(members[i]->name) + '=';
            print(record.at(*members[i]));
        });
    }

    void print_sequence(const Value& sequence) {
        const Items items = sequence.items();
        print_each("[]", items.size(), [&](std::size_t i) { print(items[i]); });
    }

    template <class PrintOne>
    void print_each(std::string_view brackets, std::size_t count, PrintOne print_one) {
        out_ += brackets[0];
        for (std::size_t i = 0; i < count; ++i) {
            if (i != 0) out_ += ", ";
            if (out_.size() >= limit_) {
                out_ += "...";
                break;
            }
            print_one(i);
        }
        out_ += brackets[1];
    }

    std::string out_;
    std::size_t limit_;
    bool sort_members_;
    std::size_t depth_ = 0;
};

class LeafLister {
public:
    using Visit = std::function<void(std::string_view, std::string_view)>;
    explicit LeafLister(const Visit& visit) : visit_(visit) {}

    void list(const Value& value) {
        const Nesting nesting(depth_);
        if (is_number(value.kind()) && value.label().empty())
            visit_(path_, value.number().literal());
        else if (is_pointer(value.kind()) && value.target())
            list_pointer(value);
        else if (value.kind() == Kind::record && value.member_count() != 0)
            list_members(value);
        else if (is_sequence(value.kind()) && !value.items().empty())
            list_rows(value);
        else
            visit_(path_, to_text(value));
    }

private:
    void list_pointer(const Value& pointer) {
        const Value target = *pointer.target();
        if (pointer.is_alias()) {
            visit_(path_, '&' + shared_paths_[target.row()]);
            return;
        }
        if (pointer.kind() == Kind::shared) shared_paths_[target.row()] = path_;
        if (!target.label().empty() && (target.member_count() != 0 || is_link(target.kind())))
            visit_(path_, printable(target.label()));
        list(target);
    }

    void list_members(const Value& record) {
        const std::size_t length = path_.size();
        for (const Field& member : record.field().members) {
            append_member(path_, member.name);
            list(record.at(member));
            path_.resize(length);
        }
    }

    void list_rows(const Value& sequence) {
        const std::size_t length = path_.size();
        Subscripts rows(sequence);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            path_ += rows.text(i);
            list(rows.content(i));
            path_.resize(length);
        }
    }

    const Visit& visit_;
    std::string path_;
    std::unordered_map<const std::byte*, std::string> shared_paths_;
    std::size_t depth_ = 0;
};

} // namespace

std::string to_text(const Value& value, std::size_t limit) { return Printer(limit, false).text_of(value); }

std::string to_key_text(const Value& value) { return Printer(std::string::npos, true).text_of(value); }

void for_each_leaf(const Value& root, const std::function<void(std::string_view, std::string_view)>& visit) {
    LeafLister(visit).list(root);
}

} // namespace tickreel
