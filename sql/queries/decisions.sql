-- name: add_decision
INSERT INTO decisions (
    id, space, termbase, language, term, related, term_key, related_key, relation, accepted_as, direction, found,
    partitive, editor, decided_at
) VALUES (
    %(id)s, %(space)s, %(termbase)s, %(language)s, %(term)s, %(related)s, %(term_key)s, %(related_key)s,
    %(relation)s, %(accepted_as)s, %(direction)s, %(found)s, %(partitive)s, %(editor)s, %(decided_at)s
);

-- name: mark_decision
UPDATE decisions SET undone_by = %(undone_by)s, undone_at = %(undone_at)s WHERE id = %(id)s;

-- name: move_decision
-- `revision` rises whenever a decision enters a termbase.
UPDATE decisions
SET termbase = %(termbase)s, language = coalesce(language, %(language)s), term_key = %(term_key)s,
    related_key = %(related_key)s, revision = nextval('decision_revisions')
WHERE id = %(id)s;

-- name: decisions_by_id
SELECT * FROM decisions WHERE id = ANY(%(ids)s) AND termbase = %(termbase)s ORDER BY id;

-- name: decisions_of_termbase
SELECT * FROM decisions WHERE termbase = %(termbase)s ORDER BY id;

-- name: decisions_elsewhere
SELECT * FROM decisions WHERE space = %(space)s AND termbase IS DISTINCT FROM %(termbase)s ORDER BY id;

-- name: decisions_on_pairs
SELECT DISTINCT ON (d.id) d.*
FROM unnest(%(terms)s::text[], %(others)s::text[]) AS pair (term, other)
JOIN decisions d ON d.term_key = pair.term AND d.related_key = pair.other
WHERE d.termbase = %(termbase)s
ORDER BY d.id;

-- name: decisions_on_terms
SELECT * FROM decisions
WHERE (term_key = ANY(%(keys)s) OR related_key = ANY(%(keys)s)) AND termbase = %(termbase)s
ORDER BY id;

-- name: page_of_decisions
SELECT * FROM decisions WHERE space = %(space)s AND id < %(before)s ORDER BY id DESC LIMIT %(limit)s;

-- name: page_of_decisions_on_terms
-- Materialised, or Postgres may walk the whole history in the hope of filling the page early.
WITH found AS MATERIALIZED (SELECT * FROM decisions WHERE term_key = ANY(%(keys)s) OR related_key = ANY(%(keys)s))
SELECT * FROM found WHERE space = %(space)s AND id < %(before)s ORDER BY id DESC LIMIT %(limit)s;

-- name: decided_keys
SELECT revision, term_key, related_key FROM decisions WHERE termbase = %(termbase)s AND revision > %(after)s;
