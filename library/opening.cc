// The functions of unhash.h that need no game, or that open and steer one.

#include "library/boundary.h"
#include "library/key_number.h"

using namespace unhash;

const char* unhash_version() {
  return UNHASH_VERSION;
}

unhash_status unhash_hash(const char* name, const char* scheme, unhash_key* key) {
  return reply_with([&] {
    const Scheme loaded = load_scheme(required(scheme, "scheme"));
    *required(key, "key") = number_of(loaded, loaded.key(required(name, "name")));
    return "";
  });
}

unhash_status unhash_open(const char* path, const char* options, unhash_game** game) {
  return reply_with([&] {
    *required(game, "game") = nullptr;
    if (*required(path, "path") == '\0') throw UsageError("`path` is empty");
    *game = new unhash_game(path, {options, {"create", "wait", "device", "threads", "memory"}});
    return "";
  });
}

void unhash_close(unhash_game* game) {
  delete game;
}

void unhash_listen(unhash_game* game, unhash_listener listener, void* user) {
  static_assert(int(Event::Kind::progress) == UNHASH_PROGRESS &&
                int(Event::Kind::note) == UNHASH_NOTE &&
                int(Event::Kind::warning) == UNHASH_WARNING);
  if (game == nullptr) return;
  game->listen([=](const Event& event) {
    const unhash_event told = {static_cast<unhash_event_kind>(event.kind), event.text.c_str(),
                               event.seconds, event.share_done};
    if (listener != nullptr) listener(user, &told);
  });
}

void unhash_cancel(unhash_game* game) {
  if (game != nullptr) game->cancel();
}
