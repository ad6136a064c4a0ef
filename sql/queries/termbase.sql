-- name: read_one_moment
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY;

-- name: concepts_by_id
SELECT body::text FROM concepts WHERE termbase = %(termbase)s AND id = ANY(%(ids)s) ORDER BY position;

-- name: all_concepts
SELECT body::text FROM concepts WHERE termbase = %(termbase)s ORDER BY position;

-- name: concepts_by_stem
SELECT body::text FROM concepts
WHERE termbase = %(termbase)s AND id = ANY(ARRAY(
    SELECT concept FROM concept_terms WHERE termbase = %(termbase)s AND stem = ANY(%(stems)b)
))
ORDER BY position;

-- name: put_concepts
INSERT INTO concepts (termbase, id, body)
SELECT %(termbase)s, id, body::json FROM unnest(%(ids)b::text[], %(bodies)b::text[]) AS given (id, body)
ON CONFLICT (termbase, id) DO UPDATE SET body = excluded.body;

-- name: remove_concepts
DELETE FROM concepts WHERE termbase = %(termbase)s AND id = ANY(%(ids)s);

-- name: all_links
SELECT stated, source, kind, target, term, related, decision FROM concept_links
WHERE termbase = %(termbase)s AND stated ORDER BY position;

-- name: links_of
SELECT stated, source, kind, target, term, related, decision FROM concept_links
WHERE termbase = %(termbase)s AND source = ANY(%(ids)s) ORDER BY position;

-- name: links_between
-- Naming every kind lets the index find a target, however many links its source has.
SELECT stated, source, kind, target, term, related, decision FROM concept_links
WHERE termbase = %(termbase)s AND source = ANY(%(ones)s) AND kind = ANY(%(kinds)s) AND target = ANY(%(others)s)
ORDER BY position;

-- name: links_of_decision
SELECT stated, source, kind, target, term, related, decision FROM concept_links
WHERE decision = %(decision)s AND decision > 0 AND termbase = %(termbase)s;

-- name: first_links_of
SELECT link.* FROM unnest(%(ids)s::text[]) AS id, unnest(%(kinds)s::text[]) AS wanted, LATERAL (
    SELECT true, source, kind, target, term, related, decision FROM concept_links
    WHERE termbase = %(termbase)s AND source = id AND kind = wanted AND (stated OR kind <> 'cross-reference')
    ORDER BY target LIMIT %(most)s
) link;

-- name: links_upwards
-- Every link from a child to a parent, from the given concepts to the top. OFFSET keeps each step on the index.
WITH RECURSIVE above (child, parent) AS (
    SELECT NULL::text COLLATE "C", id COLLATE "C" FROM unnest(%(ids)s::text[]) AS id
    UNION
    SELECT link.* FROM above, LATERAL (
        SELECT source, target FROM concept_links
        WHERE termbase = %(termbase)s AND source = above.parent AND kind IN ('broader', 'whole') OFFSET 0
    ) link
)
SELECT link.* FROM (SELECT DISTINCT child FROM above) children, LATERAL (
    SELECT stated, source, kind, target, term, related, decision FROM concept_links
    WHERE termbase = %(termbase)s AND source = child AND kind IN ('broader', 'whole') OFFSET 0
) link;

-- name: remove_link
DELETE FROM concept_links
WHERE termbase = %s AND stated = %s AND source = %s AND kind = %s AND target = %s AND term = %s AND related = %s;

-- name: unindex_concepts
WITH terms AS (DELETE FROM concept_terms WHERE termbase = %(termbase)s AND concept = ANY(%(ids)s))
DELETE FROM concept_index WHERE termbase = %(termbase)s AND concept = ANY(%(ids)s);

-- name: unindex_places
DELETE FROM concept_index
WHERE termbase = %(termbase)s AND concept = ANY(%(ids)s) AND (facet = 'top' OR starts_with(facet, 'parent:'));

-- name: index_places
INSERT INTO concept_index (termbase, facet, entry, concept, language)
SELECT %(termbase)s, place.facet, given.entry, given.id, ''
FROM unnest(%(ids)s::text[], %(entries)s::text[]) AS given (id, entry), LATERAL (
    WITH parents AS (
        SELECT DISTINCT 'parent:' || target AS facet FROM concept_links
        WHERE termbase = %(termbase)s AND source = given.id AND kind IN ('broader', 'whole')
    )
    SELECT facet FROM parents
    UNION ALL
    SELECT 'top' WHERE NOT EXISTS (SELECT FROM parents) AND EXISTS (
        SELECT FROM concept_links WHERE termbase = %(termbase)s AND source = given.id AND kind IN ('narrower', 'part')
    )
) place;

