#pragma once

#include <limits>
#include <optional>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace stereoshim {

/// What we know of one command, one primitive, or one segment of a display list.
struct Content {
    enum class Kind {
        nothing,  ///< At most vertices and their attributes, which go with any other kind.
        state,
        geometry,
        pixels,
        part_primitive,  ///< A glBegin without its glEnd, or the reverse.
        unknown,         ///< A list that we did not see compiled, or did not sort.
    };
    enum Attribute : unsigned { color = 1, normal = 2, texture = 4, material = 8, other = 16 };

    Kind kind = Kind::nothing;
    std::optional<unsigned> mode{};  ///< As in glBegin, if all its primitives are known to have it.
    bool has_vertices = false;
    bool has_hidden_vertices = false;  ///< In arrays or evaluators, and so not within the bounds.
    bool has_z = false;                ///< Some vertex was given three coordinates.
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};
    unsigned preset = 0;   ///< Attributes that are set before the first vertex.
    unsigned leaking = 0;  ///< Those that a second pass would inherit from the first.
    unsigned touched = 0;  ///< All that are set.

    static Content of_arrays(std::optional<unsigned> mode = {}) {
        Content content{Kind::geometry, mode};
        content.has_vertices = content.has_hidden_vertices = true;
        return content;
    }

    [[nodiscard]] bool draws() const { return kind != Kind::nothing && kind != Kind::state; }
    [[nodiscard]] bool has_bounds() const { return has_vertices && !has_hidden_vertices; }

    void add_vertex(const glm::vec3& vertex, bool with_z) {
        has_vertices = true;
        has_z |= with_z;
        low = glm::min(low, vertex);
        high = glm::max(high, vertex);
    }

    void add_hidden_vertex() {
        has_vertices = has_hidden_vertices = has_z = true;
        leaking |= other;
    }

    void add_attribute(Attribute attribute) {
        touched |= attribute;
        // Materials and the others have many parts, and one does not overwrite another.
        if (!has_vertices) preset |= attribute & (color | normal | texture);
        if (has_vertices) leaking |= attribute & ~preset;
    }

    void add_primitive(const Content& next) {
        leaking |= next.touched & ~preset;
        if (mode != next.mode) mode.reset();
        add(next);
    }

    /// Appends a command of the same kind, which does not use the current attributes.
    void add(const Content& command) {
        if (command.has_hidden_vertices) {
            add_hidden_vertex();
        } else if (command.has_vertices) {
            add_vertex(command.low, command.has_z);
            add_vertex(command.high, command.has_z);
        }
    }
};

}  // namespace stereoshim
