-- What each source, person and search said is stored once, as a fact. The columns marked "derived"
-- follow from the facts that stand, and views under the old tables' names show those facts alone.

DROP VIEW names;
DROP TRIGGER keep_former_name;

---- Runs and origins

ALTER TABLE runs RENAME COLUMN journalled TO reversible;
ALTER TABLE runs ADD COLUMN subject INTEGER;  -- the run that an undo or a redo switched
UPDATE runs SET subject = (SELECT id FROM runs undone WHERE undone_by = runs.id);
-- Earlier releases deleted what they undid.
UPDATE runs SET reversible = 0 WHERE undone_by NOT NULL;

ALTER TABLE origins ADD COLUMN path TEXT;                          -- of the file that was read
ALTER TABLE origins ADD COLUMN stands INTEGER NOT NULL DEFAULT 1;  -- derived
CREATE INDEX origins_by_source ON origins (source);

-- The rows that an origin gives, as ranges of ids, so that a list which is read again or has grown
-- costs only what is new in it.
CREATE TABLE citations (
  origin INTEGER NOT NULL REFERENCES origins ON DELETE CASCADE,
  kind TEXT NOT NULL,  -- keys, name_facts, given_texts, archive_tables or origins
  first INTEGER NOT NULL,
  last INTEGER NOT NULL,
  PRIMARY KEY (origin, kind, first)
) STRICT, WITHOUT ROWID;

---- Facts

ALTER TABLE schemes ADD COLUMN stands INTEGER NOT NULL DEFAULT 1;  -- derived
ALTER TABLE targets RENAME TO keys;
-- Derived: the run since which the key is a target, or NULL if no source that stands lists it.
ALTER TABLE keys ADD COLUMN since INTEGER DEFAULT 0;
CREATE INDEX absent_keys ON keys (id) WHERE since IS NULL;

CREATE TABLE archive_tables (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL,
  format TEXT NOT NULL,
  possible_schemes TEXT,                -- with spaces between, until names settle which it uses
  is_current INTEGER NOT NULL DEFAULT 1  -- derived: 1 for the last table of a path that stands
) STRICT;
CREATE INDEX tables_by_path ON archive_tables (path);

