-- Times are UTC, as ISO 8601 text. A `uuid` names a row on every station; an `id` only in this file.

CREATE TABLE stations (
    uuid      TEXT PRIMARY KEY,
    name      TEXT NOT NULL,
    prefix    TEXT NOT NULL,    -- what its generated participant codes start with
    first_row INTEGER NOT NULL  -- the row of the Latin square that it gives out first
) STRICT;

-- One row. A player's own library has none.
CREATE TABLE study (
    uuid    TEXT PRIMARY KEY,
    station TEXT NOT NULL REFERENCES stations  -- the station that this file belongs to
) STRICT;

CREATE TABLE revisions (
    uuid       TEXT PRIMARY KEY,
    number     INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    protocol   TEXT NOT NULL  -- TOML
) STRICT;

CREATE TABLE sessions (
    id              INTEGER PRIMARY KEY,
    uuid            TEXT NOT NULL UNIQUE,
    code            TEXT NOT NULL,
    origin          TEXT NOT NULL CHECK (origin IN ('played', 'imported', 'simulated')),
    station         TEXT NOT NULL REFERENCES stations,
    revision        TEXT NOT NULL REFERENCES revisions,
    started_at      TEXT NOT NULL,
    consent_version TEXT,
    order_row       INTEGER,  -- given at consent
    seed_rotation   INTEGER,
    finished_at     TEXT
) STRICT;

CREATE TABLE steps (
    session     INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    step        TEXT NOT NULL,
    finished_at TEXT NOT NULL,
    PRIMARY KEY (session, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE answers (
    session     INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    item        TEXT NOT NULL,
    value       ANY,  -- a code, a number or text; NULL if the answer was taken back
    answered_at TEXT NOT NULL,
    PRIMARY KEY (session, item)
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    id               INTEGER PRIMARY KEY,
    uuid             TEXT NOT NULL UNIQUE,
    session          INTEGER REFERENCES sessions ON DELETE CASCADE,  -- NULL in free play
    kind             TEXT NOT NULL,
    condition        TEXT NOT NULL,
    position         INTEGER NOT NULL,
    attempt          INTEGER NOT NULL,
    practice         INTEGER NOT NULL,
    started_at       TEXT NOT NULL,
    -- An imported game has a score and none of the next three.
    rules_version    INTEGER,
    settings         TEXT,  -- JSON
    seed             TEXT,
    -- Only in free play.
    chosen_seed      INTEGER NOT NULL DEFAULT 0,
    parent           TEXT,  -- the uuid of the game that it was played on from, which may be in another file
    parent_tick      INTEGER,
    simulated_until  INTEGER,  -- the tick up to which what it shares with its parent was simulated
    title            TEXT,  -- a puzzle's
    -- How far the game has come.
    score            INTEGER NOT NULL DEFAULT 0,
    rows             INTEGER NOT NULL DEFAULT 0,
    rounds           INTEGER NOT NULL DEFAULT 0,  -- in a turn-based game, moves
    -- A turn-based game has each seat's points, in halves, and no score or rows.
    first_halves     INTEGER,
    second_halves    INTEGER,
    ticks            INTEGER NOT NULL DEFAULT 0,
    ms               INTEGER NOT NULL DEFAULT 0,
    input_count      INTEGER NOT NULL DEFAULT 0,
    checksum         INTEGER NOT NULL DEFAULT 0,
    frames           INTEGER NOT NULL DEFAULT 0,
    slow_frames      INTEGER NOT NULL DEFAULT 0,
    longest_frame_ms INTEGER NOT NULL DEFAULT 0,
    end_reason       TEXT  -- NULL while it can go on
) STRICT;
CREATE INDEX games_by_session ON games (session);

CREATE TABLE inputs (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    position INTEGER NOT NULL,
    tick     INTEGER NOT NULL,
    ms       INTEGER NOT NULL,  -- real time since the game began
    code     INTEGER NOT NULL,  -- see input_codes, or for a turn-based game moves
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;

CREATE VIEW input_codes (kind, code, key, pressed) AS VALUES
    ('tetris', 0, 'left', 0),          ('tetris', 1, 'left', 1),
    ('tetris', 2, 'right', 0),         ('tetris', 3, 'right', 1),
    ('tetris', 4, 'clockwise', 0),     ('tetris', 5, 'clockwise', 1),
    ('tetris', 6, 'anticlockwise', 0), ('tetris', 7, 'anticlockwise', 1),
    ('tetris', 8, 'soft_drop', 0),     ('tetris', 9, 'soft_drop', 1),
    ('tetris', 10, 'hard_drop', 0),    ('tetris', 11, 'hard_drop', 1);

CREATE TABLE rounds (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    tick     INTEGER NOT NULL,
    dealt    TEXT NOT NULL,
    cleared  INTEGER NOT NULL,
    score    INTEGER NOT NULL,  -- the total so far
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game, round)
) STRICT, WITHOUT ROWID;

CREATE TABLE collapses (
    game         INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    round        INTEGER NOT NULL,  -- the round at whose end it collapsed
    placed_round INTEGER NOT NULL,
    copy         INTEGER NOT NULL,  -- 1 for the right copy of an entangled pair
    piece        TEXT NOT NULL,
    PRIMARY KEY (game, round, placed_round, copy)
) STRICT, WITHOUT ROWID;

-- In a turn-based game each round is a move.
CREATE TABLE moves (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    seat     TEXT NOT NULL,  -- first or second
    notation TEXT NOT NULL,
    result   TEXT NOT NULL,  -- what came of it, in words
    PRIMARY KEY (game, round)
) STRICT, WITHOUT ROWID;

CREATE TABLE interruptions (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    position INTEGER NOT NULL,
    tick     INTEGER NOT NULL,
    ms       INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    uuid TEXT PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    tick INTEGER NOT NULL,
    text TEXT  -- NULL once it has been removed
) STRICT;
CREATE INDEX notes_by_game ON notes (game);

-- A cache of what reports and exports work out from the recordings. It can be emptied at any time.
CREATE TABLE measures (
    game      INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    evaluator TEXT NOT NULL,
    packed    BLOB NOT NULL  -- sealed with the game's checksum
) STRICT;

-- The audit log. The latest entry of each kind says whether a session is a pilot, abandoned or excluded.
CREATE TABLE log (
    uuid     TEXT PRIMARY KEY,
    sequence INTEGER NOT NULL,  -- one more than any before it, so that a wrong clock cannot reorder marks
    at       TEXT NOT NULL,
    station  TEXT NOT NULL REFERENCES stations,
    action   TEXT NOT NULL,
    session  INTEGER REFERENCES sessions ON DELETE CASCADE,
    game     INTEGER REFERENCES games ON DELETE CASCADE,
    detail   TEXT NOT NULL
) STRICT;
CREATE INDEX log_by_sequence ON log (sequence);
CREATE INDEX log_by_session ON log (session);
CREATE INDEX log_by_game ON log (game);

CREATE TABLE withdrawals (
    session   TEXT PRIMARY KEY,  -- the uuid that the erased session had
    code_hash TEXT NOT NULL,
    at        TEXT NOT NULL
) STRICT;
