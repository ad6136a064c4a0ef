-- name: read_one_moment
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY;

-- name: concepts_by_id
SELECT body::text FROM concepts WHERE termbase = %(termbase)s AND id = ANY(%(ids)s) ORDER BY position;

-- name: all_concepts
SELECT body::text FROM concepts WHERE termbase = %(termbase)s ORDER BY position;

-- name: concepts_by_term
SELECT concept FROM concept_index WHERE termbase = %(termbase)s AND facet = 'term' AND entry = ANY(%(keys)s);

-- name: put_concepts
INSERT INTO concepts (termbase, id, body)
SELECT %(termbase)s, id, body::json FROM unnest(%(ids)b::text[], %(bodies)b::text[]) AS given (id, body)
ON CONFLICT (termbase, id) DO UPDATE SET body = excluded.body;

-- name: remove_concepts
DELETE FROM concepts WHERE termbase = %(termbase)s AND id = ANY(%(ids)s);

-- name: all_links
SELECT stated, source, kind, target, term, related, imported FROM concept_links
WHERE termbase = %(termbase)s AND stated ORDER BY position;

-- name: links_of
SELECT stated, source, kind, target, term, related, imported FROM concept_links
WHERE termbase = %(termbase)s AND source = ANY(%(ids)s) ORDER BY position;

-- name: links_among
-- Naming every kind lets the index find a target, however many links its source has.
SELECT stated, source, kind, target, term, related, imported FROM concept_links
WHERE termbase = %(termbase)s AND source = ANY(%(ids)s) AND kind = ANY(%(kinds)s) AND target = ANY(%(ids)s)
ORDER BY position;

-- name: first_links_of
SELECT link.* FROM unnest(%(ids)s::text[]) AS id, unnest(%(kinds)s::text[]) AS wanted, LATERAL (
    SELECT true, source, kind, target, term, related, imported FROM concept_links
    WHERE termbase = %(termbase)s AND source = id AND kind = wanted AND (stated OR kind <> 'cross-reference')
    ORDER BY target LIMIT %(most)s
) link;

-- name: linked_concepts
SELECT id FROM unnest(%(ids)s::text[]) AS id,
LATERAL (SELECT FROM concept_links WHERE termbase = %(termbase)s AND source = id LIMIT 1) link;

-- name: links_upwards
-- Every step from a child to a parent, from the given concepts to the top. OFFSET keeps each step on the index.
WITH RECURSIVE above (child, parent) AS (
    SELECT NULL::text COLLATE "C", id COLLATE "C" FROM unnest(%(ids)s::text[]) AS id
    UNION
    SELECT link.* FROM above, LATERAL (
        SELECT source, target FROM concept_links
        WHERE termbase = %(termbase)s AND source = above.parent AND kind IN ('broader', 'whole') OFFSET 0
    ) link
)
SELECT child, parent FROM above WHERE child IS NOT NULL;

-- name: remove_link
DELETE FROM concept_links
WHERE termbase = %s AND stated = %s AND source = %s AND kind = %s AND target = %s AND term = %s AND related = %s;

-- name: unindex_concepts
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

-- name: shared_terms
SELECT language, entry, array_agg(concept ORDER BY concept) FROM concept_index
WHERE termbase = %(termbase)s AND facet = 'term' AND entry IN (
    SELECT entry FROM concept_index WHERE termbase = %(termbase)s AND facet = 'term' GROUP BY entry HAVING count(*) > 1
)
GROUP BY entry, language HAVING count(*) > 1 ORDER BY entry, language;

-- name: synonyms_linked_again
SELECT DISTINCT one.source FROM concept_links one JOIN concept_links other USING (termbase, source, target)
WHERE termbase = %(termbase)s AND one.kind = 'near-synonym' AND other.kind <> one.kind;

-- name: term_keys
SELECT concept, entry FROM concept_index WHERE termbase = %(termbase)s AND facet = 'term' AND language = %(language)s;

-- name: changed_term_keys
-- A concept with no such term, or none any longer, has one row with NULL.
SELECT c.concept, i.entry FROM changed_concepts c LEFT JOIN LATERAL (
    SELECT entry FROM concept_index
    WHERE concept = c.concept AND termbase = c.termbase AND facet || '' = 'term' AND language = %(language)s OFFSET 0
) i ON true
WHERE c.change = ANY(ARRAY(SELECT id FROM changes WHERE termbase = %(termbase)s AND id > %(after)s));

-- name: analyse_termbases
ANALYZE (SKIP_LOCKED) concepts, concept_links, concept_index, changed_concepts, changed_links;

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
