-- name: all_verdicts
SELECT body::text FROM verdicts WHERE termbase = %(termbase)s ORDER BY decision, key;

-- name: verdicts_by_lookup
SELECT body::text FROM verdicts WHERE lookups && %(lookups)s::text[] AND termbase || '' = %(termbase)s
ORDER BY decision, key;

-- name: verdicts_of_decision
SELECT body::text FROM verdicts WHERE decision = %(decision)s AND termbase = %(termbase)s;

-- name: remove_verdicts
DELETE FROM verdicts WHERE termbase = %(termbase)s AND key = ANY(%(keys)s);

-- name: add_decision
INSERT INTO decisions (
    id, space, termbase, language, term, related, term_stem, related_stem, concept, related_concept, relation,
    accepted_as, direction, partitive
) VALUES (
    %(id)s, %(space)s, %(termbase)s, %(language)s, %(term)s, %(related)s, %(term_stem)s, %(related_stem)s,
    %(concept)s, %(related_concept)s, %(relation)s, %(accepted_as)s, %(direction)s, %(partitive)s
);

-- name: move_decisions
UPDATE decisions SET termbase = %(termbase)s WHERE space = %(space)s RETURNING id;

-- name: decisions_by_id
SELECT d.*, c.editor, c.made_at, undoing.editor AS undone_by, undoing.made_at AS undone_at
FROM decisions d JOIN changes c USING (id) LEFT JOIN changes undoing ON undoing.id = c.undone_in
WHERE d.id = ANY(%(ids)s) AND d.termbase = %(termbase)s
ORDER BY d.id DESC;

-- name: page_of_decisions
SELECT id FROM decisions WHERE space = %(space)s AND id < %(before)s ORDER BY id DESC LIMIT %(limit)s;

-- name: decisions_on_stem
SELECT id, term, related FROM decisions
WHERE (term_stem = %(stem)s OR related_stem = %(stem)s) AND space || '' = %(space)s;

-- name: standing_decisions
SELECT id FROM unnest(%(ids)s::integer[]) AS id
WHERE EXISTS (SELECT FROM concept_links WHERE decision = id AND decision > 0 AND termbase = %(termbase)s OFFSET 0)
    OR EXISTS (SELECT FROM verdicts WHERE decision = id AND termbase = %(termbase)s OFFSET 0);

-- name: lapsed_decisions
-- Those that neither stand nor were undone, each with the change that ended it, if that is known.
WITH endings AS (
    SELECT decision, change FROM changed_links WHERE NOT added AND decision > 0
    UNION ALL
    SELECT (before ->> 'decision')::integer, change FROM changed_verdicts WHERE termbase = %(termbase)s
)
SELECT d.id, max(endings.change)
FROM decisions d JOIN changes c USING (id) LEFT JOIN endings ON endings.decision = d.id
WHERE d.termbase = %(termbase)s AND c.undone_in IS NULL
    AND NOT EXISTS (SELECT FROM concept_links WHERE decision = d.id AND decision > 0 AND termbase = d.termbase)
    AND NOT EXISTS (SELECT FROM verdicts WHERE decision = d.id AND termbase = d.termbase)
GROUP BY d.id ORDER BY d.id;
