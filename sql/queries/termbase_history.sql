-- name: next_change
SELECT nextval(pg_get_serial_sequence('changes', 'id')), clock_timestamp();

-- name: add_change
INSERT INTO changes (id, termbase, action, summary, editor, made_at, request_id, request_digest, undoes, original)
VALUES (
    %(id)s, %(termbase)s, %(action)s, %(summary)s, %(editor)s, %(made_at)s, %(request_id)s, %(request_digest)s,
    %(undoes)s, %(original)s
);

-- name: mark_change
UPDATE changes SET undone_in = %(undone_in)s WHERE id = %(id)s;

-- name: termbase_revision
SELECT coalesce(max(id), 0) FROM changes WHERE termbase = %(termbase)s;

-- name: changes_by_id
-- Newest first. The history of a decision follows it into the termbase that its space has joined.
SELECT c.id, c.termbase, c.action, c.summary, c.editor, c.made_at, c.undoes, c.undone_in,
    (SELECT editor FROM changes WHERE id = c.undone_in), coalesce(c.original, c.id),
    ARRAY(SELECT concept FROM changed_concepts WHERE change = c.id ORDER BY concept LIMIT 20)
FROM changes c
WHERE c.id = ANY(%(ids)s) AND (
    c.termbase = %(termbase)s OR (SELECT termbase FROM decisions WHERE id = coalesce(c.original, c.id)) = %(termbase)s
)
ORDER BY c.id DESC;

-- name: change_of_request
SELECT id, request_digest FROM changes
WHERE termbase = %(termbase)s AND request_id = %(request_id)s AND editor = %(editor)s;

-- name: latest_event
SELECT coalesce(max(id), %(id)s) FROM changes WHERE original = %(id)s;

-- name: page_of_changes
-- An empty filter lets every change through.
SELECT id FROM changes
WHERE termbase = %(termbase)s AND id > %(after)s AND id < %(before)s
    AND (%(editor)s = '' OR editor = %(editor)s)
    AND (%(action)s = '' OR action = %(action)s)
    AND (%(query)s = '' OR strpos(lower(summary), lower(%(query)s)) > 0)
    AND (%(concept)s = '' OR id = ANY(ARRAY(
        SELECT change FROM changed_concepts WHERE termbase = %(termbase)s AND concept = %(concept)s
    )))
ORDER BY id DESC LIMIT %(limit)s;

-- name: concepts_of_change
SELECT change, concept, before::text, after::text FROM changed_concepts
WHERE change = %(change)s AND termbase || '' = %(termbase)s;

-- name: verdicts_of_change
SELECT change, key, before::text, after::text FROM changed_verdicts
WHERE change = %(change)s AND termbase || '' = %(termbase)s;

-- name: links_of_changes
-- Those at the given concepts.
SELECT change, added, source, kind, target, term, related, decision FROM changed_links
WHERE change = ANY(%(changes)s) AND (source = ANY(%(ids)s) OR target = ANY(%(ids)s));

-- name: later_versions_of_concepts
SELECT change, concept, before::text, after::text FROM changed_concepts
WHERE termbase = %(termbase)s AND concept = ANY(%(ids)s) AND change > %(after)s;

-- name: later_versions_of_verdicts
SELECT change, key, before::text, after::text FROM changed_verdicts
WHERE termbase = %(termbase)s AND key = ANY(%(keys)s) AND change > %(after)s;

-- name: concepts_changed_since
SELECT DISTINCT concept FROM changed_concepts
WHERE change = ANY(ARRAY(SELECT id FROM changes WHERE termbase = %(termbase)s AND id > %(after)s));

-- name: concept_versions_between
-- Oldest first, and without those of which only links changed.
SELECT concept, before::text, after::text FROM changed_concepts
WHERE change = ANY(ARRAY(SELECT id FROM changes WHERE termbase = %(termbase)s AND id > %(after)s AND id <= %(until)s))
    AND (before IS NOT NULL OR after IS NOT NULL)
ORDER BY change;

-- name: verdict_versions_between
SELECT key, before::text, after::text FROM changed_verdicts
WHERE change = ANY(ARRAY(SELECT id FROM changes WHERE termbase = %(termbase)s AND id > %(after)s AND id <= %(until)s))
ORDER BY change;

-- name: concept_revisions
SELECT id, (SELECT max(change) FROM changed_concepts WHERE termbase = %(termbase)s AND concept = id)
FROM unnest(%(ids)s::text[]) AS id;
