-- name: term_candidates
-- No row where the build is gone, and NULL where it has none.
SELECT (SELECT packed FROM term_candidates JOIN build_parts USING (part) WHERE build = %(build)s)
FROM builds WHERE id = %(build)s;

-- name: term_verdicts
-- Those that stood at a revision, oldest first. A space keeps its own when it joins another termbase.
SELECT v.sifting, v.place, v.term, v.accepted, v.concept
FROM term_verdicts v JOIN changes c ON c.id = v.sifting
WHERE (v.termbase = %(termbase)s OR v.space = %(space)s) AND v.language = %(language)s
    AND (c.id <= %(revision)s OR c.termbase <> %(termbase)s)
    AND (c.undone_in IS NULL OR c.undone_in > %(revision)s AND c.termbase = %(termbase)s)
    AND NOT EXISTS (
        SELECT FROM term_withdrawals w JOIN changes u ON u.id = w.change
        WHERE (w.sifting, w.place) = (v.sifting, v.place)
            AND (u.id <= %(revision)s OR u.termbase <> %(termbase)s)
            AND (u.undone_in IS NULL OR u.undone_in > %(revision)s AND u.termbase = %(termbase)s)
    )
ORDER BY v.sifting, v.place;

-- name: verdicts_of_sifting
SELECT sifting, place, term, accepted, concept FROM term_verdicts
WHERE sifting = %(sifting)s AND (termbase = %(termbase)s OR space = %(space)s) AND language = %(language)s
ORDER BY place;

-- name: add_term_verdicts
INSERT INTO term_verdicts (sifting, place, space, termbase, language, term, accepted, concept)
SELECT %(sifting)s, v.place, %(space)s, %(termbase)s, %(language)s, v.term, %(accepted)s, v.concept
FROM unnest(%(terms)s::text[], %(concepts)s::text[]) WITH ORDINALITY v (term, concept, place);

-- name: add_term_withdrawals
INSERT INTO term_withdrawals (sifting, place, change) SELECT %(sifting)s, unnest(%(places)s::integer[]), %(change)s;

-- name: concepts_as_they_were
-- Each concept that has changed since a revision, as it was then; or NULL if it was not there.
SELECT DISTINCT ON (concept) concept, before::text FROM changed_concepts
WHERE termbase = %(termbase)s AND change > %(revision)s AND (before IS NOT NULL OR after IS NOT NULL)
ORDER BY concept, change;
