#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

Fixture short_tab(const std::string& stem, Bytes tab, std::size_t alignment) {
  Members members = usual_members();
  members.erase(members.begin() + 1);
  const std::string scheme = alignment == 0x800 ? "just-cause-2" : "avalanche";
  Bytes arc;
  for (const Member& member : members) {
    tab.u32(hash_of(scheme, member.name))
        .u32(arc.align(alignment).size())
        .u32(plain(member).size());
    arc.text(plain(member));
  }
  return {stem + ".tab", scheme, tab.all, members, {}, {{stem + ".arc", arc.all}}};
}

// Three rows of 20 bytes and their header would also pass for rows of 12.
Fixture long_tab() {
  Members members = usual_members();
  members.pop_back();
  const std::string story = plain(members[1]);
  const std::string first = deflated(story.substr(0, 5000), 15);
  const std::string second = deflated(story.substr(5000), 15);
  Bytes tab = Bytes().text("TAB").u8(0).u16(2).u16(1).u32(0x1000).u32(0).u32(5000).u32(5000).u32(4);
  tab.u64(~0ULL).u32(first.size()).u32(5000).u32(second.size()).u32(story.size() - 5000).u64(~0ULL);
  std::string arc;
  const auto row = [&](const Member& member, const std::string& stored, int block, int method) {
    tab.u32(hash_of("avalanche", member.name)).u32(arc.size()).u32(stored.size());
    tab.u32(plain(member).size()).u16(block).u8(method).u8(method == 0 ? 0 : 1);
    arc += stored;
  };
  row(members[0], plain(members[0]), 0, 0);
  row(members[1], first + second, 1, 1);
  row(members[2], oodle_packed(plain(members[2])), 0, 4);
  return {"jc4.tab", "avalanche", tab.all, members, {}, {{"jc4.arc", arc}}};
}

// Its second member is packed in two chunks.
Fixture mad_max_tab() {
  const Members members = {{"ui/a.txt", "plain"},
                           {"ui/b.txt", std::string(300, 'b') + std::string(200, 'c')}};
  const std::string first = deflated(std::string(300, 'b'), -15);
  const std::string packed = first + deflated(std::string(200, 'c'), -15);
  Bytes tab = Bytes()
                  .u32(0x800)
                  .u32(1)
                  .u32(hash_of("mad-max", "b.txt"))
                  .u32(2)
                  .u32(0)
                  .u32(0)
                  .u32(300)
                  .u32(first.size());
  tab.u32(hash_of("mad-max", "a.txt"))
      .u32(0)
      .u32(5)
      .u32(5)
      .u32(hash_of("mad-max", "b.txt"))
      .u32(0x800)
      .u32(packed.size())
      .u32(500);
  return {"max.tab", "mad-max", tab.all,
          members,   {},        {{"max.arc", Bytes().text("plain").align(0x800).text(packed).all}}};
}

}  // namespace

std::vector<Fixture> tab_fixtures() {
  return {short_tab("jc2", Bytes{std::endian::big}.u32(0x800), 0x800),
          short_tab("jc3", Bytes().text("TAB").u8(0).u16(2).u16(1).u32(0x1000), 16), long_tab(),
          mad_max_tab()};
}

}  // namespace unhash::test
