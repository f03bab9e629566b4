-- For each file that a batch fills with new names, the last run whose names have reached it.
CREATE TABLE batch_exports (
  path TEXT PRIMARY KEY,
  run INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
