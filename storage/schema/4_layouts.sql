-- The descriptions of tables that the user gave, or that were found. Each holds its scheme.
CREATE TABLE layouts (
  name TEXT PRIMARY KEY,
  description TEXT NOT NULL
) STRICT;
