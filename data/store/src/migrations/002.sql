-- What imports brought, as it came. The imported rows of `sessions`, `answers` and `games` are filled from this, so
-- records can join and come apart again, whatever the order of imports and merges.
CREATE TABLE imported_records (
    id          INTEGER PRIMARY KEY,
    uuid        TEXT NOT NULL UNIQUE,
    import      TEXT,  -- the uuid of the import's entry in the log
    origin      TEXT NOT NULL CHECK (origin IN ('imported', 'simulated')),
    station     TEXT NOT NULL REFERENCES stations,
    revision    TEXT NOT NULL REFERENCES revisions,
    started_at  TEXT NOT NULL,
    imported_at TEXT NOT NULL,
    finished    INTEGER NOT NULL,
    former_uuid TEXT,  -- that of its session in format 1, which came from the code and so may be another person's too
    -- A rename or a join changes these three. Of two copies, the one with the higher sequence holds.
    sequence    INTEGER NOT NULL DEFAULT 0,
    code        TEXT NOT NULL,
    joined_to   TEXT,  -- the uuid of a record or a played session
    person      TEXT   -- the uuid of the row of `sessions` that it is part of
) STRICT;
CREATE INDEX imported_records_by_person ON imported_records (person);

CREATE TABLE imported_values (
    record      INTEGER NOT NULL REFERENCES imported_records ON DELETE CASCADE,
    field       TEXT NOT NULL,     -- an item's id, `@arm`, `@language`, or for a score its condition's id
    game_number INTEGER NOT NULL,  -- 0 for an answer
    value       ANY NOT NULL,
    PRIMARY KEY (record, field, game_number)
) STRICT, WITHOUT ROWID;

CREATE TABLE replaced_values (
    record      INTEGER NOT NULL REFERENCES imported_records ON DELETE CASCADE,
    field       TEXT NOT NULL,
    game_number INTEGER NOT NULL,
    replaced_by TEXT NOT NULL,  -- the uuid of a later record, or of a join's entry in the log
    PRIMARY KEY (record, field, game_number, replaced_by)
) STRICT, WITHOUT ROWID;

-- The sessions and imported records that no merge may bring back, and the games deleted from a library.
CREATE TABLE erased (
    uuid      TEXT PRIMARY KEY,
    withdrawn INTEGER NOT NULL  -- 0 if its import was undone
) STRICT, WITHOUT ROWID;
INSERT INTO erased SELECT session, 1 FROM withdrawals;

CREATE TABLE retired_codes (
    code_hash TEXT PRIMARY KEY,
    withdrawn INTEGER NOT NULL  -- 0 if a restore took its holder out
) STRICT, WITHOUT ROWID;
INSERT INTO retired_codes SELECT DISTINCT code_hash, 1 FROM withdrawals;

-- Has a row from the moment that someone is erased until their bytes are in neither the file nor its backups.
CREATE TABLE unfinished_cleaning (
    tried INTEGER NOT NULL  -- 1 once all but the backups that could not be cleaned are done
) STRICT;
INSERT INTO unfinished_cleaning SELECT 0 WHERE EXISTS (SELECT 1 FROM withdrawals);

-- Where backups of this file have gone, so that they are found after it has been moved.
CREATE TABLE backup_folders (
    path TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- 1 if the row is filled from `imported_records`.
ALTER TABLE sessions ADD COLUMN from_import INTEGER NOT NULL DEFAULT 0;
ALTER TABLE answers ADD COLUMN from_import INTEGER NOT NULL DEFAULT 0;

-- The uuid that the session had before it went on differently in two copies.
ALTER TABLE sessions ADD COLUMN fork_of TEXT;
CREATE INDEX sessions_by_fork ON sessions (fork_of);

-- An entry about an imported person belongs to one of their records, and `session` and `game` follow from that.
ALTER TABLE log ADD COLUMN record INTEGER REFERENCES imported_records ON DELETE CASCADE;
ALTER TABLE log ADD COLUMN imported_game TEXT;  -- its condition and position
-- 1 if it was made about a session that was known to have forked. Any other mark holds for each fork.
ALTER TABLE log ADD COLUMN made_on_fork INTEGER NOT NULL DEFAULT 0;
CREATE INDEX log_by_record ON log (record);

ALTER TABLE sessions ADD COLUMN arm TEXT;
-- How many people each arm has, in this person's stratum and station, once their block is full.
ALTER TABLE sessions ADD COLUMN block_end INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN language TEXT;
-- How long the first step that is not done has been on screen.
ALTER TABLE sessions ADD COLUMN ms_on_step INTEGER NOT NULL DEFAULT 0;

ALTER TABLE steps ADD COLUMN ms INTEGER;  -- how long it was on screen
-- Its items from top to bottom, with the codes of shuffled options, if anything on it was in a random order.
ALTER TABLE steps ADD COLUMN shown TEXT NOT NULL DEFAULT '';

-- Who refused consent in an imported survey, so that nothing under their code counts, whenever and wherever it comes.
CREATE TABLE refusals (
    code_hash TEXT NOT NULL,
    import    TEXT NOT NULL,  -- the uuid of the import's entry in the log, which is in `erased` once that is undone
    PRIMARY KEY (code_hash, import)
) STRICT, WITHOUT ROWID;

ALTER TABLE games ADD COLUMN by_link INTEGER NOT NULL DEFAULT 0;  -- 1 if it was begun in a browser

-- The next two belong to the file's own server, and are not merged.
CREATE TABLE invitations (
    station  TEXT PRIMARY KEY REFERENCES stations,
    settings TEXT NOT NULL  -- JSON
) STRICT, WITHOUT ROWID;

CREATE TABLE links (
    token    TEXT PRIMARY KEY,
    code     TEXT,  -- of a personal link, until it is used
    session  INTEGER REFERENCES sessions ON DELETE CASCADE,
    platform TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_session ON links (session);

-- Who someone is on Prolific or SONA. No export or report reads this.
CREATE TABLE platform_ids (
    session     INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    platform    TEXT NOT NULL,
    participant TEXT NOT NULL,
    submission  TEXT
) STRICT;
