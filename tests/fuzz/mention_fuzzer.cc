// The libFuzzer target of all that reads mentions: strings, streams, nested archives, stored lists,
// templates and respellings. Only a stored list may be refused.
#include <cstdlib>

#include "base/error.h"
#include "ingest/references/mention_reader.h"
#include "ingest/references/words.h"
#include "search/strategies/mentions/respelling.h"
#include "search/strategies/mentions/templates.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace unhash;
  MentionReader reader;
  reader.feed({data, size});
  const MentionList& list = reader.finish();
  std::size_t count = 0;
  for_each_mention(list.pack(), [&](const Mention& mention) {
    if (++count > 20) return;
    const std::string path = mentions::bare_path(mention.text);
    mentions::instances_of(path);
    mentions::for_each_respelling(path, {}, [](auto...) {});
    for_each_word(path, [](const std::string&) {});
  });
  if (count != list.size()) std::abort();
  try {
    for_each_mention({data, size}, [](const Mention&) {});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
