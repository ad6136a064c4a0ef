-- name: add_decision
INSERT INTO decisions (space, term, related, relation, accepted_as, direction, editor)
VALUES (%(space)s, %(term)s, %(related)s, %(relation)s, %(accepted_as)s, %(direction)s, %(editor)s)
RETURNING id, revision, term, related, relation, accepted_as, direction, editor, decided_at, undone_by, undone_at;

-- name: undo_decision
-- Undoing twice keeps the first undoing.
UPDATE decisions
SET undone_by = coalesce(undone_by, %(editor)s), undone_at = coalesce(undone_at, clock_timestamp()),
    revision = nextval('decision_revisions')
WHERE space = %(space)s AND id = %(id)s
RETURNING id, revision, term, related, relation, accepted_as, direction, editor, decided_at, undone_by, undone_at;

-- name: decisions
SELECT id, revision, term, related, relation, accepted_as, direction, editor, decided_at, undone_by, undone_at
FROM decisions WHERE space = %(space)s AND revision > %(after)s
ORDER BY id;
