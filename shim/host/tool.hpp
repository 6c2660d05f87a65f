#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// What our own programs need of the system, and the library must not do. Each platform defines it.
namespace stereoshim::tool {

/// This process's own, in UTF-8, less its name.
std::vector<std::string> arguments(int argc, char** argv);

/// Another program, whose standard input we write.
class Subprocess {
public:
    struct Outcome {
        bool has_succeeded = false;
        std::string errors;  ///< The start of what it wrote to stderr.
    };

    virtual ~Subprocess() = default;

    /// Waits until it has taken them. False if it takes no more.
    virtual bool write(std::string_view bytes) = 0;
    /// Ends its input, and waits for it. Call it once.
    virtual Outcome finish() = 0;

protected:
    static constexpr std::size_t longest_errors = 4096;
};

/// The first word is looked for on the PATH, and no shell reads any. Throws std::system_error.
std::unique_ptr<Subprocess> start(const std::vector<std::string>& words);

}  // namespace stereoshim::tool
