-- name: next_change
SELECT nextval(pg_get_serial_sequence('changes', 'id')), clock_timestamp();

-- name: add_change
INSERT INTO changes (id, termbase, action, summary, editor, made_at, request_id, undoes)
VALUES (%(id)s, %(termbase)s, %(action)s, %(summary)s, %(editor)s, %(made_at)s, %(request_id)s, %(undoes)s);

-- name: mark_change
UPDATE changes SET undone_in = %(undone_in)s WHERE id = %(id)s;

-- name: termbase_revision
SELECT coalesce(max(id), 0) FROM changes WHERE termbase = %(termbase)s;

-- name: last_join
SELECT coalesce(max(id), 0) FROM changes WHERE termbase = %(termbase)s AND action = 'join';

-- name: changes_by_id
-- Newest first. The history of a decision follows it into the termbase that its space has joined.
SELECT c.id, c.termbase, c.action, c.summary, c.editor, c.made_at, c.undoes, c.undone_in,
    (SELECT editor FROM changes WHERE id = c.undone_in),
    ARRAY(SELECT concept FROM changed_concepts WHERE change = c.id ORDER BY concept LIMIT 20)
FROM changes c
WHERE c.id = ANY(%(ids)s) AND (
    c.termbase = %(termbase)s OR (SELECT termbase FROM decisions WHERE id = coalesce(c.undoes, c.id)) = %(termbase)s
)
ORDER BY c.id DESC;

-- name: change_of_request
SELECT id FROM changes WHERE termbase = %(termbase)s AND request_id = %(request_id)s;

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

-- name: changes_to_concepts
-- Oldest first, each with whether it altered more than the concept's links.
SELECT change, concept, before IS NOT NULL OR after IS NOT NULL FROM changed_concepts
WHERE termbase = %(termbase)s AND concept = ANY(%(ids)s) AND change > %(after)s ORDER BY change;

-- name: concept_revisions
SELECT id, (SELECT max(change) FROM changed_concepts WHERE termbase = %(termbase)s AND concept = id)
FROM unnest(%(ids)s::text[]) AS id;

-- name: concepts_of_change
SELECT concept, before::text, after::text FROM changed_concepts WHERE change = %(change)s;

-- name: links_of_change
SELECT added, source, kind, target, term, related, imported FROM changed_links WHERE change = %(change)s;
