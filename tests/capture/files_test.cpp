#include "shim/support/files.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/stat.h>
#endif

#include "shim/capture/snapshot_file.hpp"
#include "shim/capture/stereo_file.hpp"
#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

class Files : public testing::Test {
protected:
    [[nodiscard]] auto file_count() const {
        return std::distance(std::filesystem::directory_iterator(folder / ""), {});
    }
    static auto fails_with(const char* cause) {
        return testing::ThrowsMessage<std::runtime_error>(HasSubstr(cause));
    }

    TemporaryFolder folder;
};

TEST_F(Files, AWriteReplacesTheFileAndLeavesNothingElse) {
    const std::string bytes("line\n\0\x1a", 7);
    write_atomically(folder.write("file", "a longer text than the new one"), bytes);
    EXPECT_EQ(read_file(folder / "file"), bytes);
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, ABadSnapshotPathIsRefusedWithItsCause) {
    folder.write("folder.png/file", "");
    EXPECT_THAT([&] { check_snapshot_path(folder / "a.gif"); }, fails_with(".jps or .mpo"));
    EXPECT_THAT([&] { check_snapshot_path(folder / "no/a.png"); }, fails_with("No such file"));
    EXPECT_THAT([&] { check_snapshot_path(folder / "folder.png"); }, fails_with("Is a directory"));
    EXPECT_THAT(
        [&] {
            save_pair(folder / "a.png", Bitmap({2, 2}).view(), Bitmap({2, 3}).view());
        },
        fails_with("the right is 2 x 3"));
    check_snapshot_path(folder / "Good.MPO");
    EXPECT_EQ(file_count(), 1);
}

#ifndef _WIN32
TEST_F(Files, ALinkIsFollowedAndPermissionsAreKept) {
    using std::filesystem::perms;
    std::filesystem::create_symlink("file", folder / "link");
    write_atomically(folder / "link", "first");
    std::filesystem::permissions(folder / "file", perms::owner_all);
    write_atomically(folder / "link", "second");
    EXPECT_EQ(read_file(folder / "file"), "second");
    EXPECT_EQ(std::filesystem::status(folder / "file").permissions(), perms::owner_all);

    std::filesystem::create_symlink("loop", folder / "loop");
    mkfifo((folder / "pipe").c_str(), 0600);
    EXPECT_THAT([&] { write_atomically(folder / "loop", ""); }, fails_with("symbolic links"));
    EXPECT_THAT([&] { write_atomically(folder / "pipe", ""); }, fails_with("not a regular file"));
}

TEST_F(Files, AWriteThatDoesNotFitKeepsTheOldFile) {
    const std::string file = folder.write("file", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{1 << 20, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THAT([&] { write_atomically(file, std::string(2 << 20, 'x')); }, fails_with("large"));
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(file_count(), 1);
}
#endif

}  // namespace
}  // namespace stereoshim::test
