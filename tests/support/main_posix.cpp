#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

// The tests are a program like any other, and meet the product as one: under the launcher.
int main(int argc, char** argv) {
    if (!std::getenv("STEREOSHIM_PROGRAM")) {
        std::vector<const char*> command{LAUNCHER, "run", "--config", "/dev/null", "--"};
        command.insert(command.end(), argv, argv + argc + 1);
        return execv(LAUNCHER, const_cast<char* const*>(command.data()));
    }
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
