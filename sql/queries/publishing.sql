-- name: add_space
INSERT INTO spaces (name) VALUES (%(space)s) ON CONFLICT DO NOTHING;

-- name: add_build
INSERT INTO builds (space, language, termbase, corpus, summary, rankers, patterns, inputs, preliminary)
VALUES (
    %(space)s, %(language)s, %(termbase)s, %(corpus)s, %(summary)s, %(rankers)s, %(patterns)s, %(inputs)s,
    %(preliminary)s
)
RETURNING id;

-- name: repeat_build
-- Gives no row unless the space has a build of these inputs.
WITH earlier AS (
    SELECT * FROM builds WHERE space = %(space)s AND inputs = %(inputs)s ORDER BY id DESC LIMIT 1
), repeated AS (
    INSERT INTO builds (space, language, termbase, corpus, summary, rankers, patterns, inputs, preliminary)
    SELECT space, language, termbase, corpus, summary, rankers, patterns, inputs, preliminary FROM earlier
    RETURNING id, summary
), shared AS (
    INSERT INTO build_parts
    SELECT repeated.id, place, part FROM repeated, earlier JOIN build_parts ON build = earlier.id
)
SELECT id, summary FROM repeated;

-- name: find_part
SELECT id FROM parts WHERE digest = %(digest)s;

-- name: add_part
INSERT INTO parts (digest) VALUES (%(digest)s) RETURNING id;

-- name: add_model
INSERT INTO models (part, name, settings, dimensions, sparse, approximate, contexts, recipe)
VALUES (%(part)s, %(name)s, %(settings)s, %(dimensions)s, %(sparse)s, %(approximate)s, %(contexts)s, %(recipe)s)
RETURNING id;

-- name: index_model
CREATE INDEX {index} ON dense_vectors USING hnsw ((embedding::vector({dimensions})) vector_ip_ops)
WHERE model = {model};

-- name: analyse
ANALYZE terms, words, dense_vectors, sparse_vectors, lists, profiles, build_parts, passages, corpus_passages;
