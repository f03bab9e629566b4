/* Makes up a game of 40 tracks, gives unhash every other name, and asks it for one of the rest.
 * Usage: name-tracks DATABASE */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unhash.h>

enum { tracks = 40, longest_name = 32 };

static void check(unhash_status status) {
  if (status == UNHASH_OK) return;
  fprintf(stderr, "name-tracks: %s\n", unhash_reply());
  exit(status);
}

static void show(void* stream, const unhash_event* event) {
  if (event->kind != UNHASH_PROGRESS) fprintf(stream, "%s\n", event->text);
}

int main(int count, char** words) {
  if (count != 2) return UNHASH_USAGE_ERROR;

  unhash_key keys[tracks];
  char known[tracks * longest_name] = "";
  for (int i = 0; i < tracks; ++i) {
    char name[longest_name];
    snprintf(name, sizeof name, "music/track_%02d.ogg", i);
    check(unhash_hash(name, "riot-wad", &keys[i]));
    if (i % 2 == 0) strcat(strcat(known, name), "\n");
  }

  unhash_game* game = NULL;
  check(unhash_open(words[1], NULL, &game));
  unhash_listen(game, show, stderr);
  check(unhash_add_keys(game, keys, tracks, "{\"scheme\": \"riot-wad\"}"));
  check(unhash_learn(game, known, NULL));
  check(unhash_recover(game, "{\"effort\": 1}"));
  check(unhash_look_up(game, &keys[7], 1, NULL));
  fputs(unhash_reply(), stdout);
  unhash_close(game);
  return 0;
}
