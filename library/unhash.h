/* The C interface of unhash, which recovers the hashed file names of games. docs/library.md is its
 * manual.
 *
 * - All text is UTF-8 and ends with a zero byte. A name may hold other bytes too.
 * - A list of names is one text, with a name on each line.
 * - `options` is a JSON object such as {"effort": 1}, or NULL for the defaults.
 * - Any thread may call any function. The calls that change one game take turns.
 * - A callback runs on the thread that made the call. It may look names up, and cancel. */
#ifndef UNHASH_H
#define UNHASH_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef UNHASH_BUILDS_DLL
#define UNHASH_API __declspec(dllexport)
#else
#define UNHASH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* These are also the program's exit codes. A call that fails changes nothing, but a search keeps
 * what it had found. */
typedef enum unhash_status {
  UNHASH_OK = 0,
  UNHASH_USAGE_ERROR = 2,     /* An argument or an option is wrong. */
  UNHASH_INPUT_ERROR = 3,     /* An input is unreadable, malformed or past a limit. */
  UNHASH_STORAGE_ERROR = 4,   /* The database cannot be read or written. */
  UNHASH_BUSY = 5,            /* Another process is writing to the database. */
  UNHASH_DEVICE_ERROR = 6,    /* The GPU is missing, or has failed. */
  UNHASH_INTERNAL_ERROR = 70, /* Memory ran out, or unhash has a bug. */
  UNHASH_CANCELLED = 130
} unhash_status;

/* What this thread's last call that returned a status has to tell: its result, or after a failure
 * the message. It is valid until that thread's next such call. */
UNHASH_API const char* unhash_reply(void);

UNHASH_API const char* unhash_version(void);

/* The digits that `unhash hash` prints, as one number. Most schemes leave `high` at 0. */
typedef struct unhash_key {
  uint64_t low;
  uint64_t high;
} unhash_key;

/* `scheme` is the name of a built-in scheme, or a TOML file. */
UNHASH_API unhash_status unhash_hash(const char* name, const char* scheme, unhash_key* key);

/* ---- A game's database */

typedef struct unhash_game unhash_game;

/* Options: create, wait, device, threads, memory. After a failure, `*game` is NULL. */
UNHASH_API unhash_status unhash_open(const char* path, const char* options, unhash_game** game);
/* No other call on the game may be at work. */
UNHASH_API void unhash_close(unhash_game* game);

typedef enum unhash_event_kind { UNHASH_PROGRESS, UNHASH_NOTE, UNHASH_WARNING } unhash_event_kind;

typedef struct unhash_event {
  unhash_event_kind kind;
  const char* text;  /* For a person. */
  double seconds;    /* Progress only: how long the step has run. */
  double share_done; /* Progress only: from 0 to 1, where that is known. */
} unhash_event;

typedef void (*unhash_listener)(void* user, const unhash_event* event);

/* The calls that begin from now on tell their events to `listener`, which may be NULL. */
UNHASH_API void unhash_listen(unhash_game* game, unhash_listener listener, void* user);
/* Ends the calls that have begun. A search or a harvest keeps what it has and succeeds, and the
 * others return UNHASH_CANCELLED. A signal handler may call it. */
UNHASH_API void unhash_cancel(unhash_game* game);

/* ---- Giving hashes and names. Each of these replies with JSON that counts what changed. */

/* Options: scheme, source. */
UNHASH_API unhash_status unhash_add_keys(unhash_game* game, const unhash_key* keys, size_t count,
                                         const char* options);
/* Imports archives, hash lists and folders. Options: scheme, keys, layouts. */
UNHASH_API unhash_status unhash_import(unhash_game* game, const char* const* paths, size_t count,
                                       const char* options);
/* Makes names of what files, folders and archives mention. Options: keys, layouts, oodle, time. */
UNHASH_API unhash_status unhash_harvest(unhash_game* game, const char* const* paths, size_t count,
                                        const char* options);

typedef struct unhash_member {
  unhash_key key;
  const void* bytes;
  size_t size;
} unhash_member;

/* A source fills in its next item and returns 1, or returns 0 at its end, or -1 to cancel the call.
 * The item must stay valid until the source is called again. */
typedef int (*unhash_member_source)(void* user, unhash_member* member);
typedef int (*unhash_guess_source)(void* user, const char** names);

/* Imports and harvests an archive that the caller reads. Options: scheme, source. */
UNHASH_API unhash_status unhash_add_members(unhash_game* game, unhash_member_source next,
                                            void* user, const char* options);
/* Takes names that are known to be the game's. Options: source. */
UNHASH_API unhash_status unhash_learn(unhash_game* game, const char* names, const char* options);
/* Scores the guesses that match, and keeps nothing of the others. Options: source. */
UNHASH_API unhash_status unhash_guess(unhash_game* game, unhash_guess_source next, void* user,
                                      const char* options);
/* Each name must hash to a target. Options: family. */
UNHASH_API unhash_status unhash_accept(unhash_game* game, const char* names, const char* options);
UNHASH_API unhash_status unhash_reject(unhash_game* game, const char* names, const char* options);

/* ---- Searching. Each replies with what its command prints under --json. */

/* Options: effort, time, seed, archives, under, hints. */
UNHASH_API unhash_status unhash_recover(unhash_game* game, const char* options);
/* Options: words, scheme, time, archives, under. */
UNHASH_API unhash_status unhash_search(unhash_game* game, const char* pattern, const char* options);

/* ---- Reading. These wait for no other call. */

/* Replies with a line for each key: its known or recovered name, or else nothing. Options: scheme.
 */
UNHASH_API unhash_status unhash_look_up(unhash_game* game, const unhash_key* keys, size_t count,
                                        const char* options);
/* Replies with what `unhash export` prints. Options: format, status, scheme, unknown. */
UNHASH_API unhash_status unhash_export(unhash_game* game, const char* options);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
