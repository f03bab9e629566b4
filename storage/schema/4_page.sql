-- The page shows what a member mentions, and the names that came of it.
CREATE INDEX referrers_by_hash ON referrers (hash);
CREATE INDEX derivations_by_referrer ON derivations (file, position);
CREATE INDEX derivations_by_mention ON derivations (mention);
