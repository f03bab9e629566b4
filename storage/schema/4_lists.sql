-- Of a member's contents, if the import read them.
ALTER TABLE table_entries ADD COLUMN fingerprint INTEGER;
CREATE INDEX entries_by_fingerprint ON table_entries (fingerprint) WHERE fingerprint NOT NULL;

-- Each reading of a list of hashes or names that stands.
CREATE VIEW lists AS
SELECT * FROM (
  SELECT id, coalesce(path, source) AS path,
         EXISTS (SELECT 1 FROM citations WHERE origin = o.id AND kind = 'keys') AS has_hashes
  FROM origins o WHERE stands AND source != '') l
WHERE path NOT IN (SELECT path FROM archive_tables) AND (has_hashes OR EXISTS (
  SELECT 1 FROM citations c CROSS JOIN name_facts f ON f.id BETWEEN first AND last
  WHERE c.origin = l.id AND kind = 'name_facts' AND strategy = 'learn'));

-- The keys that a list gives, or gives a name for.
CREATE VIEW list_targets AS
SELECT origin AS list, id AS target FROM citations CROSS JOIN keys ON id BETWEEN first AND last
WHERE kind = 'keys'
UNION ALL
SELECT c.origin, target FROM citations c CROSS JOIN name_facts ON id BETWEEN first AND last
WHERE kind = 'name_facts';

-- The runs that stand and gave each table of an archive. The folders and archives that a list's
-- columns tell of are left out.
CREATE VIEW table_readings AS
SELECT a.id AS archive, a.path, o.id AS origin, o.run
FROM citations c JOIN origins o ON o.id = c.origin
CROSS JOIN archive_tables a ON a.id BETWEEN first AND last
WHERE kind = 'archive_tables' AND o.stands AND format != 'list';
