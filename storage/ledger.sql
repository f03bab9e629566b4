-- The record of work done, which lets a later run do only new work. docs/nightly.md explains it.
-- Fingerprints are 64-bit hashes of contents.

-- Sets of goals, packed. A goal is a target with the text that goes around a space's members.
CREATE TABLE goal_sets (
  fingerprint INTEGER PRIMARY KEY,
  goals BLOB NOT NULL
) STRICT;

-- Which goals each stretch of a space has met. A space's stretches do not overlap, and are written
-- afresh whenever it is used, so a higher id means a later use.
CREATE TABLE searched (
  id INTEGER PRIMARY KEY,
  space INTEGER NOT NULL,    -- a fingerprint
  by_hand INTEGER NOT NULL,  -- 1 for a user's pattern, which rounds must not crowd out
  start TEXT NOT NULL,       -- positions in hex, as they pass 64 bits
  stop TEXT NOT NULL,
  goal_set INTEGER NOT NULL
) STRICT;
CREATE INDEX searched_by_space ON searched (space);

-- Matches that wait for the rest of their round or search, to be weighed together.
CREATE TABLE pending_matches (
  pattern TEXT NOT NULL,  -- of the search; empty for the open round
  target INTEGER NOT NULL,
  name TEXT NOT NULL,
  task INTEGER NOT NULL,  -- the first to match it
  strategy TEXT NOT NULL,
  source TEXT NOT NULL,
  pattern_size REAL NOT NULL,
  PRIMARY KEY (pattern, target, name)
) STRICT, WITHOUT ROWID;
