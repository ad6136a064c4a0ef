-- name: find_pgvector
SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector';

-- name: extend_search_path
SELECT set_config('search_path', current_setting('search_path') || ', ' || %(schema)s, false);

-- name: limit_time
SELECT set_config('statement_timeout', %(milliseconds)s::text, false);

-- name: lock
-- Held until the transaction ends.
SELECT pg_advisory_xact_lock(hashtext('termspace'), hashtext(%(name)s));

-- name: announce_change
NOTIFY termspace;

-- name: listen
LISTEN termspace;

-- name: add_space
INSERT INTO spaces (name) VALUES (%(space)s) ON CONFLICT DO NOTHING;

-- name: add_build
INSERT INTO builds (space, language, summary, rankers, patterns)
VALUES (%(space)s, %(language)s, %(summary)s, %(rankers)s, %(patterns)s)
RETURNING id;

-- name: add_model
INSERT INTO models (build, name, settings, dimensions, sparse, approximate, contexts)
VALUES (%(build)s, %(name)s, %(settings)s, %(dimensions)s, %(sparse)s, %(approximate)s, %(contexts)s)
RETURNING id;

-- name: index_model
CREATE INDEX {index} ON dense_vectors USING hnsw ((embedding::vector({dimensions})) vector_ip_ops)
WHERE model = {model};

-- name: drop_index
DROP INDEX IF EXISTS {index};

-- name: known_passages
SELECT digest FROM passages WHERE digest = ANY(%(digests)s);

-- name: analyse
ANALYZE terms, words, dense_vectors, sparse_vectors, lists, profiles, occurrences, passages, build_passages;

-- name: activate
UPDATE spaces SET active_build = %(build)s WHERE name = %(space)s;

-- name: builds
-- Newest first.
SELECT b.id, b.space, b.language, b.created_at, b.summary, b.id IS NOT DISTINCT FROM s.active_build
FROM builds b JOIN spaces s ON s.name = b.space
ORDER BY b.space, b.id DESC;

-- name: delete_builds
DELETE FROM builds WHERE id = ANY(%(builds)s);

-- name: delete_unused_passages
DELETE FROM passages p WHERE NOT EXISTS (SELECT FROM build_passages b WHERE b.digest = p.digest);

-- name: build_exists
SELECT 1 FROM builds WHERE id = %(build)s;

-- name: rankers
SELECT rankers, patterns FROM builds WHERE id = %(build)s;

-- name: terms
SELECT key, display, forms, pos, frequency, documents, variants FROM terms WHERE build = %(build)s ORDER BY id;

-- name: words
SELECT form, frequency, stop_word FROM words WHERE build = %(build)s AND form = ANY(%(forms)s);

-- name: terms_with_vector
SELECT term FROM dense_vectors WHERE model = %(model)s
UNION ALL SELECT term FROM sparse_vectors WHERE model = %(model)s;

-- name: models
SELECT id, name, settings, dimensions, sparse, approximate FROM models WHERE build = %(build)s ORDER BY id;

-- name: contexts
SELECT contexts FROM models WHERE id = %(model)s;

-- name: dense_vectors
SELECT term, embedding FROM dense_vectors WHERE model = %(model)s AND term BETWEEN %(first)s AND %(last)s;

-- name: sparse_vectors
SELECT term, columns, weights FROM sparse_vectors
WHERE model = %(model)s AND term BETWEEN %(first)s AND %(last)s
ORDER BY term;

-- name: nearest
-- Rows have length 1, so the inner product is the cosine. `allowed` has a bit for each term.
SELECT term, -(embedding <#> %(query)s) FROM dense_vectors
WHERE model = %(model)s AND get_bit(%(allowed)s, term) = 1
ORDER BY embedding <#> %(query)s, term
LIMIT %(limit)s;

-- name: prepare_index_scan
SELECT set_config('hnsw.ef_search', '200', true), set_config('hnsw.iterative_scan', 'strict_order', true),
    set_config('enable_sort', 'off', true);

-- name: nearest_by_index
-- The cast and the literal model number must match the partial index.
SELECT term, -(embedding <#> %(query)s) FROM dense_vectors
WHERE model = {model} AND get_bit(%(allowed)s, term) = 1
ORDER BY embedding::vector({dimensions}) <#> %(query)s
LIMIT %(limit)s;

-- name: lists
SELECT term, candidates FROM lists WHERE build = %(build)s AND ranking = %(ranking)s;

-- name: learnt_pairs
SELECT relation, term, related FROM learnt_pairs WHERE build = %(build)s;

-- name: profiles
SELECT examples, collocates, matches, traits FROM profiles WHERE build = %(build)s ORDER BY term;

-- name: occurrences
SELECT places FROM occurrences WHERE build = %(build)s AND term = %(term)s ORDER BY first_sentence;

-- name: sentences
SELECT p.sentences[wanted.number - b.first_sentence + 1], b.source, b.title
FROM unnest(%(numbers)s::bigint[]) WITH ORDINALITY AS wanted (number, place)
CROSS JOIN LATERAL (
    SELECT * FROM build_passages WHERE build = %(build)s AND first_sentence <= wanted.number
    ORDER BY first_sentence DESC LIMIT 1
) b
JOIN passages p USING (digest)
ORDER BY wanted.place;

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

-- name: add_token
INSERT INTO tokens (digest, name, space, may_edit) VALUES (%(digest)s, %(name)s, %(space)s, %(may_edit)s)
ON CONFLICT DO NOTHING
RETURNING 1;

-- name: revoke_token
UPDATE tokens SET revoked_at = now() WHERE space = %(space)s AND name = %(name)s AND revoked_at IS NULL
RETURNING 1;

-- name: tokens
SELECT digest, name, space, may_edit, revoked_at IS NOT NULL FROM tokens ORDER BY space, name, created_at;

-- name: add_evaluation
INSERT INTO evaluations (space, build, passed, latency_ms, results, items)
VALUES (%(space)s, %(build)s, %(passed)s, %(latency_ms)s, %(results)s, %(items)s);

-- name: evaluations
-- The latest, newest first.
SELECT build, run_at, passed, latency_ms, results FROM evaluations WHERE space = %(space)s
ORDER BY id DESC LIMIT %(limit)s;

-- name: last_good_evaluation
SELECT build, run_at, passed, latency_ms, results, items FROM evaluations WHERE space = %(space)s AND passed
ORDER BY id DESC LIMIT 1;
