-- name: add_space
INSERT INTO spaces (name) VALUES (%(space)s) ON CONFLICT DO NOTHING;

-- name: add_build
INSERT INTO builds (space, language, termbase, format, summary, rankers, patterns)
VALUES (%(space)s, %(language)s, %(termbase)s, %(format)s, %(summary)s, %(rankers)s, %(patterns)s)
RETURNING id;

-- name: add_model
INSERT INTO models (build, name, settings, dimensions, sparse, approximate, contexts)
VALUES (%(build)s, %(name)s, %(settings)s, %(dimensions)s, %(sparse)s, %(approximate)s, %(contexts)s)
RETURNING id;

-- name: index_model
CREATE INDEX {index} ON dense_vectors USING hnsw ((embedding::vector({dimensions})) vector_ip_ops)
WHERE model = {model};

-- name: known_passages
SELECT digest FROM passages WHERE digest = ANY(%(digests)s);

-- name: analyse
ANALYZE terms, words, dense_vectors, sparse_vectors, lists, profiles, occurrences, passages, build_passages;

-- name: passages_of_build
SELECT digest, source FROM build_passages WHERE build = %(build)s;

-- name: shares_a_sentence
SELECT 1 FROM passages WHERE digest = ANY(%(digests)s) AND sentences && %(sentences)s::text[] LIMIT 1;
