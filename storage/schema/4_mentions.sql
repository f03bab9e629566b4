-- What the game's files mention, and what the search has made of it. docs/reading.md explains both.

-- Each reading of a file. The last of a path whose origin stands is the one that counts.
CREATE TABLE read_files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  origin INTEGER NOT NULL REFERENCES origins ON DELETE CASCADE,
  path TEXT NOT NULL,
  digest INTEGER NOT NULL,   -- of its members' keys and bytes
  companions TEXT NOT NULL,  -- the other files that its members lie in, one a line
  stamp TEXT NOT NULL        -- the sizes and times of all those; empty if it must be read again
) STRICT;
CREATE INDEX read_files_by_path ON read_files (path);
CREATE INDEX read_files_by_origin ON read_files (origin);

CREATE VIEW current_files AS
SELECT f.*, o.source FROM read_files f JOIN origins o ON o.id = f.origin
WHERE f.id = (SELECT max(g.id) FROM read_files g JOIN origins p ON p.id = g.origin
              WHERE g.path = f.path AND p.stands);

-- Members with the same bytes share a list, in all files and all readings.
CREATE TABLE mention_lists (
  fingerprint INTEGER PRIMARY KEY,
  mentions BLOB NOT NULL  -- packed as ingest/references/mention.cc says
) STRICT;

CREATE TABLE referrers (
  file INTEGER NOT NULL REFERENCES read_files ON DELETE CASCADE,
  position INTEGER NOT NULL,
  hash INTEGER,  -- NULL for a loose file
  hash_rest INTEGER,
  kind TEXT NOT NULL,
  fingerprint INTEGER NOT NULL,
  PRIMARY KEY (file, position)
) STRICT, WITHOUT ROWID;

-- The keys that an archive's table says a member refers to.
CREATE TABLE table_references (
  file INTEGER NOT NULL REFERENCES read_files ON DELETE CASCADE,
  hash INTEGER NOT NULL,
  hash_rest INTEGER NOT NULL,
  to_hash INTEGER NOT NULL,
  to_rest INTEGER NOT NULL,
  PRIMARY KEY (hash, hash_rest, to_hash, to_rest, file)
) STRICT, WITHOUT ROWID;
CREATE INDEX table_references_by_key ON table_references (to_hash, to_rest);

-- The next three quote mentions, so each row goes with the file that it quotes.

-- The mention and the rule that gave a name.
CREATE TABLE derivations (
  target INTEGER NOT NULL REFERENCES keys ON DELETE CASCADE,
  name TEXT NOT NULL COLLATE NOCASE,
  file INTEGER NOT NULL REFERENCES read_files ON DELETE CASCADE,
  position INTEGER NOT NULL,  -- of the referrer
  mention TEXT NOT NULL,
  rule TEXT NOT NULL,
  is_certain INTEGER NOT NULL,  -- 1 if chance cannot explain the match
  PRIMARY KEY (target, name)
) STRICT, WITHOUT ROWID;

-- The groups of mentions that look like files, and that no rule resolves.
CREATE TABLE unresolved_groups (
  file INTEGER NOT NULL REFERENCES read_files ON DELETE CASCADE,
  description TEXT NOT NULL,
  size INTEGER NOT NULL,
  example TEXT NOT NULL
) STRICT;

-- Targets whose own names are proved, behind a start of which only the hash is.
CREATE TABLE unplaced_files (
  target INTEGER PRIMARY KEY REFERENCES keys ON DELETE CASCADE,
  start TEXT NOT NULL,  -- its hash
  name TEXT NOT NULL,
  file INTEGER NOT NULL REFERENCES read_files ON DELETE CASCADE
) STRICT;

-- How far mentions have been resolved: the last name that rules were applied for, and what the last
-- exploration saw and how deep it went.
ALTER TABLE recovery ADD COLUMN resolved_name INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recovery ADD COLUMN explored_name INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recovery ADD COLUMN explored_target INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recovery ADD COLUMN explored_files INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recovery ADD COLUMN explored_depth REAL NOT NULL DEFAULT 0;

ALTER TABLE open_rounds RENAME TO old_rounds;
CREATE TABLE open_rounds (
  number INTEGER PRIMARY KEY,
  kind TEXT NOT NULL
    CHECK (kind IN ('deepen', 'follow up', 'catch up', 'expand', 'resolve', 'explore')),
  depth REAL NOT NULL,
  last_name INTEGER NOT NULL,
  last_target INTEGER NOT NULL
) STRICT;
INSERT INTO open_rounds SELECT * FROM old_rounds;
DROP TABLE old_rounds;
