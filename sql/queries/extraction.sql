-- name: term_candidates
-- No row where the build is gone, and NULL where it has none.
SELECT (SELECT packed FROM term_candidates JOIN build_parts USING (part) WHERE build = %(build)s)
FROM builds WHERE id = %(build)s;
