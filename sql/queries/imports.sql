-- name: import_sources
-- Each as it was at its latest import that stands, the most recent first.
SELECT source, name, corrections, size, languages, term_hashes FROM imports
WHERE change IN (
    SELECT max(i.change) FROM imports i JOIN changes c ON c.id = i.change
    WHERE c.termbase = %(termbase)s AND c.undone_in IS NULL GROUP BY i.source
)
ORDER BY change DESC;

-- name: source_entries
SELECT i.change, i.entries FROM imports i JOIN changes c ON c.id = i.change
WHERE i.source = %(source)s AND c.termbase = %(termbase)s AND c.undone_in IS NULL
ORDER BY i.change DESC LIMIT 1;

-- name: put_import
INSERT INTO imports (change, source, name, corrections, size, languages, term_hashes, entries)
VALUES (%(change)s, %(source)s, %(name)s, %(corrections)s, %(size)s, %(languages)s, %(term_hashes)b, %(entries)b)
ON CONFLICT (change) DO UPDATE SET (name, corrections, size, languages, term_hashes, entries) = (
    excluded.name, excluded.corrections, excluded.size, excluded.languages, excluded.term_hashes, excluded.entries
);

-- name: next_import
SELECT later.change FROM imports i JOIN imports later USING (source) JOIN changes c ON c.id = later.change
WHERE i.change = %(change)s AND later.change > i.change AND c.undone_in IS NULL
ORDER BY later.change DESC LIMIT 1;