-- name: keep_to_index_order
-- Postgres cannot tell how many entries a facet has in a range, and would sometimes read and sort them all.
SELECT set_config('enable_sort', %(sort)s, true), set_config('jit', 'off', true);

-- name: page_of_index
-- A concept with several entries in the range is given at its first.
SELECT i.entry, i.concept
FROM concept_index i, LATERAL (
    SELECT array_agg(facet) AS facets, min(entry) FILTER (
        WHERE facet = %(facet)s AND entry BETWEEN %(low)s AND %(high)s AND %(language)s IN ('', language)
    ) AS first
    FROM concept_index WHERE concept = i.concept AND termbase = %(termbase)s
) own
WHERE i.termbase = %(termbase)s AND i.facet = %(facet)s AND i.entry <= %(high)s
    AND (i.entry, i.concept) > (%(entry)s, %(concept)s)
    AND own.first = i.entry AND own.facets @> %(required)s::text[] AND NOT own.facets && %(barred)s::text[]
GROUP BY i.entry, i.concept ORDER BY i.entry, i.concept LIMIT %(limit)s;

-- name: count_facets
SELECT facet, count(*) FROM concept_index
WHERE termbase = %(termbase)s AND facet BETWEEN %(prefix)s AND %(prefix)s || chr(1114111)
GROUP BY facet ORDER BY count(*) DESC, facet LIMIT 1000;

-- name: concepts_of_facet
SELECT concept FROM concept_index WHERE termbase = %(termbase)s AND facet = %(facet)s ORDER BY entry, concept;

-- name: concepts_lacking_facets
SELECT concept FROM concept_index WHERE termbase = %(termbase)s AND facet = ANY(%(facets)s::text[] || '{all}')
GROUP BY concept HAVING count(*) <= cardinality(%(facets)s::text[])
ORDER BY min(entry) FILTER (WHERE facet = 'all'), concept;

-- name: languages_of_defined_concepts
SELECT
    id,
    ARRAY(SELECT term ->> 'language' FROM json_array_elements(body -> 'terms') term),
    ARRAY(SELECT coalesce(definition ->> 'language', '') FROM json_array_elements(body -> 'definitions') definition)
FROM concepts WHERE termbase = %(termbase)s AND body -> 'definitions' IS NOT NULL ORDER BY position;

-- name: shared_stems
-- The terms that may be those of another concept too.
SELECT language, text, concept FROM concept_terms
WHERE termbase = %(termbase)s AND (stem, language) IN (
    SELECT stem, language FROM concept_terms WHERE termbase = %(termbase)s
    GROUP BY stem, language HAVING min(concept) <> max(concept)
)
ORDER BY concept;

-- name: concepts_with_facets
SELECT concept FROM concept_index WHERE termbase = %(termbase)s AND concept = ANY(%(ids)s)
GROUP BY concept HAVING array_agg(facet) @> %(required)s::text[] AND NOT array_agg(facet) && %(barred)s::text[];

-- name: synonyms_linked_again
SELECT DISTINCT one.source FROM concept_links one JOIN concept_links other USING (termbase, source, target)
WHERE termbase = %(termbase)s AND one.kind = 'near-synonym' AND other.kind <> one.kind;

-- name: terms_of_language
SELECT concept, stem, text FROM concept_terms WHERE termbase = %(termbase)s AND language = %(language)s;

-- name: analyse_links
ANALYZE (SKIP_LOCKED) concept_links;

-- name: analyse_termbases
ANALYZE (SKIP_LOCKED) concepts (termbase, id), concept_terms, concept_index,
    changed_concepts (termbase, concept, change), changed_links (change, source, target);

-- name: spaces_to_join
SELECT s.name, b.language, m.termbase, b.termbase
FROM spaces s JOIN builds b ON b.id = s.active_build LEFT JOIN memberships m ON m.space = s.name
WHERE m.termbase IS DISTINCT FROM b.termbase ORDER BY s.name;

-- name: membership
SELECT termbase FROM memberships WHERE space = %(space)s;

-- name: home_of_space
SELECT b.termbase, b.language FROM spaces s JOIN builds b ON b.id = s.active_build WHERE s.name = %(space)s;

-- name: members
SELECT space FROM memberships WHERE termbase = %(termbase)s;

-- name: set_membership
INSERT INTO memberships (space, termbase) VALUES (%(space)s, %(termbase)s)
ON CONFLICT (space) DO UPDATE SET termbase = excluded.termbase;
