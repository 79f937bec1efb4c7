CREATE TABLE survey (
    plan TEXT NOT NULL -- JSON: which rules, at what radius
);

CREATE TABLE shards ( -- those that were started in this file, or merged into it
    part INTEGER NOT NULL,
    parts INTEGER NOT NULL,
    PRIMARY KEY (part, parts)
);

CREATE TABLE rules (
    number INTEGER PRIMARY KEY,
    rule TEXT NOT NULL,
    radius INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    scan TEXT,
    sector_count INTEGER,
    band_count INTEGER,
    settled_ring INTEGER,
    next_change INTEGER,
    tiled REAL,
    order_change REAL,
    empty REAL,
    densities TEXT, -- JSON
    proof_limit INTEGER,
    proof_ring INTEGER,
    proof_period INTEGER,
    sectors TEXT, -- JSON
    description TEXT,
    error TEXT,
    kind TEXT,
    leader INTEGER
);

-- All that filters, orders and totals read, so that they skip the long texts.
CREATE INDEX findings ON rules (
    verdict, scan, radius, proof_ring, proof_period, proof_limit, settled_ring, sector_count, tiled, order_change, rule,
    kind, leader
);

CREATE TABLE thumbnails (
    number INTEGER PRIMARY KEY REFERENCES rules,
    png BLOB NOT NULL
);
