#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "ingest/archives/codecs.h"
#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

Archive opened(const ByteRange& file, const ArchiveOptions& options = {}) {
  std::optional<Archive> archive = open_archive(file, options);
  if (!archive) throw std::runtime_error(file.name() + " was not recognised");
  return std::move(*archive);
}

std::string member_of(const Archive& archive, const ArchiveEntry& entry,
                      std::string_view name = "") {
  std::string bytes;
  archive.read(entry, name, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void expect_members(const Archive& archive, const Fixture& fixture) {
  EXPECT_EQ(archive.entries.size(), fixture.members.size());
  for (const Member& member : fixture.members) {
    const Scheme scheme = load_scheme(member.scheme.empty() ? fixture.scheme : member.scheme);
    const auto entry = std::ranges::find_if(archive.entries, [&](const ArchiveEntry& one) {
      return one.key == scheme.key(member.name) && one.ending == member.ending;
    });
    ASSERT_NE(entry, archive.entries.end()) << member.name;
    EXPECT_EQ(entry->scheme, scheme.name);
    if (member.contents) {
      EXPECT_EQ(member_of(archive, *entry, member.name), member.contents);
    }
  }
}

TEST(Readers, GiveTheEntriesContentsAndNamesOfEveryVariant) {
  const Sandbox sandbox;
  for (const Fixture& fixture : all_fixtures()) {
    SCOPED_TRACE(fixture.file);
    try {
      const ArchiveOptions options = fixture.write_to(sandbox);
      const Archive archive = opened(ByteRange(sandbox.path(fixture.file)), options);
      expect_members(archive, fixture);
      EXPECT_THAT(archive.names, testing::UnorderedElementsAreArray(fixture.names));
      EXPECT_EQ(archive.warnings.size(), fixture.warning.empty() ? 0 : 1)
          << testing::PrintToString(archive.warnings);
      EXPECT_THAT(archive.warnings, testing::Each(HasSubstr(fixture.warning)));
    } catch (const InputError& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

TEST(Readers, RecogniseAnArchiveInAWalkWhateverItIsCalled) {
  const Sandbox sandbox;
  for (const Fixture& fixture : all_fixtures()) {
    // Their names are all that marks these.
    if (std::set<std::string>{"cache.idx255", "jc2.tab", "max.tab", "kh.hed", "bundles.nxa"}
            .contains(fixture.file))
      continue;
    ArchiveOptions options = fixture.write_to(sandbox);
    options.walking = true;
    EXPECT_EQ(opened(ByteRange(fixture.file + ".dat", fixture.bytes), options).entries.size(),
              fixture.members.size());
  }
}

TEST(Readers, FindNoArchiveInOtherFiles) {
  std::vector<std::string> others = {"",
                                     "BK",
                                     "SARCOPHAGUS\nFAT2\n",
                                     "FAT32\nTAFS\n",
                                     "deadbeef\n01234567\n",
                                     std::string(4000, '\0'),
                                     std::string(26, '\0')};
  for (unsigned seed = 0; seed < 300; ++seed) {
    others.push_back(random_bytes(seed * 4, seed));
    Bytes small_numbers;
    for (const char c : random_bytes(5 + seed % 20, seed))
      small_numbers.u32(c & (seed % 2 == 0 ? 1 : 12));
    others.push_back(small_numbers.all);
  }
  for (const std::string& bytes : others) {
    for (const char* name : {"other.bin", "other.dat"}) {
      EXPECT_FALSE(open_archive(ByteRange(name, bytes), {.walking = true})) << printable(bytes);
    }
  }
  EXPECT_FALSE(open_archive(ByteRange("hashes.bin", "deadbeef\n01234567\n"), {"sine-mora"}));
}

// A stump either fails with its place, or is an archive whose members read or fail likewise.
// Returns whether it passed for a whole one.
bool passes_for_whole(const ByteRange& file, const ArchiveOptions& options,
                      const std::string& name) {
  try {
    const auto archive = open_archive(file, options);
    if (!archive) return false;
    for (const ArchiveEntry& entry : archive->entries) {
      if (entry.has_contents()) member_of(*archive, entry);
    }
    return archive->warnings.empty();
  } catch (const InputError& error) {
    EXPECT_THAT(error.what(), AllOf(HasSubstr(name), HasSubstr("offset"))) << file.size();
    return false;
  }
}

TEST(Readers, SurviveTruncationAtEveryLength) {
  const Sandbox sandbox;
  for (const Fixture& fixture : all_fixtures()) {
    const ArchiveOptions options = fixture.write_to(sandbox);
    const ByteRange whole(sandbox.path(fixture.file), fixture.bytes);
    const std::string stem = fixture.file.substr(0, fixture.file.find('.'));
    std::size_t accepted = 0;
    for (std::size_t length = 0; length < whole.size() && !HasFailure(); ++length)
      accepted += passes_for_whole(whole.part(0, length, ""), options, stem) ? 1 : 0;
    // Few cuts go unnoticed: those between records, or in a checksum.
    EXPECT_LE(accepted, 40) << fixture.file;
  }
}

TEST(Readers, NoticeEveryCutInAFileOfContents) {
  const Sandbox sandbox;
  for (const Fixture& fixture : all_fixtures()) {
    const ArchiveOptions options = fixture.write_to(sandbox);
    for (const auto& [name, bytes] : fixture.companions) {
      // In these formats some bytes at the end are never read.
      const bool is_padded =
          fixture.scheme == "sqpack" || fixture.scheme == "sqpack-path" || fixture.scheme == "js5";
      const ByteRange whole(sandbox.path(name), bytes);
      for (std::size_t length = 0;
           length < bytes.size() && !name.ends_with(".pem") && !HasFailure(); ++length) {
        const ByteRange file(sandbox.path(fixture.file), fixture.bytes);
        file.put_beside(whole.part(0, length, ""));
        EXPECT_TRUE(!passes_for_whole(file, options, name) || is_padded) << name << ' ' << length;
      }
    }
  }
}

TEST(Readers, RefuseByNameWhatTheyDoNotKnow) {
  const auto expect_refusal = [](const std::string& file, std::size_t offset, std::uint64_t value,
                                 std::size_t size, const std::string& message) {
    const ByteRange changed(file, patched(fixture_named(file).bytes, offset, value, size));
    EXPECT_THAT([&] { opened(changed); }, ThrowsMessage<InputError>(HasSubstr(file + message)));
  };
  expect_refusal("v4.pak", 6, 0x180, 2, ": offset 6: the PAK has flags that are not known: 0x180");
  expect_refusal("small.qar", 24, 2 ^ 0x41441043, 4,
                 ": offset 24: QAR 2 is not a supported version");
  expect_refusal("dunia11.fat", 7, 0x80, 1, ": offset 4: the FAT table is encrypted");
  expect_refusal("jc4.tab", 4, 3, 2, ": offset 4: this is not a known version");
  expect_refusal("xbox.bsa", 4, 106, 4, ": offset 4: BSA 106 is not a known version");
  expect_refusal("xbox.bsa", 8, 40, 4, ": offset 8: the header has the wrong size");
  expect_refusal("v1.ba2", 38, 24, 2, ": offset 38: a row's head has the wrong size");
  expect_refusal("v1.ba2", 56, 0, 4, ": offset 56: a chunk's row lacks its end mark");
  expect_refusal("art.uop", 32, 28, 8, ": offset 40: the blocks run in a circle");
}

TEST(Readers, RefuseRowsThatCouldMeanOtherBytes) {
  // Rows of 16 bytes after a word of zero, which also fill rows of 12.
  Bytes tab = Bytes().u32(0x800).u32(0);
  for (int row = 0; row < 2; ++row) tab.u32(0x9E3779B9 + row).u32(0x801 * row).u32(100).u32(300);
  EXPECT_THROW(opened(ByteRange("a.tab", tab.all)), InputError);

  // The third row of a .tiger keeps the archive's id, and gets the sub-id of another language.
  const std::string tiger = fixture_named("big5.000.tiger").bytes;
  const Archive archive = opened(ByteRange("big5.000.tiger", patched(tiger, 56 + 64 + 27, 1, 1)));
  EXPECT_THAT([&] { member_of(archive, archive.entries.at(2)); },
              ThrowsMessage<InputError>(HasSubstr("lie in another archive")));
}

TEST(Codecs, UnpackAStreamOfUnknownSizeAndFindItsEnd) {
  const std::string text = random_bytes(70'000, 1) + std::string(200'000, 'a');
  for (const auto& [codec, packed] : {std::pair(Codec::deflate, deflated(text, -15)),
                                      {Codec::zlib, deflated(text, 15)},
                                      {Codec::gzip, deflated(text, 31)},
                                      {Codec::zstd, zstd_packed(text)},
                                      {Codec::bzip2, bzip2_packed(text)},
                                      {Codec::lz4_frame, lz4_frame(text)}}) {
    const ByteRange twice("a", packed + packed);
    const UnpackedStream all = unpack_stream(codec, twice, text.size());
    EXPECT_TRUE(all.whole && all.bytes == text);
    EXPECT_EQ(all.used, packed.size());
    const UnpackedStream head = unpack_stream(codec, twice, 1000);
    EXPECT_TRUE(!head.whole && head.bytes == text.substr(0, 1000));
    EXPECT_FALSE(unpack_stream(codec, twice.part(0, packed.size() - 1, ""), 1 << 20).whole);
    EXPECT_FALSE(unpack_stream(codec, ByteRange("a", std::string(99, '\xFF')), 1 << 20).whole);
  }
}

TEST(Readers, KeepNoIdOfAWwiseObjectThatDoesNotAddUp) {
  const Fixture& bank = fixture_named("recent.bnk");
  // An action that sets a state becomes one that has no settings, and then one that does not exist.
  const std::size_t type = bank.bytes.find(Bytes().u32(hash_of("wwise", "set group")).all) - 8;
  for (const int action : {0x10, 0x7F}) {
    const Archive archive = opened(ByteRange(bank.file, patched(bank.bytes, type, action, 1)));
    EXPECT_EQ(archive.entries.size(), bank.members.size() - 2);
    EXPECT_THAT(archive.warnings,
                testing::ElementsAre(HasSubstr("without the ids inside 1 object")));
  }
}

TEST(Readers, ReachAPakChunkPastFourGigabytes) {
  const Sandbox sandbox;
  const Fixture& pak = fixture_named("chunked.pak");
  const std::uint64_t shift = std::uint64_t{3} << 32;
  const std::string index =
      patched(patched(pak.bytes, 76, u32_at(pak.bytes, 76) | 3), 84, u32_at(pak.bytes, 84) | 3);
  const std::string path = sandbox.write(pak.file, index.substr(0, 88));
  std::filesystem::resize_file(path, shift);
  std::ofstream(path, std::ios::app | std::ios::binary) << pak.bytes;
  expect_members(opened(ByteRange(path)), pak);
}

TEST(Readers, NameThePlaceWhereAFileWithNoMagicEnds) {
  const std::string cut = sine_mora_archive(usual_members()).substr(0, 50);
  const auto message = ThrowsMessage<InputError>(
      HasSubstr("cut: offset 20: truncated or damaged: a Sine Mora member needs 64 bytes"));
  EXPECT_THAT([&] { open_archive(ByteRange("cut", cut)); }, message);
  EXPECT_THAT([&] { open_archive(ByteRange("cut", patched(cut, 8, 0x12345678)), {"sine-mora"}); },
              message);
}

TEST(Readers, RefuseWhatIsPastALimit) {
  const auto past_limit = ThrowsMessage<InputError>(HasSubstr("past the limit"));
  const auto with = [](const std::string& file, std::size_t offset, std::uint64_t value) {
    return opened(ByteRange(file, patched(fixture_named(file).bytes, offset, value)));
  };
  EXPECT_THAT([&] { with("v3.wad", 268, 4'000'001); }, past_limit);
  EXPECT_THAT([&] { with("v4.pak", 8, 0xFFFFFFFF); }, past_limit);
  EXPECT_THAT([&] { with("third_1.bhd", 16, 0xFFFFFFFF); }, past_limit);
  EXPECT_THAT([&] { with("packed.mpq", 0x18, 1 << 27); }, past_limit);
  EXPECT_THAT([&] { with("small.qar", 8, 0x7FFFFFFF); }, past_limit);
  for (const auto& [file, offset] :
       std::map<std::string, std::size_t>{{"ue5.utoc", 24},
                                          {"chunk0.rpkg", 13},
                                          {"0123456789abcdef.patch_0", 8},
                                          {"bundles.nxa", 8},
                                          {"jc4.tab", 24},
                                          {"fighter.prc", 8},
                                          {"wiiu.szs", 4},
                                          {"xbox.bsa", 20},
                                          {"v1.ba2", 12},
                                          {"dunia10.fat", 20},
                                          {"big4.000.tiger", 12},
                                          {"art.uop", 28}}) {
    EXPECT_THAT(std::bind_front(with, file, offset, 0x78787878), past_limit) << file;
  }
  const Archive huge = with("v4.pak", 16 + 28, 5);
  EXPECT_THAT([&] { member_of(huge, huge.entries[0]); }, past_limit);
  const Archive understated = with("v2.wad", 104 + 32 + 16, 100);
  EXPECT_THAT([&] { member_of(understated, understated.entries[1]); },
              ThrowsMessage<InputError>(HasSubstr("unpacks to over 100 bytes")));
}

TEST(Readers, ReachAMemberFiftyGigabytesIn) {
  const Sandbox sandbox;
  const Member member = {"far.txt", "a long way"};
  const std::uint64_t offset = 50'000'000'000;
  const std::string path = sandbox.write("sparse.mpq", mpq_with_packed_tables(member, offset));
  std::filesystem::resize_file(path, offset);
  std::ofstream(path, std::ios::app) << "a long way";
  const Archive archive = opened(ByteRange(path));
  ASSERT_EQ(archive.entries.size(), 1);
  EXPECT_EQ(archive.entries[0].offset, offset);
  EXPECT_EQ(archive.entries[0].detail, "locale 0409");
  EXPECT_EQ(member_of(archive, archive.entries[0]), member.contents);
}

TEST(Readers, RecoverTheKeyOfAnUnnamedMpqMember) {
  const Member story = usual_members()[1];
  const Archive archive =
      opened(ByteRange("a.mpq", storm_archive(1, {story}, 0x30200, 0x02, false)));
  EXPECT_EQ(member_of(archive, archive.entries.at(0)), story.contents);
}

TEST(Readers, LeaveTheSchemeOfAMixOpenUnlessItIsTold) {
  const ByteRange file("old.mix", fixture_named("old.mix").bytes);
  EXPECT_THAT(opened(file).possible_schemes, testing::ElementsAre("mix-classic", "mix-crc"));
  const Archive told = opened(file, {"mix-crc"});
  EXPECT_TRUE(told.possible_schemes.empty());
  EXPECT_EQ(told.entries[0].scheme, "mix-crc");
}

TEST(Readers, AskForTheKeyOfAWrappedIndex) {
  const Sandbox sandbox;
  fixture_named("wrapped.bhd").write_to(sandbox);
  const ByteRange file(sandbox.path("wrapped.bhd"));
  EXPECT_THAT([&] { opened(file); }, ThrowsMessage<InputError>(HasSubstr("the `key` option")));
  EXPECT_EQ(opened(file, {.keys = {sandbox.path()}}).entries.size(), 4);
  EXPECT_THAT([&] { opened(file, {.keys = {sandbox.write("bad", "key")}}); },
              ThrowsMessage<InputError>(HasSubstr("bad: not an RSA public key")));
  const ByteRange other("other.bhd", random_bytes(512, 1));
  EXPECT_THAT([&] { opened(other, {.keys = {sandbox.path()}}); },
              ThrowsMessage<InputError>(HasSubstr("no key given")));
}

std::vector<std::vector<std::string>> rows_of(const std::filesystem::path& table) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line : lines_of(read_file(table, 1 << 20))) {
    const auto cells = split(line, '\t');
    rows.emplace_back(cells.begin(), cells.end());
  }
  return {rows.begin() + 1, rows.end()};
}

TEST(Readers, GiveExactlyTheEntriesOfEveryRealSample) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::set<std::string> listed_kinds = {"bank", "event", "bus"};
  for (const auto& sample : rows_of(shared_path("archives/MANIFEST.tsv"))) {
    if (sample[1].empty()) continue;
    SCOPED_TRACE(sample[0]);
    const std::string path = shared_path("archives/" + sample[0]).string();
    const Archive archive = opened(
        ByteRange(path),
        {sample[4].starts_with("--scheme") ? sample[1] : "", {shared_path("archives/bhd5")}});
    EXPECT_THAT(archive.warnings, testing::IsEmpty());
    std::multiset<std::string> found;
    for (const ArchiveEntry& entry : archive.entries) {
      if (sample[1] == "wwise" && !listed_kinds.contains(entry.detail)) continue;
      const auto size = sample[1] == "bhd5-32" ? entry.stored_size : entry.size;
      found.insert(
          fmt::format("{} {} {} {}", entry.scheme, load_scheme(entry.scheme).format(entry.key),
                      entry.offset.value_or(0), size ? std::to_string(*size) : entry.detail));
      if (entry.size && sample[1] != "bhd5-32" && sample[1] != "cyberpunk") {
        EXPECT_EQ(member_of(archive, entry).size(), entry.size);
      }
    }
    std::multiset<std::string> listed;
    for (const auto& row :
         sample[2] == "0" ? decltype(rows_of(path))() : rows_of(path + ".names.tsv")) {
      listed.insert(fmt::format("{} {} {} {}", sample[1], row[0], row[1], row[2]));
    }
    EXPECT_EQ(found, listed);
  }
}

// As the lists of the samples write it.
std::string joined_hash(const ArchiveEntry& entry) {
  std::string text = load_scheme(entry.scheme).format(entry.key);
  std::erase(text, ' ');
  return entry.scheme == "glacier" ? "00" + text : text;
}

// A list has no references and no part in another file, and counts no header that is added.
TEST(Readers, GiveExactlyTheEntriesOfEveryLaterSample) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& sample : rows_of(shared_path("archives-2/MANIFEST.tsv"))) {
    if (sample[1].empty()) continue;
    SCOPED_TRACE(sample[0]);
    const std::string path = shared_path("archives-2/" + sample[0]).string();
    const Archive archive = opened(ByteRange(path), {.walking = true});
    std::multiset<std::string> found;
    for (const ArchiveEntry& entry : archive.entries) {
      if (entry.detail == "reference" || entry.detail == "gpu_resources") continue;
      const std::uint64_t added = sample[0] == "ba2/dx10.ba2" ? 148 : 0;
      const std::string size = sample[1] == "bsa" ? std::to_string(member_of(archive, entry).size())
                               : entry.size       ? std::to_string(*entry.size - added)
                                                  : entry.detail;
      found.insert(fmt::format("{} {} {} {}", entry.scheme, joined_hash(entry),
                               entry.offset.value_or(0), size));
    }
    std::multiset<std::string> listed;
    for (const auto& row : rows_of(path + ".names.tsv"))
      listed.insert(fmt::format("{} {} {} {}", sample[1], row[0], row[1], row[2]));
    EXPECT_EQ(found, listed);
  }
}

TEST(Readers, SurviveTruncationOfSmallRealSamples) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name :
       {"qar/compressed.dat", "iostore/v10.utoc", "prc/vl.prc", "ba2/nameless.ba2",
        "tab/test0_legacy.tab", "sarc/ActorObserverByActorTagTag.sarc", "bsa/v104_xbox.bsa"}) {
    const std::filesystem::path path = shared_path("archives-2") / name;
    const ByteRange whole(path);
    for (std::size_t length = 0; length < whole.size() && !HasFailure(); ++length)
      passes_for_whole(whole.part(0, length, ""), {}, path.stem().string());
  }
}

}  // namespace
}  // namespace unhash::test