CREATE TABLE table_entries (
  archive INTEGER NOT NULL REFERENCES archive_tables ON DELETE CASCADE,
  position INTEGER NOT NULL,  -- from 0
  target INTEGER NOT NULL REFERENCES keys,
  data_offset INTEGER,
  stored_size INTEGER,
  size INTEGER,
  detail TEXT,  -- a locale, or the kind of a Wwise id
  PRIMARY KEY (archive, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE name_facts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  target INTEGER NOT NULL REFERENCES keys,
  name TEXT NOT NULL,
  -- A source says `given`, a person `accepted` or `rejected`, and scoring one of `recovered`,
  -- `candidate` and `dropped`.
  claim TEXT NOT NULL,
  confidence REAL NOT NULL,
  strategy TEXT NOT NULL,
  source TEXT,
  reason TEXT,
  family TEXT,
  pattern_size REAL,
  price REAL,
  provisional INTEGER NOT NULL DEFAULT 0,
  run INTEGER,  -- the run that gave the name this status, and when
  time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
  origin INTEGER,     -- of a score, where the match came from; otherwise the first origin to cite it
  scored_by INTEGER,  -- the run that worked out a score
  stands INTEGER NOT NULL DEFAULT 1,     -- derived
  status TEXT,                           -- derived: NULL unless this fact decides the name's status
  precedence INTEGER NOT NULL DEFAULT 0  -- derived: its place among the target's known names
) STRICT;

-- Words, and given names that matched no target.
CREATE TABLE given_texts (
  id INTEGER PRIMARY KEY,
  text TEXT NOT NULL,
  is_word INTEGER NOT NULL,
  origin INTEGER,  -- derived: the first origin that cites it and stands, if any
  target INTEGER,  -- derived: a key that it is known to be a name of
  round INTEGER,   -- the first round of recovery to have it
  UNIQUE (text, is_word)
) STRICT;

ALTER TABLE pending_matches ADD COLUMN price REAL NOT NULL DEFAULT 0;

---- The rows of version 3, as facts

CREATE TEMP VIEW old_names AS
SELECT id, target, name, status, confidence, strategy, source, reason, family, pattern_size,
       provisional, run, time, origin, precedence, NULL AS removed_by FROM target_names
UNION ALL
SELECT id, target, name, status, confidence, strategy, source, reason, family, pattern_size,
       provisional, run, time, origin, precedence, removed_by FROM former_names
WHERE target IN (SELECT id FROM keys);

INSERT INTO sqlite_sequence SELECT 'name_facts', seq FROM sqlite_sequence WHERE name = 'target_names';
INSERT INTO name_facts (id, target, name, claim, confidence, strategy, source, reason, family,
                        pattern_size, provisional, run, time, origin, scored_by, status, precedence)
SELECT id, target, name,
       CASE WHEN status != 'known' THEN status
            WHEN strategy = 'accept' OR precedence < 0 THEN 'accepted' ELSE 'given' END,
       confidence, strategy, source, reason, family, pattern_size, provisional, run, time, origin,
       iif(status IN ('recovered', 'candidate'),
           (SELECT max(r.id) FROM runs r
            WHERE r.names_before < n.id AND r.undone_by IS NULL
              AND (n.removed_by IS NULL OR r.id < n.removed_by)), NULL),
       iif(removed_by IS NULL, status, NULL), iif(removed_by IS NULL, precedence, 0)
FROM old_names n;
DROP VIEW old_names;
DROP INDEX names_by_target;
CREATE INDEX names_by_target ON name_facts (target, status, provisional);

UPDATE name_facts SET precedence = ranked.place
FROM (SELECT id, row_number() OVER (PARTITION BY target ORDER BY status, precedence, name) - 1 AS place
      FROM name_facts
      WHERE status IN ('known', 'recovered') AND target IN (
        SELECT target FROM name_facts WHERE status IN ('known', 'recovered')
        GROUP BY target HAVING count(*) > 1)) ranked
WHERE name_facts.id = ranked.id;
UPDATE name_facts SET precedence = 0 WHERE precedence != 0 AND NOT EXISTS (
  SELECT 1 FROM name_facts twin
  WHERE target = name_facts.target AND id != name_facts.id AND status IN ('known', 'recovered'));

-- The first release recorded no origins. Run 0 stands for all that it was given.
INSERT INTO runs (id, command) SELECT 0, 'the first release'
WHERE EXISTS (SELECT 1 FROM keys WHERE origin IS NULL)
   OR EXISTS (SELECT 1 FROM name_facts WHERE origin IS NULL AND run IS NULL)
   OR EXISTS (SELECT 1 FROM examples WHERE origin IS NULL)
   OR EXISTS (SELECT 1 FROM words WHERE origin IS NULL)
   OR EXISTS (SELECT 1 FROM archives WHERE origin IS NULL)
   OR EXISTS (SELECT 1 FROM name_facts WHERE origin IS NULL AND claim = 'given');
INSERT INTO origins (run, source) SELECT 0, '' FROM runs WHERE id = 0;

-- A verdict on a name from a list is the person's, and not the list's.
UPDATE name_facts SET origin = NULL
WHERE claim IN ('accepted', 'rejected') AND run IS NOT (SELECT run FROM origins WHERE id = origin);
CREATE TEMP VIEW lacking_origins AS
SELECT id, iif(claim = 'given', 0, coalesce(run, 0)) AS run,
       iif(claim IN ('accepted', 'rejected'), '', coalesce(source, '')) AS source
FROM name_facts WHERE origin IS NULL;
INSERT OR IGNORE INTO origins (run, source)
SELECT run, source FROM lacking_origins
UNION SELECT 0, coalesce(source, '') FROM examples WHERE origin IS NULL;
UPDATE name_facts SET origin = o.id
FROM lacking_origins l JOIN origins o USING (run, source) WHERE name_facts.id = l.id;
DROP VIEW lacking_origins;

-- A candidate that a known name had demoted goes with that name's source.
UPDATE name_facts SET origin = coalesce((
  SELECT origin FROM name_facts known
  WHERE target = name_facts.target AND claim IN ('given', 'accepted') AND run = name_facts.run), origin)
WHERE claim = 'candidate' AND reason = 'Its target has a known name.';

-- A run said `dropped` of each scored name that it removed and did not replace.
INSERT INTO name_facts (target, name, claim, confidence, strategy, run, origin, scored_by)
SELECT n.target, n.name, 'dropped', 0, n.strategy, removed_by, n.origin, removed_by
FROM former_names JOIN name_facts n USING (id)
WHERE claim IN ('recovered', 'candidate') AND NOT EXISTS (
  SELECT 1 FROM name_facts later
  WHERE target = n.target AND id > n.id AND name = n.name COLLATE NOCASE);

INSERT INTO given_texts (text, is_word, origin, round)
SELECT name, 0, coalesce(origin, (SELECT id FROM origins o
                                  WHERE run = 0 AND o.source = coalesce(examples.source, ''))), round
FROM examples
UNION ALL
SELECT word, 1, coalesce(origin, (SELECT id FROM origins WHERE run = 0 AND source = '')), round
FROM words;

INSERT INTO archive_tables (id, path, format, possible_schemes)
SELECT id, path, format, possible_schemes FROM archives;
INSERT INTO table_entries SELECT * FROM entries;

-- Consecutive ids make one range.
INSERT INTO citations
WITH cited (kind, id, origin) AS (
  SELECT 'keys', id, origin FROM keys
  UNION SELECT 'keys', id, origin FROM repeated_targets
  UNION SELECT 'archive_tables', id, origin FROM archives
  UNION SELECT 'archive_tables', id, origin FROM repeated_archives
  UNION SELECT 'given_texts', id, origin FROM given_texts
  UNION SELECT 'name_facts', id, origin FROM name_facts WHERE claim IN ('given', 'accepted', 'rejected')
  UNION SELECT 'name_facts', id, r.origin FROM repeated_target_names r JOIN name_facts USING (id)
        WHERE claim = 'given')
SELECT coalesce(origin, (SELECT id FROM origins WHERE run = 0 AND source = '')), kind, min(id), max(id)
FROM (SELECT *, id - row_number() OVER (PARTITION BY kind, origin ORDER BY id) AS stretch FROM cited)
GROUP BY kind, origin, stretch;

-- Only of an archive is it known where the file lay. The rtrim leaves a path's folder.
UPDATE origins SET path = (
  SELECT a.path FROM citations c JOIN archive_tables a ON a.id BETWEEN first AND last
  WHERE c.origin = origins.id AND kind = 'archive_tables' AND source != ''
    AND substr(a.path, 1 + length(rtrim(a.path, replace(replace(a.path, '/', ''), '\', ''))))
      = substr(source, 1 + length(rtrim(source, replace(replace(source, '/', ''), '\', '')))));

DROP TABLE repeated_targets;
DROP TABLE repeated_archives;
DROP TABLE repeated_target_names;
DROP TABLE former_names;
DROP TABLE target_names;
DROP TABLE entries;
DROP TABLE archives;
DROP TABLE examples;
DROP TABLE words;
ALTER TABLE keys DROP COLUMN origin;

CREATE INDEX entries_by_target ON table_entries (target);
CREATE INDEX texts_by_round ON given_texts (round);
CREATE INDEX names_by_family ON name_facts (family) WHERE family IS NOT NULL;
CREATE INDEX unsettled_names ON name_facts (id) WHERE status IN ('candidate', 'rejected') OR provisional;
CREATE INDEX hidden_facts ON name_facts (id) WHERE status IS NULL;
CREATE INDEX twin_names ON name_facts (id) WHERE precedence > 0;

---- What stands

CREATE VIEW targets AS SELECT * FROM keys WHERE since NOT NULL;

CREATE VIEW archives AS SELECT id, path, format, possible_schemes FROM archive_tables WHERE is_current;

CREATE VIEW entries AS
SELECT * FROM table_entries e
WHERE (SELECT is_current FROM archive_tables WHERE id = e.archive)
  AND NOT EXISTS (SELECT 1 FROM keys INDEXED BY absent_keys WHERE id = e.target AND since IS NULL);

CREATE VIEW target_names AS
SELECT id, target, name, status,
       iif(status = 'candidate' AND claim = 'recovered', 0.0, confidence) AS confidence,
       iif(status = 'candidate' AND claim = 'recovered', 'Its target has another name.', reason) AS reason,
       strategy, source, family, pattern_size, price, provisional, run, time, origin, precedence
FROM name_facts WHERE +status NOT NULL;

CREATE VIEW examples AS
SELECT text AS name, (SELECT nullif(source, '') FROM origins WHERE id = origin) AS source, origin, round
FROM given_texts x
WHERE NOT is_word AND origin NOT NULL
  AND (target IS NULL OR NOT EXISTS (SELECT 1 FROM targets WHERE id = x.target));

CREATE VIEW words AS SELECT text AS word, origin, round FROM given_texts WHERE is_word AND origin NOT NULL;

-- Counting a whole table reads no row, and a small index holds each kind of exception.
CREATE VIEW totals AS
SELECT targets, believed, believed - (SELECT count(*) FROM name_facts WHERE precedence > 0) AS named
FROM (SELECT (SELECT count(*) FROM keys) - (SELECT count(*) FROM keys WHERE since IS NULL) AS targets,
             (SELECT count(*) FROM name_facts)
               - (SELECT count(*) FROM name_facts INDEXED BY hidden_facts WHERE status IS NULL)
               - (SELECT count(*) FROM name_facts INDEXED BY unsettled_names
                  WHERE (status IN ('candidate', 'rejected') OR provisional)
                    AND status IN ('candidate', 'rejected')) AS believed);

-- The stable interface for people who use SQL. Columns may be added, but never changed.
CREATE VIEW names AS
SELECT n.name AS name,
       n.status AS status,
       n.confidence AS confidence,
       s.name AS scheme,
       printf('%0*x', s.hex_digits, t.hash)
         || iif(s.rest_digits = 0, '', printf('%0*x', s.rest_digits, t.hash_rest)) AS hash,
       n.strategy AS strategy,
       n.source AS source,
       n.run AS run,
       n.time AS time,
       t.id AS target
FROM target_names n
JOIN keys t ON t.id = n.target
JOIN schemes s ON s.id = t.scheme;
