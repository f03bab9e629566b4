-- The descriptions of tables that the user gave, or that were found. Each holds its scheme.
CREATE TABLE layouts (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,  -- the last of each name is in force, unless its run is undone
  description TEXT NOT NULL,
  run INTEGER  -- NULL if `extract` was given it
) STRICT;
