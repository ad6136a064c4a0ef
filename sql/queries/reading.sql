-- name: rankers
SELECT rankers, patterns FROM builds WHERE id = %(build)s;

-- name: terms
SELECT key, display, forms, pos, frequency, documents, variants FROM terms JOIN build_parts USING (part)
WHERE build = %(build)s ORDER BY id;

-- name: words
SELECT form, frequency, stop_word FROM words JOIN build_parts USING (part)
WHERE build = %(build)s AND form = ANY(%(forms)s);

-- name: terms_with_vector
SELECT term FROM dense_vectors WHERE model = %(model)s
UNION ALL SELECT term FROM sparse_vectors WHERE model = %(model)s;

-- name: models
SELECT id, name, settings, dimensions, sparse, approximate FROM models JOIN build_parts USING (part)
WHERE build = %(build)s ORDER BY place, id;

-- name: recipe
SELECT recipe FROM models WHERE id = %(model)s;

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
SELECT term, candidates FROM lists JOIN build_parts USING (part)
WHERE build = %(build)s AND ranking = %(ranking)s ORDER BY term;

-- name: learnt_pairs
SELECT relation, term, related FROM learnt_pairs JOIN build_parts USING (part)
WHERE build = %(build)s;

-- name: profiles
SELECT collocates, matches, traits FROM profiles JOIN build_parts USING (part)
WHERE build = %(build)s ORDER BY term;

-- name: annotation
SELECT forms, sentence_quality, unwritten_lemmas, term_lemmas, splitting FROM annotations JOIN build_parts USING (part)
WHERE build = %(build)s;
