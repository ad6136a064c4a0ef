-- name: add_space
INSERT INTO spaces (name) VALUES (%(space)s) ON CONFLICT DO NOTHING;

-- name: add_build
INSERT INTO builds (space, language, termbase, format, corpus, summary, rankers, patterns)
VALUES (%(space)s, %(language)s, %(termbase)s, %(format)s, %(corpus)s, %(summary)s, %(rankers)s, %(patterns)s)
RETURNING id;

-- name: add_model
INSERT INTO models (build, name, settings, dimensions, sparse, approximate, contexts, recipe)
VALUES (%(build)s, %(name)s, %(settings)s, %(dimensions)s, %(sparse)s, %(approximate)s, %(contexts)s, %(recipe)s)
RETURNING id;

-- name: index_model
CREATE INDEX {index} ON dense_vectors USING hnsw ((embedding::vector({dimensions})) vector_ip_ops)
WHERE model = {model};

-- name: analyse
ANALYZE terms, words, dense_vectors, sparse_vectors, lists, profiles, passages, corpus_passages;

-- name: add_annotation
INSERT INTO annotations (build, forms, sentence_quality, unwritten_lemmas, term_lemmas, splitting)
VALUES (%(build)s, %(forms)b, %(sentence_quality)b, %(unwritten_lemmas)s, %(term_lemmas)s, %(splitting)s);
